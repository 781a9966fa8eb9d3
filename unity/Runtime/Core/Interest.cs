using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>
    /// Tracks what each watcher has in range, with no world. Ids are the game's and index arrays: keep them dense.
    /// </summary>
    public sealed class Interest : NativeObject
    {
        readonly ListBuffer<PairEvent> events = new();
        readonly ListBuffer<uint> watched = new(), watchers = new();

        /// <summary>No entities.</summary>
        public Interest() => Own(Native.aggro_interest_new(out nuint made), made);

        /// <summary>
        /// Adds an entity. Others enter within <paramref name="range"/>, unless that is 0, and leave beyond
        /// <paramref name="leaveRange"/>, which by default is the same.
        /// </summary>
        public void Insert(uint id, Vec3 position, float range = 0, float leaveRange = 0, uint layer = 0) =>
            Check(Native.aggro_interest_insert(this, id, position, layer, range, leaveRange));

        /// <summary>Removes an entity. Its id may be used again at once.</summary>
        public void Remove(uint id) => Check(Native.aggro_interest_remove(this, id));

        /// <summary>Moves entities. A bad position throws, but the others still count.</summary>
        public void SetPositions(ReadOnlySpan<InterestPosition> moved) =>
            Check(Native.aggro_interest_set_positions(this, ref First(moved), (nuint)moved.Length));

        /// <summary>Moves an entity to another layer. Entities on different layers never meet.</summary>
        public void SetLayer(uint id, uint layer) => Check(Native.aggro_interest_set_layer(this, id, layer));

        /// <summary>Changes the ranges of an entity, which are as for <see cref="Insert"/>.</summary>
        public void SetWatch(uint id, float range, float leaveRange = 0) =>
            Check(Native.aggro_interest_set_watch(this, id, range, leaveRange));

        /// <summary>Works out the events that follow from the changes since the last update.</summary>
        public void Update() => Check(Native.aggro_interest_update(this));

        /// <summary>Who entered and left in the last update.</summary>
        public ReadOnlySpan<PairEvent> Events()
        {
            while (events.HadToGrow(
                Native.aggro_interest_events(this, ref events.First, events.Capacity, out events.Count))) { }
            return events.Items;
        }

        /// <summary>The entities that a watcher had in range at the last update.</summary>
        public ReadOnlySpan<uint> SubjectsOf(uint watcher)
        {
            while (watched.HadToGrow(Native.aggro_interest_subjects_of(this, watcher, ref watched.First,
                watched.Capacity, out watched.Count))) { }
            return watched.Items;
        }

        /// <summary>The entities that had a subject in range at the last update.</summary>
        public ReadOnlySpan<uint> WatchersOf(uint subject)
        {
            while (watchers.HadToGrow(Native.aggro_interest_watchers_of(this, subject, ref watchers.First,
                watchers.Capacity, out watchers.Count))) { }
            return watchers.Items;
        }
    }
}
