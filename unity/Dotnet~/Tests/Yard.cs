namespace Aggro.Tests;

/// <summary>A hero at z = 4 and a guard at z = -4 who looks at him, with an open gate between them.</summary>
sealed class Yard : IDisposable
{
    public const string Kinds = """
        [kind.hero]
        attack = { range = 2 }
        interest = { range = 20 }
        skill = [{ name = "bolt", cast_time = 1, area = { radius = 2 }, effects = [{ damage = 7 }] }]

        [kind.guard]
        sight = { range = 12 }
        attack = { damage = 10 }
        brain = { aggro_range = 0 }
        """;

    public readonly World World;
    public readonly Entity Hero, Guard;

    public Yard(bool hostMoved = false, bool hostResolvesBlows = false)
    {
        using Level level = MakeLevel();
        World = new World(level, hostResolvesBlows: hostResolvesBlows);
        World.LoadKinds(Kinds);
        World.SetDoor("gate", true);
        Hero = World.Spawn(World.FindKind("hero"), new(0, 0, 4));
        Guard = World.Spawn(World.FindKind("guard"), new(0, 0, -4), hostMoved: hostMoved);
    }

    public static Level MakeLevel()
    {
        using var geometry = new Geometry();
        geometry.AddFloor(60, 60);
        geometry.AddBox("gate", new(0, 1.5f, 0), new(4, 3, 0.2f), new PartDef { Door = true });
        return new Level(geometry);
    }

    public bool IsHeroSeen()
    {
        World.Step();
        return World.TargetsOf(Guard).Length == 1;
    }

    /// <summary>Steps until there is such an event.</summary>
    public WorldEvent Await(WorldEventType type)
    {
        for (int tick = 0; tick < 300; tick++)
        {
            World.Step();
            foreach (WorldEvent it in World.Events())
            {
                if (it.Type == type) return it;
            }
        }
        throw new Exception($"no {type} came");
    }

    /// <summary>Enough of them that a step uses the library's threads.</summary>
    public void AddCrowd()
    {
        for (int i = 0; i < 400; i++) World.Spawn(World.FindKind("guard"), new(i % 40 - 20, 0, -12 - i / 40));
    }

    public void Dispose() => World.Dispose();
}

sealed class Lines(Func<Line, bool> isBlocked) : ILineTest, IRaycaster
{
    public float? FirstHit(in Line line, Blocks blocks) => isBlocked(line) ? 2 : null;

    public void Test(ReadOnlySpan<Line> lines, Blocks blocks, Span<bool> blocked)
    {
        for (int i = 0; i < lines.Length; i++) blocked[i] = isBlocked(lines[i]);
    }
}
