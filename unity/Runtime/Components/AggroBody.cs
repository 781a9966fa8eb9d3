using System;
using System.Collections.Generic;
using UnityEngine;

namespace Aggro
{
    /// <summary>An entity that the game moves, such as a player. It is in the world while it is enabled.</summary>
    [AddComponentMenu("aggro/Aggro Body"), DisallowMultipleComponent]
    public class AggroBody : MonoBehaviour
    {
        [Tooltip("The name of one of the Aggro World's kinds.")]
        public string kind = "hero";

        static readonly Queue<AggroBody> Waiting = new();

        [NonSerialized] AggroWorld owner;
        [NonSerialized] Entity entity;
        [NonSerialized] Status status;
        float pivotHeight;

        /// <summary>Called for each event whose <c>Who</c> is this body.</summary>
        public event Action<WorldEvent> Happened;

        /// <summary>Called when its entity has been removed, as a corpse is. The component is then disabled.</summary>
        public event Action Vanished;

        /// <summary>Whether it is in the world. A new body joins at the next fixed update.</summary>
        public bool IsSpawned => entity != Entity.None;

        /// <summary>Its entity, for calls to the <see cref="World"/>. Asking spawns a new body at once.</summary>
        public Entity Entity
        {
            get
            {
                if (IsWaiting && AggroWorld.Current != null) AggroWorld.Current.Spawn(this);
                return entity;
            }
        }

        /// <summary>Its health, state and more, as of the last step.</summary>
        public ref readonly Status Status => ref status;

        /// <summary>The world that it is in, or null.</summary>
        public World World => Entity != Entity.None ? owner.World : null;

        internal virtual bool IsMovedByGame => true;

        internal BodyPose Pose => new(entity, Feet.ToAggro(), transform.forward.ToAggro());

        /// <summary>The bottom of its collider, if it has one, and otherwise its pivot.</summary>
        private protected Vector3 Feet
        {
            get => transform.position - Vector3.up * pivotHeight;
            set => transform.position = value + Vector3.up * pivotHeight;
        }

        bool IsWaiting => !IsSpawned && this != null && isActiveAndEnabled;

        internal static bool TakeWaiting(out AggroBody body)
        {
            while (Waiting.TryDequeue(out body))
            {
                if (body.IsWaiting) return true;
            }
            return false;
        }

        internal void Wait() => Waiting.Enqueue(this);

        internal Entity SpawnInto(World world)
        {
            Kind id = world.FindKind(kind);
            if (this is AggroMonster && !world.InfoOf(id).HasBrain)
            {
                throw new AggroException(Code.Invalid, $"kind `{kind}` has no `brain`");
            }
            if (!IsMovedByGame) world.BakeFor(id);
            MeasurePivot();
            return world.Spawn(id, Pose.Position, Pose.Facing, hostMoved: IsMovedByGame);
        }

        internal virtual void Join(AggroWorld world, Entity given)
        {
            status = world.World.StatusOf(given);
            (owner, entity) = (world, given);
            MeasurePivot();
        }

        internal Entity Leave()
        {
            Entity left = entity;
            (owner, entity) = (null, Entity.None);
            return left;
        }

        internal virtual void Follow(in Status now) => status = now;

        internal virtual void Hear(in WorldEvent happening) => Happened?.Invoke(happening);

        internal void Vanish()
        {
            owner.Despawn(this);
            enabled = false;
            Vanished?.Invoke();
        }

        void MeasurePivot()
        {
            // Until then, a collider's bounds are where the last physics step left them.
            Physics.SyncTransforms();
            bool hasCollider = TryGetComponent(out Collider own) && own.enabled;
            pivotHeight = hasCollider ? transform.position.y - own.bounds.min.y : 0;
        }

        /// <summary>Joins the world at the next fixed update.</summary>
        protected virtual void OnEnable() => Wait();

        /// <summary>Leaves the world.</summary>
        protected virtual void OnDisable()
        {
            if (IsSpawned) owner.Despawn(this);
        }
    }
}
