namespace Aggro.Tests;

static class AloneTests
{
    public static void SightWorksWithoutAWorld()
    {
        using Level level = Yard.MakeLevel();
        using var sight = new Sight();
        uint guards = sight.AddProfile(new() { Faction = 1, Range = 12, Fov = 120, EyeHeight = 1.6f });
        uint thieves = sight.AddProfile(new() { Faction = 2 }, [1f]);
        sight.Insert(0, guards, new(0, 0, -4));
        sight.Insert(7, thieves, new(0, 0, 4));
        sight.Update(level);
        That(sight.Events().IsEmpty && sight.Explain(level, 0, 7).Contains("gate") &&
            sight.Outline(level, 0).Length > 3);

        sight.SetPoses([new() { Id = 7, Position = new(7, 0, 4) }]);
        sight.Update(level);
        Equal(new PairEvent { Type = WorldEventType.Seen, Who = 0, Target = 7 }, sight.Events()[0]);
        Equal(new PairEvent { Type = WorldEventType.Revealed, Who = 7, Faction = 1 }, sight.Events()[1]);
        That(sight.IsRevealed(7, 1) && sight.Exposure(level, 0, 7) == 1 &&
            sight.Exposure(null, 0, 7, new Lines(_ => true)) == 0);

        bool isFoggy = false;
        Action<bool>[] waysToHide =
        [
            on => isFoggy = on,
            on => sight.SetBlind(0, on),
            on => sight.SetAllied(1, 2, on),
            on => sight.SetLayer(7, on ? 1u : 0),
            on => sight.SetProfile(7, on ? guards : thieves),
            on => sight.SetVisibility(7, on ? 0.1f : 1),
            on => sight.SetBodyPoints(7, on ? [50f] : []),
        ];
        foreach ((Action<bool> hide, bool on) in waysToHide.SelectMany(hide => new[] { (hide, true), (hide, false) }))
        {
            hide(on);
            sight.Update(new Lines(_ => isFoggy));
            Equal(on, sight.TargetsOf(0).IsEmpty);
        }
        sight.Remove(7);
        Throws<AggroException>(() => sight.Remove(7), "no body");
        Throws<AggroException>(() => sight.SetProfile(0, 9), "profile");
    }

    public static void InterestWorksWithoutAWorld()
    {
        using var interest = new Interest();
        string Update()
        {
            interest.Update();
            return string.Join(", ", interest.Events().ToArray().Select(it => $"{it.Target} {it.Type} {it.Who}"));
        }
        interest.Insert(0, default, range: 10, leaveRange: 12);
        interest.Insert(5, new(9, 0, 0));
        Equal(("5 Enter 0", 5u, 0u), (Update(), interest.SubjectsOf(0)[0], interest.WatchersOf(5)[0]));
        interest.SetPositions([new() { Id = 5, Position = new(11, 0, 0) }]);
        Equal("", Update());
        interest.SetWatch(0, 10);
        Equal("5 Leave 0", Update());
        interest.SetWatch(5, 20);
        Equal("0 Enter 5", Update());
        interest.SetLayer(0, 3);
        Equal("0 Leave 5", Update());
        interest.Remove(0);
        Throws<AggroException>(() => interest.Remove(0), "no entity");
    }
}
