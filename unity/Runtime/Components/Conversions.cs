using UnityEngine;

namespace Aggro
{
    /// <summary>Unity's space is aggro's: metres, with Y up and +Z ahead.</summary>
    public static class Conversions
    {
        /// <summary>The same vector, for aggro.</summary>
        public static Vec3 ToAggro(this Vector3 v) => new(v.x, v.y, v.z);

        /// <summary>The same vector, for Unity.</summary>
        public static Vector3 ToUnity(this Vec3 v) => new(v.X, v.Y, v.Z);

        /// <summary>The same colour, for Unity.</summary>
        public static Color32 ToUnity(this Colour c) => new(c.R, c.G, c.B, c.A);
    }
}
