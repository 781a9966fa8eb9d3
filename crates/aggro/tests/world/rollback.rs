//! After a restore, every later tick is what it was the first time.

use crate::arena::*;
use crate::random::{Host, assert_same_ticks};

#[test]
fn a_detour_and_a_restore_leave_no_trace() {
    let (mut casts, mut searches, mut crossings) = (0, 0, 0);
    for seed in 0..16 {
        println!("seed {seed}");
        let mut host = Host::seeded(seed);
        let straight = host.clone().play(400);
        let mut snapshot = host.world.snapshot();
        let tick_with_detour = |tick: u64| {
            host.meddle();
            if tick.is_multiple_of(7) {
                host.world.snapshot_into(&mut snapshot);
                let mut detour = host.clone();
                detour.rng.seed(tick);
                detour.play(12);
                detour.world.restore(&snapshot);
                host.world = detour.world;
                for who in host.world.entities() {
                    let status = host.world.status(who).unwrap();
                    casts += usize::from(host.world.cast_of(who).unwrap().is_some());
                    searches += usize::from(status.state == Some(State::Search));
                    crossings += usize::from(status.link.is_some());
                }
            }
            host.step()
        };
        assert_same_ticks(&(0..400).map(tick_with_detour).collect::<Vec<_>>(), &straight);
    }
    assert!(casts > 0 && searches > 0 && crossings > 0, "{casts} {searches} {crossings}");
}

#[test]
fn a_restore_brings_back_the_removed_and_takes_away_the_new() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 3.0));
    arena.tick();
    let (snapshot, events) = (arena.snapshot(), arena.events().to_vec());
    arena.remove(monster).unwrap();
    let newcomer = arena.add(&zombie(), Vec3::X);
    arena.run(2.0);

    arena.restore(&snapshot);
    assert_eq!((arena.ticks(), arena.events()), (1, &events[..]));
    assert_eq!(arena.entities().collect::<Vec<_>>(), [monster, hero]);
    assert_eq!(snapshot.world().state_hash(), arena.state_hash());
    assert_eq!(arena.add(&zombie(), Vec3::X), newcomer);
}
