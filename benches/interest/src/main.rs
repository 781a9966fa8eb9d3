//! Area of interest against kiddo and flat_spatial: positions in, update, events out.

mod difference;
mod methods;
mod plane;

use std::time::Instant;

use common::Row;

use crate::plane::{Frame, Plane};

/// The methods take turns. Times are means over all rounds, so that the ticks in which aggro sorts
/// its index again count in proportion.
const ROUNDS: usize = 5;

fn main() {
    common::run(&[
        ("interest", || measure(Plane::new(100_000, 0, false), 10)),
        ("interest-mixed", || measure(Plane::new(100_000, 0, true), 10)),
        ("interest-hot", || measure(Plane::new(10_000, 2_000, false), 30)),
    ]);
}

fn measure(mut plane: Plane, ticks_per_round: usize) -> Row {
    let first = plane.frame.clone();
    let mut methods = vec![
        ("aggro", methods::aggro()),
        ("kiddo 6.3, buckets of 32", methods::kiddo::<32>(&first)),
        ("kiddo 6.3, buckets of 16", methods::kiddo::<16>(&first)),
        ("flat_spatial 0.6, 30 m cells", methods::flat_spatial(&first, 30)),
        ("flat_spatial 0.6, 45 m cells", methods::flat_spatial(&first, 45)),
    ];
    if !plane.is_mixed {
        methods.push(("kiddo 6.3, tree join", methods::kiddo_join(&first)));
    }
    let mut seconds = vec![0.0; methods.len()];
    let mut events = vec![Vec::new(); ticks_per_round];
    // Returns the number of events, which all methods must agree on one by one.
    let mut play = |frames: &[Frame], seconds: &mut [f64]| {
        let mut expected = None;
        for ((name, method), seconds) in methods.iter_mut().zip(seconds) {
            events.iter_mut().for_each(Vec::clear);
            let start = Instant::now();
            frames.iter().zip(&mut events).for_each(|(frame, out)| method(frame, out));
            *seconds += start.elapsed().as_secs_f64();
            events.iter_mut().for_each(|tick| tick.sort_unstable());
            assert!(*expected.get_or_insert_with(|| events.clone()) == events, "{name} disagrees");
        }
        events.iter().map(Vec::len).sum::<usize>()
    };
    play(&[first, plane.advance(), plane.advance()], &mut seconds);
    seconds.fill(0.0);
    let mut total = 0;
    for _ in 0..ROUNDS {
        let frames: Vec<_> = (0..ticks_per_round).map(|_| plane.advance()).collect();
        total += play(&frames, &mut seconds);
    }
    let ticks = ROUNDS * ticks_per_round;
    let mut times = seconds.iter().map(|seconds| seconds * 1e3 / ticks as f64);
    Row {
        unit: "ms",
        ours: times.next().expect("aggro is first"),
        peers: methods[1..].iter().map(|(name, _)| name.to_string()).zip(times).collect(),
        note: format!("{} events a tick, equal for all", total / ticks),
    }
}
