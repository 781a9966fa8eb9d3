using System;

namespace Aggro
{
    /// <summary>An entity of one world. It is never used again after a removal.</summary>
    public enum Entity : ulong
    {
        /// <summary>Nobody.</summary>
        None = 0,
    }

    /// <summary>A kind of one world.</summary>
    public enum Kind : ushort { }

    /// <summary>A faction of one world.</summary>
    public enum Faction : byte { }

    /// <summary>An obstacle of one world. It is never used again after a removal.</summary>
    public enum Obstacle : ulong { }

    /// <summary>The name of a skill, a phase, an effect or a link. <see cref="World.TextOf"/> gives its text.</summary>
    public enum Name : uint
    {
        /// <summary>No name.</summary>
        None = 0,
    }

    /// <summary>A set of the things that a surface stops.</summary>
    [Flags]
    public enum Blocks : uint
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>Lines of sight.</summary>
        Sight = Native.BLOCKS_SIGHT,
        /// <summary>Noise.</summary>
        Sound = Native.BLOCKS_SOUND,
        /// <summary>Blows and skills.</summary>
        Attack = Native.BLOCKS_ATTACK,
        /// <summary>Bodies.</summary>
        Move = Native.BLOCKS_MOVE,
    }

    /// <summary>Use it as a <c>bool</c>. Unlike one, it lets a struct go to native code without a copy.</summary>
    public readonly struct Flag
    {
        readonly byte value;

        Flag(bool isSet) => value = isSet ? (byte)1 : (byte)0;

        /// <summary>Its value.</summary>
        public static implicit operator bool(Flag flag) => flag.value != 0;

        /// <summary>A flag of this value.</summary>
        public static implicit operator Flag(bool isSet) => new Flag(isSet);

        /// <inheritdoc/>
        public override string ToString() => (value != 0).ToString();
    }

    public partial struct Vec3
    {
        /// <summary>A vector of three coordinates.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>The same vector, for arithmetic.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 v) => new(v.X, v.Y, v.Z);

        /// <summary>The same vector, for aggro.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 v) => new(v.X, v.Y, v.Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct BodyPose
    {
        /// <summary>A pose. Without a facing, the entity keeps the one that it has.</summary>
        public BodyPose(Entity entity, Vec3 position, Vec3 facing = default) =>
            (Entity, Position, Facing) = (entity, position, facing);
    }
}
