using System;
using UnityEngine;
using UnityEngine.AI;

namespace Aggro
{
    /// <summary>An entity with a brain. aggro decides, and this moves and animates the object.</summary>
    [AddComponentMenu("aggro/Aggro Monster")]
    public sealed class AggroMonster : AggroBody
    {
        /// <summary>Who moves a monster.</summary>
        public enum Mover
        {
            /// <summary>aggro walks it, and its transform follows.</summary>
            Transform,
            /// <summary>Its NavMeshAgent walks it to aggro's goal.</summary>
            NavMeshAgent,
            /// <summary>Root motion or a script moves it, by its <see cref="Steering"/>.</summary>
            Game,
        }

        /// <summary>A goal that has moved less than this many metres is not worth a new path.</summary>
        const float GoalSlack = 0.25f;

        [Tooltip("Who moves it. Read when it spawns.")]
        public Mover mover;

        [NonSerialized] Mover spawnedMover;
        [NonSerialized] Status before;
        [NonSerialized] KindInfo info;
        NavMeshAgent agent;
        AnimatorLink animator;
        Vector3? destination;

        /// <summary>Unity calls this. A new monster is of the default world's monster kind.</summary>
        public AggroMonster() => kind = "zombie";

        /// <summary>How it wants to move, unless its mover is the transform.</summary>
        public Steering Steering { get; private set; }

        internal override bool IsMovedByGame => (IsSpawned ? spawnedMover : mover) != Mover.Transform;

        internal override void Join(AggroWorld world, Entity given)
        {
            base.Join(world, given);
            (spawnedMover, before, info, destination) = (mover, Status, World.InfoOf(Status.Kind), null);
            animator = AnimatorLink.Find(this);
            agent = mover == Mover.NavMeshAgent ? GetComponent<NavMeshAgent>() : null;
            if (agent != null) (agent.updateRotation, agent.stoppingDistance) = (false, 0);
            else if (mover == Mover.NavMeshAgent) Debug.LogError($"{name} has no NavMeshAgent.", this);
        }

        internal override void Follow(in Status now)
        {
            before = Status;
            base.Follow(now);
            animator?.Show(now);
            if (IsMovedByGame) Steering = World.SteeringOf(Entity);
            if (agent != null && agent.isOnNavMesh) Steer();
        }

        internal override void Hear(in WorldEvent happening)
        {
            animator?.Play(happening.Type);
            if (happening.Type == WorldEventType.Respawned)
            {
                before = Status;
                Feet = Status.Position.ToUnity();
                if (agent != null) agent.Warp(Feet);
            }
            base.Hear(happening);
        }

        void Steer()
        {
            agent.speed = info.Speed * Status.SpeedFactor;
            Vector3 goal = Steering.Goal.ToUnity();
            if (!Steering.HasGoal)
            {
                if (destination != null) agent.ResetPath();
                destination = null;
            }
            else if (destination == null || Vector3.Distance(goal, destination.Value) > GoalSlack)
            {
                agent.SetDestination(goal);
                destination = goal;
            }
        }

        void Update()
        {
            if (!IsSpawned) return;
            if (spawnedMover == Mover.Transform)
            {
                // It is drawn between its last two poses, so it moves smoothly at any frame rate.
                float share = (Time.time - Time.fixedTime) / Time.fixedDeltaTime;
                Feet = Vector3.Lerp(before.Position.ToUnity(), Status.Position.ToUnity(), share);
                transform.rotation =
                    Quaternion.Slerp(Looking(before.Facing.ToUnity()), Looking(Status.Facing.ToUnity()), share);
            }
            else if (agent != null && !Status.Dead)
            {
                Vector3 ahead = destination != null ? agent.velocity : Steering.Facing.ToUnity();
                transform.rotation =
                    Quaternion.RotateTowards(transform.rotation, Looking(ahead), info.TurnRate * Time.deltaTime);
            }
        }

        Quaternion Looking(Vector3 ahead)
        {
            ahead.y = 0;
            return ahead == Vector3.zero ? transform.rotation : Quaternion.LookRotation(ahead);
        }
    }
}
