//! A recording leads to the same events and states, with nothing but the file.

use crate::arena::*;
use crate::random::{Host, assert_same_ticks};

fn replayed(file: &[u8]) -> Result<Vec<(u64, Vec<Event>)>, Error> {
    let ((mut replay, mut world), mut ticks) = (Replay::from_bytes(file)?, Vec::new());
    while !replay.is_finished() {
        replay.step(&mut world)?;
        ticks.push((world.state_hash(), world.events().to_vec()));
    }
    Ok(ticks)
}

/// One host in four answers the line tests itself.
#[test]
fn random_calls_are_played_again_from_any_moment_and_across_restores() {
    for seed in 0..16 {
        println!("seed {seed}");
        let mut host = Host::seeded(seed);
        host.play(seed as usize * 20);
        let early = host.world.snapshot();
        host.meddle();
        host.world.start_recording();
        let mut ticks = host.play(200);
        let save = host.world.save();
        ticks.extend(host.play(40));
        host.world.load(&save).unwrap();
        ticks.extend(host.play(40));
        host.world.restore(&early);
        ticks.extend(host.play(40));
        host.meddle();
        assert_same_ticks(&replayed(&host.world.recording().unwrap()).unwrap(), &ticks);
    }
}

#[test]
fn recording_changes_no_outcome() {
    let mut host = Host::seeded(3);
    let unrecorded = host.clone().play(200);
    assert_eq!(host.world.recording(), None);
    host.world.start_recording();
    assert_same_ticks(&host.play(200), &unrecorded);
    assert_eq!(host.world.clone().recording(), None);
    host.world.stop_recording();
    assert_eq!(host.world.recording(), None);
}

#[test]
fn a_replay_that_goes_another_way_says_when() {
    let mut arena = Arena::open();
    let (_, hero) = arena.duel(&zombie(), v(0.0, 0.0, 3.0));
    arena.start_recording();
    arena.run(1.0);
    let (mut replay, mut world) = Replay::from_bytes(&arena.recording().unwrap()).unwrap();
    (0..9).for_each(|_| replay.step(&mut world).unwrap());
    world.teleport(hero, Vec3::X).unwrap();
    assert!(matches!(replay.step(&mut world), Err(Error::Diverged { ticks: 10 })));
}

#[test]
fn a_save_is_no_replay() {
    let error = Replay::from_bytes(&Arena::open().save()).err().unwrap();
    assert_eq!(error.to_string(), "this is not a replay of aggro");
}
