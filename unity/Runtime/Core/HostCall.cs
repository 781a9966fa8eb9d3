using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Aggro
{
    /// <summary>Answers aggro's line tests with the game's own physics.</summary>
    public interface ILineTest
    {
        /// <summary>
        /// Sets <c>blocked[i]</c>, which starts false, if <c>lines[i]</c> crosses a surface that stops any
        /// of <paramref name="blocks"/>. It is called a few times a step, on the thread that called the step.
        /// If it throws, the step ends with all further lines blocked, and then throws the same exception.
        /// </summary>
        void Test(ReadOnlySpan<Line> lines, Blocks blocks, Span<bool> blocked);
    }

    /// <summary>Lets explanations and view cones go by the game's own physics.</summary>
    public interface IRaycaster
    {
        /// <summary>
        /// The metres to the first surface on a line that stops any of <paramref name="blocks"/>, or null.
        /// </summary>
        float? FirstHit(in Line line, Blocks blocks);
    }

    /// <summary>One native call that calls the game back. It keeps the game's exceptions out of native code.</summary>
    internal readonly unsafe ref struct HostCall
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void TestCallback(IntPtr user, IntPtr lines, UIntPtr count, uint blocks, IntPtr blocked);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate float CastCallback(IntPtr user, IntPtr line, uint blocks);

        // These keep the delegates alive for as long as their pointers.
        static readonly TestCallback KeptTest = Test;
        static readonly CastCallback KeptCast = Cast;
        static readonly nint TestPointer = Marshal.GetFunctionPointerForDelegate(KeptTest);
        static readonly nint CastPointer = Marshal.GetFunctionPointerForDelegate(KeptCast);

        [ThreadStatic] static (object Host, Exception Thrown) current;

        /// <summary>A callback may itself call another world.</summary>
        readonly (object, Exception) outer;

        public HostCall(object host) => (outer, current) = (current, (host, null));

        public nint LineTest => current.Host != null ? TestPointer : 0;

        public Raycaster Rays => new() { Cast = current.Host != null ? CastPointer : 0 };

        public Code End(Code outcome)
        {
            if (current.Thrown != null) ExceptionDispatchInfo.Capture(current.Thrown).Throw();
            return outcome;
        }

        public void Dispose() => current = outer;

        [MonoPInvokeCallback(typeof(TestCallback))]
        static void Test(IntPtr user, IntPtr lines, UIntPtr count, uint blocks, IntPtr blocked)
        {
            var answers = new Span<bool>((void*)blocked, (int)count);
            try
            {
                if (current.Thrown == null)
                {
                    ((ILineTest)current.Host).Test(new((void*)lines, (int)count), (Blocks)blocks, answers);
                }
            }
            catch (Exception thrown)
            {
                current.Thrown = thrown;
            }
            if (current.Thrown != null) answers.Fill(true);
        }

        [MonoPInvokeCallback(typeof(CastCallback))]
        static float Cast(IntPtr user, IntPtr line, uint blocks)
        {
            try
            {
                if (current.Thrown == null)
                {
                    return ((IRaycaster)current.Host).FirstHit(*(Line*)line, (Blocks)blocks) ?? -1;
                }
            }
            catch (Exception thrown)
            {
                current.Thrown = thrown;
            }
            return -1;
        }
    }

    /// <summary>IL2CPP knows this attribute by its name, so it needs no reference to Unity's own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
