using UnityEngine;

namespace Aggro
{
    /// <summary>Says what the colliders on this object and its children are. Without it they are solid.</summary>
    [AddComponentMenu("aggro/Aggro Part"), DisallowMultipleComponent]
    public sealed class AggroPart : MonoBehaviour
    {
        [Tooltip("Whether it stops lines of sight.")] public bool blocksSight = true;
        [Tooltip("Whether it muffles noise.")] public bool blocksSound = true;
        [Tooltip("Whether it stops blows and skills.")] public bool blocksAttacks = true;
        [Tooltip("Whether it stops and carries bodies.")] public bool blocksMovement = true;
        [Tooltip("Whether monsters may stand on it.")] public bool walkable = true;
        [Tooltip("Whether World.SetDoor can open it, by this object's name.")] public bool door;

        internal PartDef Def => new()
        {
            LetsThrough = (blocksSight ? 0 : Blocks.Sight) | (blocksSound ? 0 : Blocks.Sound) |
                (blocksAttacks ? 0 : Blocks.Attack) | (blocksMovement ? 0 : Blocks.Move),
            Unwalkable = !walkable,
            Door = door,
        };
    }
}
