using System.Diagnostics;
using System.Text.Json;

namespace Aggro.Tests;

/// <summary>What the program <c>aggro</c> makes of a scene.</summary>
sealed class Reference
{
    public readonly ILookup<int, JsonElement> Events, Trace;
    public readonly ulong Hash;
    public readonly int Ticks;

    public Reference(string scene)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        string PathOf(string name) => Path.Combine(folder.FullName, name);
        JsonElement[] Read(string name) =>
            File.ReadLines(PathOf(name)).Select(line => JsonDocument.Parse(line).RootElement).ToArray();
        string[] arguments =
            ["run", scene, "--events", PathOf("events"), "--trace", PathOf("trace"), "--stats", PathOf("stats")];
        using var program =
            Process.Start(new ProcessStartInfo("target/debug/aggro", arguments) { RedirectStandardOutput = true });
        program.StandardOutput.ReadToEnd();
        program.WaitForExit();
        Equal(0, program.ExitCode);
        Events = Read("events").ToLookup(line => line.GetProperty("tick").GetInt32());
        Trace = Read("trace").ToLookup(line => line.GetProperty("tick").GetInt32());
        JsonElement stats = Read("stats")[0];
        (Hash, Ticks) =
            (Convert.ToUInt64(stats.GetProperty("hash").GetString(), 16), stats.GetProperty("ticks").GetInt32());
        folder.Delete(recursive: true);
    }

    public static Vec3 Point(JsonElement it) => new(it[0].GetSingle(), it[1].GetSingle(), it[2].GetSingle());

    /// <summary>Checks every field of every event of the step that the world has just made.</summary>
    public void Compare(World world, Func<Entity, string> nameOf)
    {
        JsonElement[] expected = Events[(int)world.Info.Ticks - 1].ToArray();
        Equal(expected.Length, world.Events().Length);
        foreach ((JsonElement line, WorldEvent it) in expected.Zip(world.Events().ToArray()))
        {
            foreach (JsonProperty field in line.EnumerateObject().Where(field => field.Name is not ("tick" or "time")))
            {
                Casting cast = it.Type == WorldEventType.Cast ? world.CastOf(it.Who) : default;
                object ours = field.Name switch
                {
                    "event" => it.Type,
                    "who" => nameOf(it.Who),
                    "target" or "by" => nameOf(it.Target),
                    "faction" => world.NameOf(it.Faction),
                    "from" => it.Type == WorldEventType.State ? it.OldState : it.From,
                    "to" => it.Type == WorldEventType.State ? it.State : it.To,
                    "reason" => it.Reason,
                    "level" => it.Awareness,
                    "name" => world.TextOf(it.Name),
                    "health" => it.Health,
                    "at" => it.Type == WorldEventType.Cast ? cast.Center : it.From,
                    "radius" => cast.Radius,
                    "angle" => cast.Angle,
                    "direction" => cast.Direction,
                    _ => it.Type == WorldEventType.Cast ? cast.Seconds : it.Amount,
                };
                Compare(field.Value, ours);
            }
        }
    }

    static void Compare(JsonElement theirs, object ours)
    {
        if (ours is Enum) Equal(theirs.GetString().Replace("_", ""), ours.ToString().ToLowerInvariant());
        else if (ours is Vec3) Equal(Point(theirs), ours);
        else if (ours is string) Equal(theirs.GetString(), ours);
        else Equal(theirs.GetSingle(), Convert.ToSingle(ours));
    }
}
