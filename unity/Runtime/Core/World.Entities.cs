using System;
using static Aggro.Interop;

namespace Aggro
{
    public partial class World
    {
        readonly ListBuffer<BodyPose> poses = new();

        /// <summary>
        /// Adds an entity with its feet at <paramref name="position"/>. A monster that is
        /// <paramref name="hostMoved"/> is the game's to move, by its <see cref="Steering"/>.
        /// </summary>
        public Entity Spawn(Kind kind, Vec3 position, Vec3 facing = default, uint layer = 0, bool hostMoved = false)
        {
            var def = new SpawnDef
            {
                Kind = kind,
                Position = position,
                Facing = facing,
                Layer = layer,
                HostMoved = hostMoved
            };
            return Checked(Native.aggro_spawn(this, def, out Entity entity), entity);
        }

        /// <summary>Takes an entity out of the world, with any helpers that it has summoned.</summary>
        public void Remove(Entity entity) => Check(Native.aggro_remove(this, entity));

        /// <summary>Brings a dead entity back to life, fully reset.</summary>
        public void Revive(Entity entity) => Check(Native.aggro_revive(this, entity));

        /// <summary>Whether an entity is in the world, alive or dead.</summary>
        public bool Contains(Entity entity) => Checked(Native.aggro_contains(this, entity, out Flag found), found);

        /// <summary>Reports where the game has moved entities. A bad pose throws, but the others still count.</summary>
        public void SetPoses(ReadOnlySpan<BodyPose> moved) =>
            Check(Native.aggro_set_poses(this, ref First(moved), (nuint)moved.Length));

        /// <summary>
        /// Reports where the game has moved one entity. Without a facing, it keeps the one that it has.
        /// </summary>
        public void SetPose(Entity entity, Vec3 position, Vec3 facing = default) =>
            SetPoses(stackalloc[] { new BodyPose(entity, position, facing) });

        /// <summary>Turns an entity where it stands.</summary>
        public void SetFacing(Entity entity, Vec3 facing) => Check(Native.aggro_set_facing(this, entity, facing));

        /// <summary>Moves an entity. The jump does not count as speed.</summary>
        public void Teleport(Entity entity, Vec3 position) => Check(Native.aggro_teleport(this, entity, position));

        /// <summary>Moves an entity to another layer. Entities on different layers never meet.</summary>
        public void SetLayer(Entity entity, uint layer) => Check(Native.aggro_set_layer(this, entity, layer));

        /// <summary>The poses of all entities, the dead too.</summary>
        public ReadOnlySpan<BodyPose> Poses()
        {
            while (poses.HadToGrow(Native.aggro_poses(this, ref poses.First, poses.Capacity, out poses.Count))) { }
            return poses.Items;
        }

        /// <summary>
        /// Reads the pose of each entity. A stale one throws and gets zeros, but the others are read.
        /// </summary>
        public void PosesOf(ReadOnlySpan<Entity> entities, Span<BodyPose> answers) =>
            Check(Native.aggro_poses_of(this, ref First(entities), (nuint)entities.Length,
                ref Room(answers, entities.Length)));

        /// <summary>Reads the status of each entity, in the manner of <see cref="PosesOf"/>.</summary>
        public void StatusOf(ReadOnlySpan<Entity> entities, Span<Status> answers) =>
            Check(Native.aggro_status_of(this, ref First(entities), (nuint)entities.Length,
                ref Room(answers, entities.Length)));

        /// <summary>Reads how each monster wants to move, in the manner of <see cref="PosesOf"/>.</summary>
        public void SteeringOf(ReadOnlySpan<Entity> monsters, Span<Steering> answers) =>
            Check(Native.aggro_steering_of(this, ref First(monsters), (nuint)monsters.Length,
                ref Room(answers, monsters.Length)));

        /// <summary>All that is needed to draw and animate an entity.</summary>
        public Status StatusOf(Entity entity)
        {
            Status status = default;
            return Checked(Native.aggro_status_of(this, ref entity, 1, ref status), status);
        }

        /// <summary>How a monster wanted to move in the last step.</summary>
        public Steering SteeringOf(Entity monster)
        {
            Steering steering = default;
            return Checked(Native.aggro_steering_of(this, ref monster, 1, ref steering), steering);
        }
    }
}
