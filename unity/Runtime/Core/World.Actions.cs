using System;
using static Aggro.Interop;

namespace Aggro
{
    public partial class World
    {
        /// <summary>Deals damage at once, at any distance. A monster turns on an enemy that hits it.</summary>
        public void Hit(Entity who, Entity target, double damage) => Check(Native.aggro_hit(this, who, target, damage));

        /// <summary>
        /// Does to a target what a skill would. The name is that of a summoned kind, or of a host effect.
        /// </summary>
        public void Apply(Entity who, Entity target, in Effect effect, string name = null) =>
            Check(Native.aggro_apply(this, who, target, effect, name == null ? null : Utf8(name)));

        /// <summary>Has an entity swing its own attack. False if it cannot yet, or is dead, stunned or busy.</summary>
        public bool Swing(Entity who, Entity target) =>
            Checked(Native.aggro_swing(this, who, target, out Flag began), began);

        /// <summary>Has an entity use one of its own skills, or throws with the condition that does not hold.</summary>
        public void Cast(Entity who, string skill, Entity target) =>
            Check(Native.aggro_cast(this, who, Utf8(skill), target));

        /// <summary>Like <see cref="Cast"/>, but false if a condition, such as the cooldown, does not hold.</summary>
        public bool TryCast(Entity who, string skill, Entity target)
        {
            Code outcome = Native.aggro_cast(this, who, Utf8(skill), target);
            return outcome != Code.SkillRefused && Checked(outcome, true);
        }

        /// <summary>The seconds that are left of a skill's cooldown or opening delay, or 0.</summary>
        public double CooldownOf(Entity who, string skill) =>
            Checked(Native.aggro_cooldown_of(this, who, Utf8(skill), out double seconds), seconds);

        /// <summary>
        /// Makes a noise. Only the enemies of its maker heed it; without one, all monsters on the layer do.
        /// </summary>
        public void MakeNoise(Vec3 at, float range, Entity maker = Entity.None, uint layer = 0) =>
            Check(Native.aggro_make_noise(this, at, range, maker, layer));

        /// <summary>Sets how visible an entity is, from 0 to 1, for light and camouflage.</summary>
        public void SetVisibility(Entity who, float visibility) =>
            Check(Native.aggro_set_visibility(this, who, visibility));

        /// <summary>
        /// Sets the heights by which an entity is seen and struck. With none, it has those of its kind again.
        /// </summary>
        public void SetBodyPoints(Entity who, ReadOnlySpan<float> heights) =>
            Check(Native.aggro_set_body_points(this, who, ref First(heights), (nuint)heights.Length));

        /// <summary>Gives a monster a route that it walks in a loop. An empty route ends that.</summary>
        public void SetPatrol(Entity who, ReadOnlySpan<Waypoint> route) =>
            Check(Native.aggro_set_patrol(this, who, ref First(route), (nuint)route.Length));

        /// <summary>Takes a monster over. It goes on sensing, but moves, strikes and casts only when told.</summary>
        public void Command(Entity who, in Command command) => Check(Native.aggro_command(this, who, command));

        /// <summary>Whether a controlled monster is at the end of its walk, or as near as it can get.</summary>
        public bool HasArrived(Entity who) => Checked(Native.aggro_has_arrived(this, who, out Flag arrived), arrived);

        /// <summary>Moves a monster's home, and ties its leash there. It walks there once it is idle.</summary>
        public void SetHome(Entity who, Vec3 position, Vec3 facing) =>
            Check(Native.aggro_set_home(this, who, position, facing));

        /// <summary>Gives a controlled monster back to its brain.</summary>
        public void HandBack(Entity who) => Check(Native.aggro_hand_back(this, who));
    }
}
