//! Snapshots and saves of a fight, beside a plain copy of as many bytes as a snapshot takes.

use aggro::Geometry;
use common::{Row, Timings, fight_in};

use crate::bytes_in_use;
use crate::scale::Fight;

const ROUNDS: usize = 15;

/// For 1,000 monsters.
pub fn small() -> Row {
    measure(1, 100)
}

/// For 100,000 monsters.
pub fn large() -> Row {
    measure(10, 1000)
}

fn measure(towns: usize, players: usize) -> Row {
    let mut fight = Fight::new(1, fight_in(towns, players, Geometry::new()));
    let before = bytes_in_use();
    let mut snapshot = fight.world.snapshot();
    let bytes = vec![1_u8; bytes_in_use() - before];
    let (mut copy, mut save) = (bytes.clone(), Vec::new());
    let [mut taking, mut restoring, mut copying, mut saving, mut loading] =
        [(); 5].map(|()| Timings::default());
    for _ in 0..ROUNDS {
        fight.play(1);
        let hash = fight.world.state_hash();
        taking.time(|| fight.world.snapshot_into(&mut snapshot));
        fight.play(1);
        restoring.time(|| fight.world.restore(&snapshot));
        assert_eq!(fight.world.state_hash(), hash);
        fight.play(1);
        copying.time(|| std::hint::black_box(&mut copy).copy_from_slice(&bytes));
    }
    for _ in 0..3 {
        save = saving.time(|| fight.world.save());
        loading.time(|| fight.world.load(&save).unwrap());
    }
    let [restore, copy, saving, loading] =
        [restoring, copying, saving, loading].map(|timings| timings.median() * 1e3);
    let note = format!(
        "restore {restore:.3} ms; a plain copy of its {} kB {copy:.3} ms; a save of {} kB {saving:.1} ms; its load {loading:.1} ms",
        bytes.len() / 1000,
        save.len() / 1000,
    );
    Row::alone("ms", taking.median() * 1e3, note)
}
