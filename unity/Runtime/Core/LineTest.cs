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

    /// <summary>Leads native code to an <see cref="ILineTest"/>, and keeps its exceptions out of native code.</summary>
    internal static unsafe class LineTestBridge
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Callback(IntPtr user, IntPtr lines, UIntPtr count, uint blocks, IntPtr blocked);

        // The field keeps the delegate alive for as long as its pointer.
        static readonly Callback Kept = Answer;
        static readonly nint Pointer = Marshal.GetFunctionPointerForDelegate(Kept);

        [ThreadStatic] static (ILineTest Test, Exception Thrown) current;

        public static void Run(NativeObject target, ILineTest test, Func<NativeObject, nint, Code> step)
        {
            // A test may itself step another world.
            var outer = current;
            current = (test ?? throw new ArgumentNullException(nameof(test)), null);
            try
            {
                Interop.Check(step(target, Pointer));
                if (current.Thrown != null) ExceptionDispatchInfo.Capture(current.Thrown).Throw();
            }
            finally
            {
                current = outer;
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        static void Answer(IntPtr user, IntPtr lines, UIntPtr count, uint blocks, IntPtr blocked)
        {
            var answers = new Span<bool>((void*)blocked, (int)count);
            try
            {
                if (current.Thrown == null) current.Test.Test(new((void*)lines, (int)count), (Blocks)blocks, answers);
            }
            catch (Exception thrown)
            {
                current.Thrown = thrown;
            }
            if (current.Thrown != null) answers.Fill(true);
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
