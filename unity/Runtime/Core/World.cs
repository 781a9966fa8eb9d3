using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>
    /// Entities on a level, advanced in fixed ticks. Each tick, report what the game did, call
    /// <see cref="Step()"/>, and read <see cref="Events"/>. A refused call throws an <see cref="AggroException"/>.
    /// </summary>
    public unsafe partial class World : NativeObject
    {
        readonly ListBuffer<WorldEvent> events = new();

        private protected World() { }

        /// <summary>
        /// An empty world. With <paramref name="hostResolvesBlows"/>, a blow that lands is only reported,
        /// for the game to answer with <see cref="Hit"/>.
        /// </summary>
        public World(Level level, uint tickRate = 30, ulong seed = 1, bool hostResolvesBlows = false)
        {
            var def = new WorldDef { TickRate = tickRate, Seed = seed, HostResolvesBlows = hostResolvesBlows };
            Own(Native.aggro_world_new(level, def, out nuint made), made);
        }

        /// <summary>The clock and the numbers of entities and kinds.</summary>
        public WorldInfo Info => Checked(Native.aggro_world_info(this, out WorldInfo info), info);

        /// <summary>Advances the world by one tick.</summary>
        public void Step() => Check(Native.aggro_step(this));

        /// <summary>
        /// Advances the world by one tick, with every line test answered by <paramref name="lines"/>.
        /// </summary>
        public void Step(ILineTest lines)
        {
            using var call = new HostCall(lines);
            Check(call.End(Native.aggro_step_with(this, call.LineTest, 0)));
        }

        /// <summary>What happened in the last step, and in the calls before it, in order.</summary>
        public ReadOnlySpan<WorldEvent> Events()
        {
            while (events.HadToGrow(Native.aggro_events(this, ref events.First, events.Capacity, out events.Count))) { }
            return events.Items;
        }

        /// <summary>A hash of the state. The same calls give the same hash, in any language.</summary>
        public ulong StateHash() => Checked(Native.aggro_state_hash(this, out ulong hash), hash);

        /// <summary>
        /// Adds the <c>kind</c> tables of a TOML text, and replaces kinds of the same name, all or nothing.
        /// Errors name <paramref name="source"/> and the line.
        /// </summary>
        public void LoadKinds(string toml, string source = "kinds") =>
            Check(Native.aggro_load_kinds(this, OwnUtf8(toml), Utf8(source)));

        /// <summary>The kind of this name.</summary>
        public Kind FindKind(string name) => Checked(Native.aggro_find_kind(this, Utf8(name), out Kind kind), kind);

        /// <summary>The main values of a kind.</summary>
        public KindInfo InfoOf(Kind kind) => Checked(Native.aggro_kind_info(this, kind, out KindInfo info), info);

        /// <summary>
        /// Bakes the navmesh for a kind on all threads, unless it exists. A spawn would do it on one.
        /// </summary>
        public void BakeFor(Kind kind) => Check(Native.aggro_bake_for(this, kind));

        /// <summary>The faction of this name. A faction exists once a kind belongs to it.</summary>
        public Faction FindFaction(string name) =>
            Checked(Native.aggro_find_faction(this, Utf8(name), out Faction faction), faction);

        /// <summary>Makes two factions allies, or enemies again.</summary>
        public void SetAllied(Faction a, Faction b, bool allied) => Check(Native.aggro_set_allied(this, a, b, allied));

        /// <summary>Whether two factions are the same, or allies.</summary>
        public bool AreAllied(Faction a, Faction b) =>
            Checked(Native.aggro_are_allied(this, a, b, out Flag allied), allied);

        /// <summary>The name of a kind, as a new string.</summary>
        public string NameOf(Kind kind) => Checked(Native.aggro_kind_name(this, kind, out byte* name), name);

        /// <summary>The name of a faction, as a new string.</summary>
        public string NameOf(Faction faction) =>
            Checked(Native.aggro_faction_name(this, faction, out byte* name), name);

        /// <summary>The text of a name, as a new string.</summary>
        public string TextOf(Name name) => Checked(Native.aggro_name_text(this, name, out byte* text), text);
    }
}
