using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>
    /// Keeps track of who sees whom, with no world. Ids are the game's and index arrays: keep them dense.
    /// A query that is given an <see cref="IRaycaster"/> needs no level.
    /// </summary>
    public sealed unsafe class Sight : NativeObject
    {
        static readonly Level NoLevel = new();

        readonly ListBuffer<PairEvent> events = new();
        readonly ListBuffer<uint> seen = new();
        readonly ListBuffer<Vec3> outline = new();

        /// <summary>No profiles and no bodies.</summary>
        public Sight() => Own(Native.aggro_sight_new(out nuint made), made);

        /// <summary>Adds a profile, seen at up to 8 heights. With none, they are 1.7, 1.0 and 0.2 m.</summary>
        public uint AddProfile(in SightProfile def, ReadOnlySpan<float> heights = default) =>
            Checked(Native.aggro_sight_add_profile(this, def, ref First(heights), (nuint)heights.Length,
                out uint profile), profile);

        /// <summary>Makes two factions allies, or enemies again.</summary>
        public void SetAllied(byte a, byte b, bool allied) => Check(Native.aggro_sight_set_allied(this, a, b, allied));

        /// <summary>Adds a body. Bodies on different layers never see each other.</summary>
        public void Insert(uint id, uint profile, Vec3 position, Vec3 facing = default, uint layer = 0) =>
            Check(Native.aggro_sight_insert(this, new SightPose { Id = id, Position = position, Facing = facing },
                profile, layer));

        /// <summary>Removes a body. Its id may be used again at once.</summary>
        public void Remove(uint id) => Check(Native.aggro_sight_remove(this, id));

        /// <summary>Moves and turns bodies. A bad pose throws, but the others still count.</summary>
        public void SetPoses(ReadOnlySpan<SightPose> moved) =>
            Check(Native.aggro_sight_set_poses(this, ref First(moved), (nuint)moved.Length));

        /// <summary>Moves a body to another layer.</summary>
        public void SetLayer(uint id, uint layer) => Check(Native.aggro_sight_set_layer(this, id, layer));

        /// <summary>Gives a body another profile.</summary>
        public void SetProfile(uint id, uint profile) => Check(Native.aggro_sight_set_profile(this, id, profile));

        /// <summary>Has a body seen within only this share, from 0 to 1, of each observer's ranges.</summary>
        public void SetVisibility(uint id, float visibility) =>
            Check(Native.aggro_sight_set_visibility(this, id, visibility));

        /// <summary>Sets the heights at which a body is seen. With none, it has those of its profile again.</summary>
        public void SetBodyPoints(uint id, ReadOnlySpan<float> heights) =>
            Check(Native.aggro_sight_set_body_points(this, id, ref First(heights), (nuint)heights.Length));

        /// <summary>A blind body sees nothing, but is still seen.</summary>
        public void SetBlind(uint id, bool blind) => Check(Native.aggro_sight_set_blind(this, id, blind));

        /// <summary>Works out who sees whom now, among the walls of a level.</summary>
        public void Update(Level level) => Check(Native.aggro_sight_update(this, level));

        /// <summary>Works out who sees whom now, with every line test answered by <paramref name="lines"/>.</summary>
        public void Update(ILineTest lines)
        {
            using var call = new HostCall(lines);
            Check(call.End(Native.aggro_sight_update_with(this, call.LineTest, 0)));
        }

        /// <summary>What changed in the last update.</summary>
        public ReadOnlySpan<PairEvent> Events()
        {
            while (events.HadToGrow(
                Native.aggro_sight_events(this, ref events.First, events.Capacity, out events.Count))) { }
            return events.Items;
        }

        /// <summary>The bodies that an observer saw in the last update.</summary>
        public ReadOnlySpan<uint> TargetsOf(uint observer)
        {
            while (seen.HadToGrow(
                Native.aggro_sight_targets_of(this, observer, ref seen.First, seen.Capacity, out seen.Count))) { }
            return seen.Items;
        }

        /// <summary>A view cone, as a polygon on the ground that the level clips.</summary>
        public ReadOnlySpan<Vec3> Outline(Level level, uint observer, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            while (outline.HadToGrow(call.End(
                Native.aggro_sight_outline(this, level ?? NoLevel, call.Rays, observer, ref outline.First,
                    outline.Capacity, out outline.Count)))) { }
            return outline.Items;
        }

        /// <summary>Whether a body was revealed to a faction as of the last update.</summary>
        public bool IsRevealed(uint id, byte faction) =>
            Checked(Native.aggro_sight_is_revealed(this, id, faction, out Flag revealed), revealed);

        /// <summary>The share of the body points of a target that an observer has in view, from 0 to 1.</summary>
        public float Exposure(Level level, uint observer, uint target, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            return Checked(call.End(Native.aggro_sight_exposure(this, level ?? NoLevel, call.Rays, observer, target,
                out float share)), share);
        }

        /// <summary>Why an observer sees a target, or which test fails, with its numbers.</summary>
        public string Explain(Level level, uint observer, uint target, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            return Checked(call.End(Native.aggro_sight_explain(this, level ?? NoLevel, call.Rays, observer, target,
                out byte* text)), text);
        }
    }
}
