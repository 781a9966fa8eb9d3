using System.Reflection;
using System.Runtime.CompilerServices;

namespace Aggro.Tests;

/// <summary>Runs every public method of the classes named ...Tests, since a test framework would need NuGet.</summary>
static class Program
{
    static int Main(string[] filter)
    {
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => filter.All(test.Name.Contains))
            .ToArray();
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Length} C# tests passed");
        return passed == tests.Length && passed > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            Equal("", string.Join("\n", UnityEngine.Player.Problems));
            return true;
        }
        catch (Exception error)
        {
            Console.WriteLine($"FAILED {test.Name}: {(error as TargetInvocationException)?.InnerException ?? error}");
            return false;
        }
        finally
        {
            UnityEngine.Player.Stop();
        }
    }
}

static class Check
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = null)
    {
        if (!holds) throw new Exception($"not true: {claim}");
    }

    public static void Equal<T>(T expected, T actual) => That(Equals(expected, actual), $"{actual} is {expected}");

    public static void Near(double expected, double actual, double within) =>
        That(Math.Abs(expected - actual) <= within, $"{actual} is near {expected}");

    public static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T error) when (error.Message.Contains(words))
        {
            return error;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    /// <summary>The bytes that the second of two runs allocates.</summary>
    public static long GarbageOf(Action frames)
    {
        FillCastCache();
        frames();
        long before = GC.GetAllocatedBytesForCurrentThread();
        frames();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    // The runtime grows this cache when addresses happen to collide, which would count as our garbage.
    static void FillCastCache()
    {
        Type[] types = typeof(object).Assembly.GetExportedTypes();
        foreach (Type from in types)
        {
            foreach (Type to in types[..200]) to.IsAssignableFrom(from);
        }
    }
}
