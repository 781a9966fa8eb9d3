using System.Numerics;
using System.Text.Json;
using System.Text.RegularExpressions;

namespace Aggro.Tests;

static class SceneTests
{
    public static void ScenesPlayAsInTheProgram()
    {
        foreach (string name in new[] { "lookout", "zombie", "heist", "skirmish", "boss", "kennel" })
        {
            var reference = new Reference(name);
            using var scene = new ScriptedWorld(name);
            while (!scene.IsFinished)
            {
                scene.Step();
                reference.Compare(scene, scene.NameOf);
            }
            Equal(reference.Hash, scene.StateHash());
        }
    }

    public static void LookoutPlaysAsAGame() => PlayAsAGame("lookout");

    public static void ZombiePlaysAsAGame() => PlayAsAGame("zombie");

    /// <summary>
    /// Builds the level, spawns, hits and turns through <see cref="World"/> alone. The program's trace stands in
    /// for the hands of the players; the monsters are the world's own.
    /// </summary>
    static void PlayAsAGame(string name)
    {
        string text = File.ReadAllText($"crates/aggro-scene/scenes/{name}.toml");
        var reference = new Reference(name);
        using World world = Build(text);
        Dictionary<string, Entity> bodies = Tables(text, "spawn").ToDictionary(spawn => Word(spawn, "name"), spawn =>
            world.Spawn(world.FindKind(Word(spawn, "kind")), Point(spawn, "at").Value,
                Point(spawn, "facing") ?? default));
        ILookup<int, string> script =
            Tables(text, "script").ToLookup(cue => (int)Math.Ceiling(Number(cue, "time") * 30 - 1e-6));

        for (int tick = 0; tick < reference.Ticks; tick++)
        {
            foreach (string cue in script[tick])
            {
                if (cue.Contains("\nhit ="))
                {
                    world.Hit(bodies[Word(cue, "who")], bodies[Word(cue, "target")], Number(cue, "damage"));
                }
                if (Point(cue, "face") is Vec3 facing) world.SetFacing(bodies[Word(cue, "who")], facing);
            }
            foreach (JsonElement line in reference.Trace[tick].Where(line => !line.TryGetProperty("state", out _)))
            {
                Walk(world, bodies[line.GetProperty("who").GetString()], Reference.Point(line.GetProperty("at")));
            }
            world.Step();
            reference.Compare(world, entity => bodies.First(body => body.Value == entity).Key);
        }
        Equal(reference.Hash, world.StateHash());
    }

    static void Walk(World world, Entity who, Vec3 to)
    {
        Vector3 stride = ((Vector3)to - world.StatusOf(who).Position) with { Y = 0 };
        if (stride != Vector3.Zero) world.SetPose(who, to, stride * (1 / stride.Length()));
    }

    static World Build(string text)
    {
        using var geometry = new Geometry();
        geometry.AddFloor(44, 28);
        foreach (string box in text.Split('\n').Where(line => line.Contains("center = ")))
        {
            geometry.AddBox(Word(box, "name"), Point(box, "center").Value, Point(box, "size").Value);
        }
        using var level = new Level(geometry);
        var world = new World(level);
        world.LoadKinds(text);
        return world;
    }

    static IEnumerable<string> Tables(string text, string name) =>
        text.Split("\n[").Where(table => table.StartsWith($"[{name}]]"));

    static string Value(string table, string key, string pattern) =>
        Regex.Match(table, $@"\b{key} = {pattern}").Groups[1].Value;

    static string Word(string table, string key) => Value(table, key, "\"(.*?)\"");

    static double Number(string table, string key) => double.Parse(Value(table, key, @"([\d.]+)"));

    static Vec3? Point(string table, string key) =>
        Value(table, key,
            @"(\[.*?\])") is { Length: > 0 } list ? Reference.Point(JsonDocument.Parse(list).RootElement) : null;
}
