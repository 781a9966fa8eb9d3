//! Every built-in scene has one outcome, however it is run, saved or replayed.

use aggro::{Event, Vec3, WorldDef, simd_levels};
use aggro_scene::{Runner, Scene};

/// The state at the end of each scene, and a digest of its events. A change in behaviour changes
/// these: say why in the commit that sets them anew.
const PINNED: [(&str, u64, u64); 7] = [
    ("lookout", 0x633c6551393f27df, 0xa53510f90c199bf5),
    ("zombie", 0xf0565d7bcd6e84b3, 0xe1c8c1e063c78a10),
    ("horde", 0x0081e674f5290ce1, 0x4d17287eee9a1093),
    ("heist", 0x7f79d6be47553aaa, 0xdc8cfb9c92b208a8),
    ("skirmish", 0x3ebb501cdf918268, 0x8e95860852568331),
    ("boss", 0x687f62fd96ac9e03, 0x12fc800023fae2c1),
    ("kennel", 0x13a412acd7100fb4, 0xe21c4f2720f8ec29),
];

/// That many seconds of `horde` are enough to cut every stage into many jobs.
fn scene(name: &str) -> Scene {
    let mut scene = Scene::open(name).unwrap();
    if name == "horde" {
        scene.set_seconds(3.0).unwrap();
    }
    scene
}

/// Plays on until `ticks`, and folds the events into `digest`.
fn play(runner: &mut Runner, ticks: u64, mut digest: u64) -> u64 {
    while runner.world().ticks() < ticks {
        runner.step().unwrap();
        let events = postcard::to_allocvec(runner.world().events()).unwrap();
        digest = events
            .iter()
            .fold(digest, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }
    digest
}

#[test]
fn the_built_in_scenes_have_their_pinned_outcomes_however_they_are_run() {
    assert!(Scene::built_in_names().eq(PINNED.map(|pin| pin.0)));
    let default = WorldDef::default;
    let levels =
        simd_levels().into_iter().map(|level| WorldDef { simd_level: Some(level), ..default() });
    let mut ways =
        vec![(default(), 1), (default(), 8), (WorldDef { sleep: false, ..default() }, 2)];
    ways.extend(levels.map(|def| (def, 2)));
    let scenes = PINNED.map(|(name, ..)| (name, std::sync::Arc::new(scene(name))));
    for (def, threads) in ways {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let outcomes = pool.install(|| {
            scenes.clone().map(|(name, scene)| {
                let mut runner = Runner::with_settings(scene.clone(), &def).unwrap();
                let events = play(&mut runner, scene.ticks(), 0);
                (name, runner.world().state_hash(), events)
            })
        });
        assert_eq!(outcomes, PINNED, "{threads} threads, {def:?}: {outcomes:#x?}");
    }
}

#[test]
fn each_scene_has_the_same_outcome_when_it_is_saved_and_resumed_again_and_again() {
    for name in Scene::built_in_names() {
        let fresh = Runner::new(scene(name)).unwrap();
        let (ticks, mut straight, mut resumed) =
            (fresh.scene().ticks(), fresh.clone(), fresh.clone());
        let mut digest = 0;
        for part in 1..=20 {
            digest = play(&mut resumed, ticks * part / 20, digest);
            let save = resumed.save();
            resumed = fresh.clone();
            resumed.load(&save).unwrap();
        }
        assert_eq!(digest, play(&mut straight, ticks, 0), "{name}");
        assert_eq!(resumed.world().state_hash(), straight.world().state_hash(), "{name}");
    }
}

#[test]
fn each_scene_has_the_same_outcome_when_it_is_replayed() {
    for name in Scene::built_in_names() {
        let mut runner = Runner::new(scene(name)).unwrap();
        runner.start_recording();
        let ticks = runner.scene().ticks();
        let digest = play(&mut runner, ticks, 0);
        let recording = runner.world().recording().unwrap();
        let mut again = Runner::new(Scene::from_replay(&recording, name).unwrap()).unwrap();
        assert_eq!((play(&mut again, ticks, 0), again.is_finished()), (digest, true), "{name}");
        assert!(runner.world().entities().all(|who| again.name(who) == runner.name(who)), "{name}");
    }
}

/// Never write this file anew: it stands for those that users have stored.
#[test]
fn a_run_that_was_saved_in_format_1_goes_on() {
    let scene = Scene::parse(include_str!("data/yard.toml"), "yard").unwrap();
    let mut runner = Runner::new(scene).unwrap();
    runner.load(include_bytes!("data/yard-1.save")).unwrap();
    let at = |runner: &Runner, name| runner.world().position(runner.find(name).unwrap()).unwrap();
    let (level, roamed_to) = (runner.world().level(), at(&runner, "roamer"));
    assert_eq!((runner.world().ticks(), level.obstacles().count()), (60, 1));
    assert!(level.is_door_open("gate").unwrap() && runner.find("rat+0").is_ok());

    play(&mut runner, 241, 0);
    assert_eq!(runner.world().level().obstacles().count(), 0);
    assert_eq!(at(&runner, "walker"), Vec3::new(10.0, 0.0, 15.0));
    assert_eq!(at(&runner, "runner"), Vec3::new(8.0, 0.0, -4.0));
    assert_ne!(at(&runner, "roamer"), roamed_to);
}

/// If this fails, the layout of a replay has changed, and it needs a new version.
#[test]
fn a_replay_of_format_1_opens() {
    let scene = Scene::from_replay(include_bytes!("data/yard-1.replay"), "yard").unwrap();
    let mut runner = Runner::new(scene).unwrap();
    assert_eq!((runner.scene().ticks(), runner.name(runner.bodies()[3])), (60, "witch"));
    runner.step().unwrap();
    assert!(runner.world().events().iter().any(|event| matches!(event, Event::Summoned { .. })));
}
