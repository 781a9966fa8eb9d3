using System.Reflection;
using System.Runtime.InteropServices;

namespace Aggro.Tests;

static class SafetyTests
{
    public static void MistakesAreExceptions()
    {
        var yard = new Yard();
        Throws<AggroException>(() => yard.World.LoadKinds("[kind.a]\nsped = 1", "beasts.toml"), "beasts.toml:2");
        Throws<AggroException>(() => new ScriptedWorld("seconds = -1", "short.toml"), "short.toml:1");
        Throws<AggroException>(() => yard.World.Command(yard.Guard, new() { Type = (CommandType)77 }), "77");
        Throws<ArgumentNullException>(() => yard.World.FindKind(null));
        Throws<ArgumentException>(() => yard.World.FindKind("hero\0"));
        Throws<ArgumentException>(() => yard.World.FindKind("\ud800"));
        Throws<ArgumentException>(() => yard.World.StatusOf([yard.Hero, yard.Guard], new Status[1]));
        Throws<ArgumentNullException>(() => new World(null));
        yard.World.Remove(yard.Hero);
        That(!yard.World.Contains(yard.Hero) && yard.World.Contains(yard.Guard));
        Equal(Code.Stale, Throws<AggroException>(() => yard.World.StatusOf(yard.Hero)).Code);
        yard.Dispose();
        yard.Dispose();
        Throws<ObjectDisposedException>(yard.World.Step);
    }

    public static void TheLibraryOutlivesAShutdown()
    {
        using var before = new Yard();
        AggroLibrary.Shutdown();
        using var after = new Yard();
        Equal(Code.Stale, Throws<AggroException>(before.World.Step).Code);
        before.Dispose();
        That(after.IsHeroSeen());
    }

    public static void LinesAreAnsweredOnTheCallingThread()
    {
        AggroLibrary.SetThreads(2);
        using var yard = new Yard();
        yard.AddCrowd();
        int thread = Environment.CurrentManagedThreadId;
        yard.World.Step(new Lines(_ => Environment.CurrentManagedThreadId == thread));
        Equal(0, yard.World.TargetsOf(yard.Guard).Length);
        yard.World.Step(new Lines(_ => false));
        Equal(1, yard.World.TargetsOf(yard.Guard).Length);
    }

    public static void AnExceptionInALineTestWaitsForTheStep()
    {
        using var yard = new Yard();
        Throws<TimeoutException>(() => yard.World.Step(new Lines(_ => throw new TimeoutException())));
        Equal((1ul, 0), (yard.World.Info.Ticks, yard.World.TargetsOf(yard.Guard).Length));
        Equal(Code.Busy,
            Throws<AggroException>(() => yard.World.Step(new Lines(_ => yard.World.Contains(yard.Hero)))).Code);
        Throws<TimeoutException>(() =>
            yard.World.ViewOutline(yard.Guard, new Lines(_ => throw new TimeoutException())));
        That(yard.IsHeroSeen());
    }

    public static void AWorldMayBeDisposedInItsOwnStep()
    {
        var yard = new Yard();
        yard.World.Step(new Lines(_ =>
        {
            yard.Dispose();
            return false;
        }));
        Throws<ObjectDisposedException>(yard.World.Step);
    }

    public static void AFrameMakesNoGarbage()
    {
        using var yard = new Yard();
        using var drawing = new Drawing();
        (World world, Entity[] both, var statuses, var lines) =
            (yard.World, [yard.Hero, yard.Guard], new Status[2], new Lines(_ => false));
        yard.AddCrowd();
        int read = 0;
        Equal(0, GarbageOf(() =>
        {
            for (int tick = 0; tick < 60; tick++)
            {
                world.SetPose(yard.Hero, new(tick % 2, 0, 4));
                world.SetDoor("gate", true);
                world.TryCast(yard.Hero, "bolt", yard.Guard);
                world.Step();
                world.Step(lines);
                world.StatusOf(both, statuses);
                drawing.Clear();
                drawing.AddEntity(world, yard.Hero, DrawLayers.Interest);
                read += world.Events().Length + world.Poses().Length + world.SubjectsOf(yard.Hero).Length + drawing.Lines().Length;
            }
        }));
        That(read > 0 && GarbageOf(() => world.ExplainMonster(yard.Guard)) > 0);
    }

    /// <summary>IL2CPP and Mono pass an array by its first item only if nothing in it needs converting.</summary>
    public static void EveryStructIsBlittable()
    {
        static bool IsBlittable(Type type) => type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsValueType && type.GetRuntimeFields().All(field => field.IsStatic || IsBlittable(field.FieldType));
        Type[] passed = NativeFunctions().SelectMany(function => function.GetParameters())
            .Select(parameter => parameter.ParameterType.GetElementType()).Where(type =>
                type is { IsPointer: false }).ToArray();
        That(passed.Contains(typeof(Status)) && passed.All(IsBlittable));
    }

    public static void EveryNativeFunctionExistsAndIsWrapped()
    {
        string layer = string.Concat(Directory.GetFiles("unity/Runtime/Core", "*.cs").Select(File.ReadAllText));
        foreach (MethodInfo function in NativeFunctions())
        {
            Marshal.Prelink(function);
            That(layer.Contains($"Native.{function.Name}("), function.Name);
        }
    }

    static MethodInfo[] NativeFunctions() =>
        typeof(World).Assembly.GetType("Aggro.Native").GetMethods(BindingFlags.Public | BindingFlags.Static);
}
