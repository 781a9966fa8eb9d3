using UnityEngine;

namespace Aggro
{
    /// <summary>Shows a body's renderers, and its children's, only while a faction sees it.</summary>
    [AddComponentMenu("aggro/Aggro Hidden Until Seen")]
    public sealed class AggroHiddenUntilSeen : MonoBehaviour
    {
        [Tooltip("The faction whose eyes count.")]
        public string faction = "players";

        AggroBody body;
        Renderer[] renderers;

        void Start() =>
            (body, renderers) = (GetComponentInParent<AggroBody>(), GetComponentsInChildren<Renderer>(true));

        void LateUpdate()
        {
            try
            {
                World world = body != null && body.IsSpawned ? body.World : null;
                Show(world != null && world.Contains(body.Entity) &&
                    world.IsRevealed(body.Entity, world.FindFaction(faction)));
            }
            catch (AggroException error)
            {
                Debug.LogError(error.Message, this);
                enabled = false;
            }
        }

        void OnDisable() => Show(true);

        void Show(bool isShown)
        {
            if (renderers == null) return;
            foreach (Renderer part in renderers)
            {
                if (part != null) part.forceRenderingOff = !isShown;
            }
        }
    }
}
