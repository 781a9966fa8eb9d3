using System;
using System.Runtime.InteropServices;

namespace Aggro
{
    /// <summary>
    /// Something that lives in the native library until it is disposed or collected. Use it from one
    /// thread at a time. A span that one of its methods returns is overwritten by that method's next call.
    /// </summary>
    public abstract class NativeObject : SafeHandle
    {
        private protected NativeObject() : base(IntPtr.Zero, ownsHandle: true) => AggroLibrary.Load();

        /// <inheritdoc/>
        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Takes over the handle that a native call has made.</summary>
        internal void Own(Code outcome, nuint made)
        {
            Interop.Check(outcome);
            SetHandle((nint)made);
        }

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle() =>
            Native.aggro_free((nuint)(nint)handle) is Code.Ok or Code.Stale;
    }
}
