using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 up => new(0, 1, 0);
        public float magnitude => Raw.Length();
        public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : zero;
        internal N.Vector3 Raw => new(x, y, z);

        internal static Vector3 Of(N.Vector3 v) => new(v.X, v.Y, v.Z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Raw + b.Raw);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Raw - b.Raw);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Raw * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => Distance(lhs, rhs) < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Math.Clamp(t, 0, 1);
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current,
                target) <= maxDistanceDelta ? target : current + (target - current).normalized * maxDistanceDelta;
        public override bool Equals(object other) => other is Vector3 v && Raw == v.Raw;
        public override int GetHashCode() => Raw.GetHashCode();
    }

    public struct Quaternion
    {
        internal N.Quaternion Raw;

        public static Quaternion LookRotation(Vector3 forward) =>
            new()
            {
                Raw = N.Quaternion.CreateFromYawPitchRoll(MathF.Atan2(forward.x, forward.z),
                -MathF.Asin(forward.normalized.y), 0)
            };
        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
            new() { Raw = N.Quaternion.Slerp(a.Raw, b.Raw, Math.Clamp(t, 0, 1)) };
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            float degrees = MathF.Acos(Math.Min(1, Math.Abs(N.Quaternion.Dot(from.Raw, to.Raw)))) * 360 / MathF.PI;
            return degrees <= maxDegreesDelta ? to : Slerp(from, to, maxDegreesDelta / degrees);
        }
    }

    public struct Matrix4x4
    {
        public float determinant { get; internal set; }
    }

    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 min => center - extents;
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static implicit operator Color(Color32 c) => new(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }
}
