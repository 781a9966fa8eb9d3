using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>The whole state of a world at one moment, in memory.</summary>
    public sealed class Snapshot : NativeObject
    {
        /// <summary>Copies the state of a world, with its kinds and doors.</summary>
        public Snapshot(World world) => Own(Native.aggro_snapshot(world, out nuint made), made);

        /// <summary>
        /// Copies the state of a world again. It is faster than a new snapshot, and makes no garbage.
        /// </summary>
        public void Retake(World world) => Check(Native.aggro_snapshot_into(world, this));
    }

    public partial class World
    {
        /// <summary>
        /// Goes back, or forward, to a snapshot. Forget the entities and obstacles that were made after it.
        /// </summary>
        public void Restore(Snapshot snapshot) => Check(Native.aggro_restore(this, snapshot));

        /// <summary>The state as a checksummed file. It names the level and the kinds, and holds neither.</summary>
        public byte[] Save() => Bytes.Take(Native.aggro_save(this, out nuint made), made);

        /// <summary>
        /// Takes on a saved state. The world must have the same level and tick rate, and kinds of the same names.
        /// </summary>
        public void Load(ReadOnlySpan<byte> save) =>
            Check(Native.aggro_load(this, ref First(save), (nuint)save.Length));

        /// <summary>
        /// Begins to note the state and then every call that changes it. An earlier recording is dropped.
        /// </summary>
        public void StartRecording() => Check(Native.aggro_start_recording(this));

        /// <summary>Drops the recording.</summary>
        public void StopRecording() => Check(Native.aggro_stop_recording(this));

        /// <summary>The recording so far, as a .replay file that needs nothing else.</summary>
        public byte[] Recording() => Bytes.Take(Native.aggro_recording(this, out nuint made), made);
    }
}
