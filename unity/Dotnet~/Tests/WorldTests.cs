using System.Numerics;

namespace Aggro.Tests;

static class WorldTests
{
    public static void AFightCanBeReadAndExplained()
    {
        using var yard = new Yard();
        (World world, Entity hero, Entity guard) = (yard.World, yard.Hero, yard.Guard);
        yard.Await(WorldEventType.Hit);
        Status monster = world.StatusOf(guard), player = world.StatusOf(hero);
        Equal((State.Attack, Reason.InRange, hero, true),
            (monster.State, monster.Reason, monster.Target, (bool)monster.InReach));
        Equal((State.None, 90.0, 100.0, true), (player.State, player.Health, player.MaxHealth, (bool)player.InCombat));
        Equal(("guard", -4f), (world.NameOf(monster.Kind), monster.Home.Z));
        Equal((hero, guard, hero),
            (world.ThreatOf(guard)[0].Enemy, world.SubjectsOf(hero)[0], world.WatchersOf(guard)[0]));
        Equal((false, 2u, false),
            ((bool)monster.HostMoved, world.Info.KindCount, world.AreAllied(player.Faction, monster.Faction)));
        Equal(monster.Position, world.Poses()[1].Position);
        That(world.IsRevealed(hero, monster.Faction) && world.Exposure(guard, hero) > 0 &&
            world.ViewOutline(guard).Length > 16);
        That(world.ExplainMonster(guard).Contains("hero 0") && world.ExplainSight(guard, hero).Contains("1.7"));

        That(world.Swing(hero, guard) && !world.Swing(hero, guard));
        world.Hit(hero, guard, 500);
        That(world.StatusOf(guard).Dead);
        world.Revive(guard);
        Equal(100, world.StatusOf(guard).Health);
    }

    public static void QueriesCanGoByTheHostsRays()
    {
        using var yard = new Yard();
        var wall = new Lines(_ => true);
        Equal((1, 0), (yard.World.Exposure(yard.Guard, yard.Hero), yard.World.Exposure(yard.Guard, yard.Hero, wall)));
        Near(2, yard.World.ViewOutline(yard.Guard, wall).ToArray().Max(corner =>
            Vector3.Distance(corner, new(0, 0, -4))), 0.01);
        That(yard.World.ExplainSight(yard.Guard, yard.Hero, wall) != yard.World.ExplainSight(yard.Guard, yard.Hero));
    }

    public static void EffectsAndSkillsArrive()
    {
        using var yard = new Yard();
        void Apply(Effect effect, string name = null) => yard.World.Apply(yard.Hero, yard.Guard, effect, name);
        Apply(new() { Type = EffectType.Slow, Amount = 0.5, Seconds = 9 });
        Equal((9, 0.5f), (yard.Await(WorldEventType.Slowed).Amount, yard.World.StatusOf(yard.Guard).SpeedFactor));
        Apply(new() { Type = EffectType.DamageOverTime, Amount = 3, Interval = 0.1, Seconds = 0.15 });
        Equal(3, yard.Await(WorldEventType.Hit).Amount);
        Apply(new() { Type = EffectType.Heal, Amount = 2 });
        Equal(99, yard.Await(WorldEventType.Healed).Health);
        Apply(new() { Type = EffectType.Stun, Seconds = 5 });
        Equal(5, yard.Await(WorldEventType.Stunned).Amount);
        Apply(new() { Type = EffectType.Host }, "гром ⚡");
        Equal("гром ⚡", yard.World.TextOf(yard.Await(WorldEventType.Effect).Name));

        That(yard.World.TryCast(yard.Hero, "bolt", yard.Guard));
        yard.Await(WorldEventType.Cast);
        Equal((1, 2f), (yard.World.CastOf(yard.Hero).Seconds, yard.World.CastOf(yard.Hero).Radius));
        That(!yard.World.TryCast(yard.Hero, "bolt", yard.Guard));
        Equal(Code.SkillRefused, Throws<AggroException>(() => yard.World.Cast(yard.Hero, "bolt", yard.Guard)).Code);
        Apply(new() { Type = EffectType.Summon, Count = 1, Most = 1 }, "guard");
        Equal(yard.Hero, yard.Await(WorldEventType.Summoned).Target);
    }

    public static void ManyThingsHideTheHero()
    {
        using var yard = new Yard();
        World world = yard.World;
        world.Command(yard.Guard, new() { Type = CommandType.Face, Target = yard.Hero });
        void Hides(Action<bool> hide)
        {
            hide(true);
            That(!yard.IsHeroSeen());
            hide(false);
            That(yard.IsHeroSeen());
        }
        Hides(on => world.SetDoor("gate", !on));
        That(world.IsDoorOpen("gate"));
        Hides(on => world.SetLayer(yard.Hero, on ? 1u : 0));
        Hides(on => world.SetVisibility(yard.Hero, on ? 0.1f : 1));
        Hides(on => world.SetBodyPoints(yard.Hero, on ? [50f] : []));
        Hides(on => world.Teleport(yard.Hero, new(0, 0, on ? 25 : 4)));
        Hides(on => world.SetAllied(world.FindFaction("players"), world.FindFaction("monsters"), on));
        Hides(on => world.LoadKinds(on ? Yard.Kinds.Replace("range = 12", "range = 2") : Yard.Kinds));

        using var crate = new Geometry();
        crate.AddBox("crate", new(0, 1.5f, 0), new(2, 3, 1));
        Obstacle obstacle = world.AddObstacle(crate, default);
        Hides(on => world.MoveObstacle(obstacle, new(on ? 0 : 9, 0, 0)));
        world.RemoveObstacle(obstacle);
        Equal(Code.Stale, Throws<AggroException>(() => world.RemoveObstacle(obstacle)).Code);
    }

    public static void MonstersTakeOrdersAndLinks()
    {
        using var yard = new Yard();
        yard.World.Remove(yard.Hero);
        using var wall = new Geometry();
        wall.AddBox("wall", new(0, 1, 0), new(1, 2, 60));
        yard.World.AddObstacle(wall, new(10, 0, 0));
        yard.World.AddLink("leap", new() { From = new(1, 0, -4), To = new(20, 0, -4), Seconds = 0.5f });
        yard.World.Command(yard.Guard, new() { Type = CommandType.WalkTo, Point = new(22, 0, -4) });
        WorldEvent leap = yard.Await(WorldEventType.LinkBegan);
        Equal(("leap", 20f, leap.Name),
            (yard.World.TextOf(leap.Name), leap.To.X, yard.World.StatusOf(yard.Guard).Link.Name));
        yard.Await(WorldEventType.LinkEnded);
        That(!yard.World.HasArrived(yard.Guard));
        yard.World.SetHome(yard.Guard, new(22, 0, -4), new(0, 0, 1));
        Throws<AggroException>(() => yard.World.CooldownOf(yard.Guard, "none"), "no skill named `none`");
        yard.World.HandBack(yard.Guard);
        Equal(Reason.HandedBack, yard.Await(WorldEventType.State).Reason);

        using var other = new Yard();
        other.World.Remove(other.Hero);
        other.World.SetPatrol(other.Guard, [new() { At = new(5, 0, -4) }, new() { At = new(-5, 0, -4) }]);
        Equal(State.Patrol, other.Await(WorldEventType.State).State);
        other.World.MakeNoise(new(3, 0, -6), 10);
        Equal(new Vec3(3, 0, -6), other.Await(WorldEventType.Heard).From);
    }

    public static void TheHostCanMoveMonstersAndResolveBlows()
    {
        using var yard = new Yard(hostMoved: true, hostResolvesBlows: true);
        That(yard.World.StatusOf(yard.Guard).HostMoved);
        var (steering, pose) = (new Steering[1], new BodyPose[1]);
        for (int tick = 0; tick < 90; tick++)
        {
            yard.World.Step();
            yard.World.SteeringOf([yard.Guard], steering);
            yard.World.PosesOf([yard.Guard], pose);
            if (tick == 10) Equal((true, 4f), ((bool)steering[0].HasGoal, steering[0].Goal.Z));
            yard.World.SetPose(yard.Guard, pose[0].Position + (Vector3)steering[0].Velocity / 30, steering[0].Facing);
        }
        Equal((yard.Hero, 100.0), (yard.Await(WorldEventType.Blow).Target, yard.World.StatusOf(yard.Hero).Health));
    }

    public static void LevelsComeFromFilesAndBytes()
    {
        string path = Path.Combine(Path.GetTempPath(), $"höhle-{Guid.NewGuid()}.obj");
        File.WriteAllText(path, "o floor\nv -900 -900 0\nv 900 -900 0\nv 0 900 0\nf 1 2 3\no gate\nv 0 0 0\nv 100 0 0\nv 0 0 200\nf 4 5 6\n");
        using var level = new Level(path, scale: 0.01f, zUp: true, ("ga*", new PartDef { Door = true }, false));
        Throws<AggroException>(() => new Level(path, picks: ("moat", default, true)), "`moat`");
        File.Delete(path);

        using var world = new World(level);
        world.LoadKinds(Yard.Kinds);
        world.BakeFor(world.FindKind("guard"));
        using Level baked = world.CopyLevel(), loaded = new(baked.ToBytes());
        That(loaded.ToBytes().SequenceEqual(baked.ToBytes()) && baked.ToBytes().Length > level.ToBytes().Length);
        That(!world.IsDoorOpen("gate"));
        world.Spawn(world.FindKind("guard"), new(0, 0, 4));
        Throws<AggroException>(() => world.Spawn(world.FindKind("guard"), new(0, 0, 15)), "no walkable ground");
        Throws<AggroException>(() => new Level("not a level"u8));
    }

    public static void AWorldIsDrawnByLayer()
    {
        using var yard = new Yard();
        using var drawing = new Drawing();
        yard.World.Cast(yard.Hero, "bolt", yard.Guard);
        for (int tick = 0; tick < 5; tick++) yard.World.Step();
        foreach (DrawLayers layer in Enum.GetValues<DrawLayers>())
        {
            drawing.Clear();
            drawing.AddWorld(yard.World, layer);
            Equal((layer, layer != DrawLayers.None), (layer, drawing.Lines().Length + drawing.Triangles().Length > 0));
        }
        drawing.Clear();
        drawing.AddLevel(yard.World, DrawLayers.Interest);
        Equal(0, drawing.Lines().Length);
        drawing.AddEntity(yard.World, yard.Hero, DrawLayers.Interest);
        Near(20, Vector3.Distance(drawing.Lines()[0].To, new(0, 0, 4)), 0.01);
        That(drawing.Lines()[0].Colour.A > 0);
    }
}
