using System;

namespace Aggro
{
    /// <summary>A call that aggro refused. The message names the cause.</summary>
    public sealed class AggroException : Exception
    {
        /// <summary>A failure, and its cause in words.</summary>
        public AggroException(Code code, string message) : base(message) => Code = code;

        /// <summary>What sort of failure it is.</summary>
        public Code Code { get; }
    }
}
