//! A warm update allocates nothing, and memory follows the entities and not the ground they span.

use aggro_interest::{Interest, Vec3, Watch};
use allocation_counter::{AllocationInfo, measure};

/// Runs on one thread, since allocations are counted by thread.
fn alone(work: impl FnOnce() -> AllocationInfo + Send) -> AllocationInfo {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

/// Where an entity stands on a town's ground, in its circuit of 20 ticks.
fn position(id: u32, tick: u32, side: f32) -> Vec3 {
    let mut rng = fastrand::Rng::with_seed(id.into());
    let mut scatter = || Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5);
    scatter() * side + scatter() * (tick % 20).abs_diff(10) as f32
}

fn town(count: u32, watchers: u32, side: f32) -> Interest {
    let mut interest = Interest::new();
    for id in 0..count {
        let watch = (id < watchers).then_some(Watch { range: 30.0, leave_range: 33.0 });
        interest.insert(id, position(id, 0, side), 0, watch).unwrap();
    }
    interest
}

fn walk(interest: &mut Interest, walkers: u32, ticks: u32, side: f32) {
    for tick in 0..ticks {
        for id in 0..walkers {
            interest.set_position(id, position(id, tick, side)).unwrap();
        }
        interest.update();
    }
}

#[test]
fn a_warm_update_allocates_nothing() {
    let used = alone(|| {
        let mut interest = town(2000, 700, 400.0);
        walk(&mut interest, 1500, 200, 400.0);
        measure(|| walk(&mut interest, 1500, 100, 400.0))
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn one_far_outlier_takes_no_more_memory() {
    let peak = |x| {
        let used = alone(|| {
            measure(|| {
                let mut interest = town(10_000, 1000, 750.0);
                interest.insert(10_000, Vec3::new(x, 0.0, x), 0, Some(Watch::new(30.0))).unwrap();
                walk(&mut interest, 10_000, 5, 750.0);
            })
        });
        used.bytes_max
    };
    assert!(peak(1e5) < peak(0.0) * 21 / 20);
}

#[test]
fn a_still_entity_takes_about_a_hundred_bytes_once_loading_is_over() {
    const COUNT: u32 = 1 << 17;
    let mut interest = Interest::new();
    let used = alone(|| {
        measure(|| {
            interest = town(COUNT, 10, 3000.0);
            walk(&mut interest, 10, 100, 3000.0);
        })
    });
    let each = used.bytes_current / i64::from(COUNT);
    assert!(each <= 110, "{each} bytes each");
    let (id, watcher) = (COUNT - 1, 0);
    interest.set_position(watcher, position(id, 0, 3000.0)).unwrap();
    interest.update();
    assert!(interest.watchers_of(id).any(|found| found == watcher));
}
