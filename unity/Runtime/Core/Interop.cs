using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Aggro
{
    /// <summary>What every call into the native library shares.</summary>
    internal static unsafe class Interop
    {
        static readonly UTF8Encoding Strict = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        [ThreadStatic] static byte[] scratch;

        public static void Check(Code outcome)
        {
            if (outcome != Code.Ok) throw new AggroException(outcome, Decode(Native.aggro_last_error()));
        }

        public static T Checked<T>(Code outcome, T result)
        {
            Check(outcome);
            return result;
        }

        public static string Checked(Code outcome, byte* text)
        {
            Check(outcome);
            return Decode(text);
        }

        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>The start of room for an answer to each of <paramref name="count"/> questions.</summary>
        public static ref T Room<T>(Span<T> answers, int count)
        {
            if (answers.Length < count)
            {
                throw new ArgumentException($"{count} answers do not fit into {answers.Length}");
            }
            return ref MemoryMarshal.GetReference(answers);
        }

        /// <summary>Makes no garbage, and so serves one string of a call.</summary>
        public static byte[] Utf8(string text) => Encode(text, ref scratch);

        public static byte[] OwnUtf8(string text)
        {
            byte[] bytes = null;
            return Encode(text, ref bytes);
        }

        static byte[] Encode(string text, ref byte[] bytes)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("a string for aggro must not contain a zero character");
            }
            int length = Strict.GetByteCount(text);
            if (bytes == null || bytes.Length <= length) bytes = new byte[length + 64];
            bytes[Strict.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            return bytes;
        }

        static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);
    }
}
