using System;
using static Aggro.Interop;

namespace Aggro
{
    /// <summary>The native library as a whole.</summary>
    public static class AggroLibrary
    {
        static bool isLoaded;

        /// <summary>
        /// Sets how many threads share a step or a bake. 0, the default, is one for each core. With 1,
        /// the library starts none. Results are the same with any number.
        /// </summary>
        public static void SetThreads(int count)
        {
            Load();
            Check(Native.aggro_set_threads(checked((uint)count)));
        }

        /// <summary>
        /// Frees every object, and waits for the library's threads to end. It can be used again
        /// afterwards. A domain reload does this by itself.
        /// </summary>
        public static void Shutdown()
        {
            Load();
            Check(Native.aggro_shutdown());
        }

        internal static void Load()
        {
            if (isLoaded) return;
            uint version = ReadVersion();
            if (version != Native.ABI_VERSION)
            {
                throw new AggroException(
                    Code.Invalid,
                    $"aggro's native library has version {version} of the ABI, but the C# code needs " +
                    $"{Native.ABI_VERSION}: build it again, and restart the editor.");
            }
            // Unity keeps a native library loaded, with its objects, when it throws the scripts away.
            AppDomain.CurrentDomain.DomainUnload += (_, _) => Native.aggro_shutdown();
            isLoaded = true;
        }

        static uint ReadVersion()
        {
            try
            {
                return Native.aggro_abi_version();
            }
            catch (DllNotFoundException cause)
            {
                throw new DllNotFoundException(
                    "aggro's native library, aggro_ffi, is missing: run unity/build, as docs/unity.md describes.",
                    cause);
            }
        }
    }
}
