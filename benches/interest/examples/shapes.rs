//! Times aggro alone on worlds of other shapes. Arguments pick shapes by a part of their names.

use std::time::Instant;

use aggro_interest::{Interest, Vec3, Watch};
use fastrand::Rng;

/// Bodies that are alike, scattered over a square.
#[derive(Clone, Copy)]
struct Group {
    count: usize,
    side: f32,
    offset: f32,
    layers: u32,
    range: Option<f32>,
    /// How far each range may differ from that, and how many times longer the leave range is.
    spread: f32,
    band: f32,
    step: f32,
    /// How many of them move in a tick, and whether those are other ones each time.
    moving: f32,
    take_turns: bool,
}

const ALL: Group = Group {
    count: 100_000,
    side: 2378.0,
    offset: 0.0,
    layers: 1,
    range: Some(30.0),
    spread: 0.0,
    band: 1.0,
    step: 0.15,
    moving: 1.0,
    take_turns: false,
};
const FEW: Group = Group { count: 10_000, ..ALL };
const BLIND: Group = Group { range: None, ..ALL };
const MILLION: Group =
    Group { count: 1_000_000, side: 7520.0, offset: 5000.0, moving: 0.0, ..BLIND };

const SHAPES: &[(&str, &[Group])] = &[
    ("all watch and move", &[ALL]),
    ("with a band", &[Group { band: 1.1, ..ALL }]),
    ("many ranges", &[Group { spread: 10.0, band: 1.1, ..ALL }]),
    ("3 m a tick", &[Group { step: 3.0, ..ALL }]),
    ("10,000 watch 100,000", &[FEW, BLIND]),
    ("beside a million still", &[FEW, BLIND, MILLION]),
    ("beside a million still watchers", &[FEW, BLIND, Group { range: Some(30.0), ..MILLION }]),
    ("amid a million still", &[FEW, BLIND, Group { offset: 0.0, ..MILLION }]),
    ("the same 5% move", &[Group { moving: 0.05, ..ALL }]),
    ("5% move in turns", &[Group { moving: 0.05, take_turns: true, ..ALL }]),
    ("half move in turns", &[Group { moving: 0.5, take_turns: true, ..ALL }]),
    ("one watches 2 km", &[ALL, Group { count: 1, range: Some(2000.0), step: 5.0, ..ALL }]),
    ("one 100 km away", &[ALL, Group { count: 1, offset: 1e5, ..ALL }]),
    ("4,000 layers", &[Group { side: 60.0, layers: 4000, ..ALL }]),
    ("no watcher", &[BLIND]),
    ("500 on one spot", &[Group { count: 500, side: 0.0, step: 0.01, ..ALL }]),
    ("5,000 on one spot", &[Group { count: 5000, side: 0.0, step: 0.01, ..ALL }]),
    ("50 bodies", &[Group { count: 50, side: 60.0, ..ALL }]),
];

const WARM_UP: usize = 10;
const TICKS: usize = 100;

/// Inserts a group, and returns the id, position and velocity of each body.
fn spawn(interest: &mut Interest, group: &Group, first_id: u32) -> Vec<(u32, Vec3, Vec3)> {
    let mut rng = Rng::with_seed(first_id.into());
    let spawn = |id| {
        let mut scatter = || Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5);
        let (at, heading) = (scatter() * group.side + Vec3::X * group.offset, scatter());
        let range = group.range.map(|range| range + group.spread * (2.0 * rng.f32() - 1.0));
        let watch = range.map(|range| Watch { range, leave_range: range * group.band });
        interest.insert(id, at, rng.u32(..group.layers), watch).unwrap();
        (id, at, heading.normalize() * group.step)
    };
    (first_id..).take(group.count).map(spawn).collect()
}

fn measure(name: &str, groups: &[Group]) {
    let (mut interest, mut crowds, mut next_id) = (Interest::new(), Vec::new(), 0);
    for group in groups {
        crowds.push(spawn(&mut interest, group, next_id));
        next_id += group.count as u32;
    }
    let (mut times, mut events) = (Vec::new(), 0);
    for tick in 0..WARM_UP + TICKS {
        let start = Instant::now();
        for (group, crowd) in groups.iter().zip(&mut crowds) {
            let movers = (group.count as f32 * group.moving) as usize;
            let first = if group.take_turns { tick * movers % group.count } else { 0 };
            for (id, at, velocity) in &mut crowd[first..first + movers] {
                *at += *velocity;
                interest.set_position(*id, *at).unwrap();
            }
        }
        interest.update();
        if tick >= WARM_UP {
            times.push(start.elapsed().as_secs_f64() * 1e3);
            events += interest.events().len();
        }
    }
    times.sort_by(f64::total_cmp);
    let (least, median, mean) =
        (times[0], times[TICKS / 2], times.iter().sum::<f64>() / TICKS as f64);
    println!("{name:<32}{least:>10.4}{median:>10.4}{mean:>10.4}{:>10}", events / TICKS);
}

fn main() {
    let picks: Vec<_> = std::env::args().skip(1).collect();
    println!("{:<32}{:>10}{:>10}{:>10}{:>10}", "ms a tick", "least", "median", "mean", "events");
    for (name, groups) in SHAPES {
        if picks.is_empty() || picks.iter().any(|pick| name.contains(pick)) {
            measure(name, groups);
        }
    }
}
