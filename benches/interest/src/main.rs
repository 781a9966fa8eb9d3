//! Area of interest against kiddo and flat_spatial: positions in, update, events out.

mod difference;
mod methods;
mod plane;

use common::{Row, Timings};

use crate::plane::{Frame, Plane};

const ROUNDS: usize = 5;

fn main() {
    common::run(&[
        ("interest", || measure(Plane::new(100_000, 0, false), 5)),
        ("interest-mixed", || measure(Plane::new(100_000, 0, true), 5)),
        ("interest-hot", || measure(Plane::new(10_000, 2_000, false), 20)),
    ]);
}

fn measure(mut plane: Plane, ticks_per_round: usize) -> Row {
    let first = plane.frame.clone();
    let mut methods = vec![
        ("aggro", methods::aggro()),
        ("kiddo 6.3, buckets of 32", methods::kiddo::<32>(&first)),
        ("kiddo 6.3, buckets of 128", methods::kiddo::<128>(&first)),
        ("flat_spatial 0.6, 30 m cells", methods::flat_spatial(&first, 30)),
        ("flat_spatial 0.6, 45 m cells", methods::flat_spatial(&first, 45)),
    ];
    if !plane.is_mixed {
        methods.push(("kiddo 6.3, tree join", methods::kiddo_join(&first)));
    }
    let mut timings: Vec<_> = methods.iter().map(|_| Timings::default()).collect();
    let mut events = vec![Vec::new(); ticks_per_round];
    // Returns the number of events, which all methods must agree on one by one.
    let mut play = |frames: &[Frame], timings: &mut [Timings]| {
        let mut expected = None;
        for ((name, method), timings) in methods.iter_mut().zip(timings) {
            events.iter_mut().for_each(Vec::clear);
            timings.time(|| frames.iter().zip(&mut events).for_each(|(f, out)| method(f, out)));
            events.iter_mut().for_each(|tick| tick.sort_unstable());
            assert!(*expected.get_or_insert_with(|| events.clone()) == events, "{name} disagrees");
        }
        events.iter().map(Vec::len).sum::<usize>()
    };
    let mut warm_up: Vec<_> = timings.iter().map(|_| Timings::default()).collect();
    play(&[first, plane.advance(), plane.advance()], &mut warm_up);
    let mut total = 0;
    for _ in 0..ROUNDS {
        let frames: Vec<_> = (0..ticks_per_round).map(|_| plane.advance()).collect();
        total += play(&frames, &mut timings);
    }
    let mut times = timings.iter().map(|timings| timings.median() * 1e3 / ticks_per_round as f64);
    Row {
        unit: "ms",
        ours: times.next().expect("aggro is first"),
        peers: methods[1..].iter().map(|(name, _)| name.to_string()).zip(times).collect(),
        note: format!("{} events a tick, equal for all", total / (ROUNDS * ticks_per_round)),
    }
}
