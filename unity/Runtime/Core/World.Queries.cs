using System;
using static Aggro.Interop;

namespace Aggro
{
    public unsafe partial class World
    {
        readonly ListBuffer<Entity> seen = new(), watched = new(), watchers = new();
        readonly ListBuffer<Threat> threats = new();
        readonly ListBuffer<Vec3> outline = new();

        /// <summary>The enemies that an entity saw in the last step.</summary>
        public ReadOnlySpan<Entity> TargetsOf(Entity who)
        {
            while (seen.HadToGrow(Native.aggro_targets_of(this, who, ref seen.First, seen.Capacity, out seen.Count))) { }
            return seen.Items;
        }

        /// <summary>The entities in the area of interest of an entity.</summary>
        public ReadOnlySpan<Entity> SubjectsOf(Entity who)
        {
            while (watched.HadToGrow(
                Native.aggro_subjects_of(this, who, ref watched.First, watched.Capacity, out watched.Count))) { }
            return watched.Items;
        }

        /// <summary>The entities that have an entity in their area of interest.</summary>
        public ReadOnlySpan<Entity> WatchersOf(Entity who)
        {
            while (watchers.HadToGrow(
                Native.aggro_watchers_of(this, who, ref watchers.First, watchers.Capacity, out watchers.Count))) { }
            return watchers.Items;
        }

        /// <summary>The enemies of a monster. Its target comes first.</summary>
        public ReadOnlySpan<Threat> ThreatOf(Entity who)
        {
            while (threats.HadToGrow(
                Native.aggro_threat_of(this, who, ref threats.First, threats.Capacity, out threats.Count))) { }
            return threats.Items;
        }

        /// <summary>
        /// A view cone, as a polygon on the ground that the level, or else <paramref name="rays"/>, clips.
        /// </summary>
        public ReadOnlySpan<Vec3> ViewOutline(Entity who, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            while (outline.HadToGrow(call.End(
                Native.aggro_view_outline(this, who, call.Rays, ref outline.First, outline.Capacity,
                    out outline.Count)))) { }
            return outline.Items;
        }

        /// <summary>The cast that an entity is in the middle of. Its skill is none if there is none.</summary>
        public Casting CastOf(Entity who) => Checked(Native.aggro_cast_of(this, who, out Casting casting), casting);

        /// <summary>Whether a faction sees an entity, or did less than its hide delay ago.</summary>
        public bool IsRevealed(Entity who, Faction faction) =>
            Checked(Native.aggro_is_revealed(this, who, faction, out Flag revealed), revealed);

        /// <summary>The share of the body points of a target that an entity has in view, from 0 to 1.</summary>
        public float Exposure(Entity who, Entity target, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            return Checked(call.End(Native.aggro_exposure(this, who, target, call.Rays, out float share)), share);
        }

        /// <summary>Why an entity sees a target, or which test fails, with its numbers.</summary>
        public string ExplainSight(Entity who, Entity target, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            return Checked(call.End(Native.aggro_explain_sight(this, who, target, call.Rays, out byte* text)), text);
        }

        /// <summary>Why a monster is in its state, has its target, and is not using each skill.</summary>
        public string ExplainMonster(Entity who, IRaycaster rays = null)
        {
            using var call = new HostCall(rays);
            return Checked(call.End(Native.aggro_explain_monster(this, who, call.Rays, out byte* text)), text);
        }
    }
}
