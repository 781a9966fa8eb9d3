using System;
using System.Runtime.InteropServices;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>A level made ready for play. Any number of worlds share its data, and may outlive it.</summary>
    public sealed class Level : NativeObject
    {
        internal Level() { }

        /// <summary>
        /// A level of a copy of <paramref name="geometry"/>. Navmeshes are baked when they are first needed.
        /// </summary>
        public Level(Geometry geometry) => Own(Native.aggro_level_new(geometry, out nuint made), made);

        /// <summary>Loads a baked level from memory.</summary>
        public Level(ReadOnlySpan<byte> baked) =>
            Own(Native.aggro_level_from_bytes(ref First(baked), (nuint)baked.Length, out nuint made), made);

        /// <summary>
        /// Reads an .obj, .gltf, .glb, .map or baked .aggro file. Each pick changes, or skips, the objects
        /// whose names match its pattern.
        /// </summary>
        public Level(string path, float scale = 1, bool zUp = false,
            params (string Pattern, PartDef Def, bool Skip)[] picks)
        {
            var native = new LevelPick[picks.Length];
            try
            {
                for (int i = 0; i < picks.Length; i++)
                {
                    native[i] = new()
                    {
                        Pattern = Marshal.StringToCoTaskMemUTF8(picks[i].Pattern),
                        Def = picks[i].Def,
                        Skip = picks[i].Skip
                    };
                }
                Own(Native.aggro_level_open(Utf8(path), scale, zUp, ref First<LevelPick>(native), (nuint)native.Length,
                    out nuint made), made);
            }
            finally
            {
                foreach (LevelPick pick in native) Marshal.FreeCoTaskMem(pick.Pattern);
            }
        }

        /// <summary>The level as a baked file, with the navmeshes that it has.</summary>
        public byte[] ToBytes() => Bytes.Take(Native.aggro_level_to_bytes(this, out nuint made), made);
    }
}
