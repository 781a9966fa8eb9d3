using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>A choice of things to draw.</summary>
    [Flags]
    public enum DrawLayers
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>The first navmesh, and its links.</summary>
        Navmesh = (int)Native.DRAW_NAVMESH,
        /// <summary>View cones.</summary>
        Cones = (int)Native.DRAW_CONES,
        /// <summary>Lines of sight.</summary>
        Rays = (int)Native.DRAW_RAYS,
        /// <summary>The way that each monster has yet to go.</summary>
        Paths = (int)Native.DRAW_PATHS,
        /// <summary>Aggro and leash circles.</summary>
        Ranges = (int)Native.DRAW_RANGES,
        /// <summary>The ground that a cast will strike.</summary>
        Areas = (int)Native.DRAW_AREAS,
        /// <summary>Areas of interest.</summary>
        Interest = (int)Native.DRAW_INTEREST,
        /// <summary>The grid that wakes sleepers.</summary>
        Grid = (int)Native.DRAW_GRID,
    }

    /// <summary>Debug shapes, as lines and translucent triangles in world space.</summary>
    public sealed class Drawing : NativeObject
    {
        readonly ListBuffer<Segment> lines = new();
        readonly ListBuffer<Triangle> triangles = new();

        /// <summary>An empty drawing.</summary>
        public Drawing() => Own(Native.aggro_drawing_new(out nuint made), made);

        /// <summary>Empties it for the next frame.</summary>
        public void Clear() => Check(Native.aggro_drawing_clear(this));

        /// <summary>
        /// Adds the level and every entity. Cones are dear: in a crowd, add only the entities in view.
        /// </summary>
        public void AddWorld(World world, DrawLayers layers) => Check(Native.aggro_draw_world(this, world, layers));

        /// <summary>Adds what belongs to no entity.</summary>
        public void AddLevel(World world, DrawLayers layers) => Check(Native.aggro_draw_level(this, world, layers));

        /// <summary>Adds one entity.</summary>
        public void AddEntity(World world, Entity who, DrawLayers layers) =>
            Check(Native.aggro_draw_entity(this, world, who, layers));

        /// <summary>Its lines.</summary>
        public ReadOnlySpan<Segment> Lines()
        {
            while (lines.HadToGrow(
                Native.aggro_drawing_lines(this, ref lines.First, lines.Capacity, out lines.Count))) { }
            return lines.Items;
        }

        /// <summary>Its triangles, to be drawn in order, unlit and from both sides.</summary>
        public ReadOnlySpan<Triangle> Triangles()
        {
            while (triangles.HadToGrow(
                Native.aggro_drawing_triangles(this, ref triangles.First, triangles.Capacity, out triangles.Count))) { }
            return triangles.Items;
        }
    }
}
