using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>Triangles in named parts, for a level or an obstacle.</summary>
    public sealed class Geometry : NativeObject
    {
        /// <summary>An empty geometry.</summary>
        public Geometry() => Own(Native.aggro_geometry_new(out nuint made), made);

        /// <summary>Adds a flat floor at y = 0, centred on the origin.</summary>
        public void AddFloor(float width, float depth) => Check(Native.aggro_geometry_add_floor(this, width, depth));

        /// <summary>Adds a solid box along the axes.</summary>
        public void AddBox(string name, Vec3 center, Vec3 size, PartDef def = default) =>
            Check(Native.aggro_geometry_add_box(this, Utf8(name), def, center, size));

        /// <summary>
        /// Adds a mesh, with three indices for each triangle. For corners a, b and c, the cross product of
        /// b - a and c - a points outward, as in Unity. For the other order, as in Godot or a mirrored mesh,
        /// set <paramref name="flip"/>.
        /// </summary>
        public void AddMesh(string name, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, PartDef def = default,
            bool flip = false)
        {
            Span<uint> order = MemoryMarshal.Cast<int, uint>(indices).ToArray();
            if (flip) order.Reverse();
            Check(Native.aggro_geometry_add_mesh(
                this, Utf8(name), def, ref First(vertices), (nuint)vertices.Length, ref First<uint>(order),
                    (nuint)order.Length));
        }

        /// <summary>Adds a box at any angle. Each of the three edges is a direction with its full length.</summary>
        public void AddBox(string name, Vec3 center, Vec3 edgeX, Vec3 edgeY, Vec3 edgeZ, PartDef def = default)
        {
            Vector3 x = edgeX, y = edgeY, z = edgeZ;
            Vector3 size = Vector3.Abs(x) + Vector3.Abs(y) + Vector3.Abs(z);
            float volume = Vector3.Dot(Vector3.Cross(x, y), z);
            if (size.X * size.Y * size.Z < Math.Abs(volume) * 1.0001f)
            {
                AddBox(name, center, size, def);
                return;
            }
            var corners = new Vec3[8];
            for (int i = 0; i < 8; i++)
            {
                corners[i] = center + x * (i % 2 - 0.5f) + y * (i / 2 % 2 - 0.5f) + z * (i / 4 - 0.5f);
            }
            int[] faces = { 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1,
                4, 5, 7, 4, 7, 6 };
            AddMesh(name, corners, faces, def, flip: volume < 0);
        }

        /// <summary>Adds a terrain. <c>heights[z, x]</c> is a share of the height of <paramref name="size"/>.</summary>
        public void AddTerrain(string name, Vec3 corner, Vec3 size, float[,] heights, PartDef def = default)
        {
            int rows = heights.GetLength(0), columns = heights.GetLength(1);
            Vector3 cell = size / new Vector3(columns - 1, 1, rows - 1);
            AddGrid(name, rows, columns, (z, x) => corner + cell * new Vector3(x, heights[z, x], z), def);
        }

        /// <summary>
        /// Adds a round solid, such as a capsule, by its nearest point to each of some points far away.
        /// </summary>
        public void AddRound(string name, Vec3 center, Func<Vec3, Vec3> nearestTo, PartDef def = default)
        {
            const int Rings = 8, Sides = 12;
            const float FarAway = 1000;
            AddGrid(name, Rings, Sides + 1, (ring, side) =>
            {
                float tilt = MathF.PI * ring / (Rings - 1), turn = 2 * MathF.PI * (side % Sides) / Sides;
                var way = new Vector3(MathF.Sin(tilt) * MathF.Cos(turn), -MathF.Cos(tilt),
                    MathF.Sin(tilt) * MathF.Sin(turn));
                return nearestTo(center + way * FarAway);
            }, def);
        }

        void AddGrid(string name, int rows, int columns, Func<int, int, Vec3> pointAt, PartDef def)
        {
            if (rows < 2 || columns < 2) throw new ArgumentException("a terrain needs at least 2 by 2 heights");
            var points = new Vec3[rows * columns];
            for (int i = 0; i < points.Length; i++) points[i] = pointAt(i / columns, i % columns);
            int[] quad = { 0, columns, 1, 1, columns, columns + 1 };
            var indices = new int[6 * (rows - 1) * (columns - 1)];
            for (int i = 0; i < indices.Length; i++) indices[i] = i / 6 + i / 6 / (columns - 1) + quad[i % 6];
            AddMesh(name, points, indices, def);
        }
    }
}
