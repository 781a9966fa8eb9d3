namespace Aggro.Tests;

static class SaveTests
{
    static ulong HashAfter(World world, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++) world.Step();
        return world.StateHash();
    }

    public static void SnapshotsAndSavesGoOnAlike()
    {
        foreach (Func<World> make in new Func<World>[] { () => new Yard().World, () => new ScriptedWorld("zombie") })
        {
            using World world = make(), other = make();
            using var snapshot = new Snapshot(world);
            ulong then = HashAfter(world, 40);
            snapshot.Retake(world);
            byte[] save = world.Save();
            ulong later = HashAfter(world, 200);

            world.Restore(snapshot);
            Equal((then, later), (world.StateHash(), HashAfter(world, 200)));
            other.Load(save);
            Equal((then, later), (other.StateHash(), HashAfter(other, 200)));
            Throws<AggroException>(() => other.Load(save.AsSpan(0, save.Length - 1)));
            Equal(0, GarbageOf(() => snapshot.Retake(world)));
        }
    }

    public static void ASceneRefusesTheSnapshotOfAPlainWorld()
    {
        using var yard = new Yard();
        using var snapshot = new Snapshot(yard.World);
        using var scene = new ScriptedWorld("lookout");
        Throws<AggroException>(() => scene.Restore(snapshot), "scene");
    }

    public static void ARecordingPlaysInTheProgram()
    {
        using var yard = new Yard();
        yard.World.StartRecording();
        for (int tick = 0; tick < 90; tick++)
        {
            yard.World.SetPose(yard.Hero, new(tick / 30f, 0, 4));
            yard.World.Step(new Lines(_ => tick < 20));
        }
        string path = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}.replay");
        File.WriteAllBytes(path, yard.World.Recording());
        using var replay = new ScriptedWorld(path);
        Equal((yard.World.StateHash(), yard.World.StateHash()), (new Reference(path).Hash, HashAfter(replay, 90)));
        File.Delete(path);
        yard.World.StopRecording();
        Throws<AggroException>(() => yard.World.Recording(), "not recording");
    }
}
