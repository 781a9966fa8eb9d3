using System;

namespace Aggro
{
    /// <summary>Receives a list from the native library. It only grows, so a warm one makes no garbage.</summary>
    internal sealed class ListBuffer<T> where T : unmanaged
    {
        T[] items = new T[16];

        public nuint Count;

        public ref T First => ref items[0];

        public nuint Capacity => (nuint)items.Length;

        public ReadOnlySpan<T> Items => new(items, 0, (int)Count);

        /// <summary>Whether the call that just filled it has to be repeated.</summary>
        public bool HadToGrow(Code outcome)
        {
            if (outcome == Code.TooSmall) items = new T[checked((int)(Count + Count / 2))];
            else Interop.Check(outcome);
            return outcome == Code.TooSmall;
        }
    }

    /// <summary>The contents of a file, on their way out of the native library.</summary>
    internal sealed class Bytes : NativeObject
    {
        public static byte[] Take(Code outcome, nuint made)
        {
            using var bytes = new Bytes();
            bytes.Own(outcome, made);
            var list = new ListBuffer<byte>();
            while (list.HadToGrow(Native.aggro_bytes_read(bytes, ref list.First, list.Capacity, out list.Count))) { }
            return list.Items.ToArray();
        }
    }
}
