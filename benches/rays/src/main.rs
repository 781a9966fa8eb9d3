//! The rows `rays-random`, `rays-sorted` and `rays-sight`, against Embree.
//!
//! Every setting of each side runs in a short heat. The fastest few then take turns in the final.
//! In `rays-random` both sides take the lines as they come. `rays-sorted` has the same lines, and puts
//! a sort of ours in front of Embree, which counts towards its time.

mod embree;
mod sorter;

use std::cell::RefCell;
use std::rc::Rc;

use aggro_space::{Blocks, Line, LineHit, LineTest, RayTree, Vec3};
use common::{Row, Timings, Town, lookouts};
use glam::Vec3Swizzles;
use sorter::Sorter;

const HEAT_LINES: usize = 60_000;
const HEATS: usize = 3;
const FINALISTS: usize = 2;
const FINALS: usize = 7;
/// Embree is not exact, so it may differ on lines that graze an edge.
const MAX_DISAGREEMENT: f64 = 1e-4;

fn main() {
    common::run(&[
        ("rays-random", || random(Help::None)),
        ("rays-sorted", || random(Help::Sort)),
        ("rays-sight", sight),
    ]);
}

/// Lines, and the name of their order.
type Order = (&'static str, Vec<Line>);

/// What Embree gets besides its own settings.
#[derive(Clone, Copy, PartialEq)]
enum Help {
    None,
    Sort,
}

fn random(help: Help) -> Row {
    let (town, rng) = (common::town(1), &mut fastrand::Rng::with_seed(2));
    let eye = Vec3::Y * lookouts::EYE_HEIGHT;
    let lines = (0..1_000_000).map(|_| {
        let from = town.standing_point(rng);
        Line { from: from + eye, to: town.standing_point_near(from, 2.0, 30.0, rng) + eye }
    });
    compare(&town, &RayTree::new(&town.geometry), &[("as drawn", lines.collect())], help)
}

/// The lines of 40 ticks, each tick in several orders. Sorting them is not timed.
fn sight() -> Row {
    let town = common::town(1);
    let recorder = Recorder { tree: RayTree::new(&town.geometry), batches: RefCell::default() };
    let ticks: Vec<_> = lookouts::walk(&town, 2).take(40).collect();
    let mut sight = lookouts::sight(&ticks[0]);
    ticks.iter().for_each(|poses| lookouts::tick(&mut sight, poses, &recorder));
    let batches = recorder.batches.take();
    let sorted = |key: fn(&Line) -> u64| {
        let mut batches = batches.clone();
        batches.iter_mut().for_each(|batch| batch.sort_by_key(key));
        batches.concat()
    };
    let orders = [
        ("as asked", batches.concat()),
        ("by observer", sorted(|line| morton(line.from))),
        ("by midpoint", sorted(|line| morton(line.from.midpoint(line.to)))),
        ("by target and bearing", sorted(|line| morton(line.to) << 32 | bearing(line))),
    ];
    compare(&town, &recorder.tree, &orders, Help::None)
}

/// A point's place on a Z-shaped curve over the town.
fn morton(point: Vec3) -> u64 {
    let cell = ((point.xz() / Town::SIZE + 0.5) * 65535.0).as_u64vec2();
    (0..16).map(|bit| (cell.x >> bit & 1 | (cell.y >> bit & 1) << 1) << (2 * bit)).sum()
}

fn bearing(line: &Line) -> u64 {
    ((line.to - line.from).xz().to_angle().to_degrees() + 180.0) as u64
}

/// Notes the lines that it is asked.
struct Recorder {
    tree: RayTree,
    batches: RefCell<Vec<Vec<Line>>>,
}

impl LineTest for Recorder {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        self.batches.borrow_mut().push(lines.to_vec());
        self.tree.test(lines, blocks, blocked);
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        self.tree.first_hit(line, blocks)
    }
}

type Method<'a> = Rc<dyn Fn(&[Line], &mut [bool]) + 'a>;

/// One side at one setting.
struct Runner<'a> {
    name: String,
    lines: &'a [Line],
    method: Method<'a>,
    timings: Timings,
    blocked: Vec<bool>,
}

impl<'a> Runner<'a> {
    fn new(setting: &str, (order, lines): &'a Order, method: Method<'a>) -> Self {
        let (name, blocked) = (format!("{setting}, {order}"), vec![false; lines.len()]);
        Self { name, lines, method, timings: Timings::default(), blocked }
    }

    /// The same, but sorting the lines first.
    fn sorting(&self) -> Self {
        let (method, sorter) = (self.method.clone(), RefCell::new(Sorter::default()));
        Self {
            name: format!("{}, then sorted", self.name),
            lines: self.lines,
            method: Rc::new(move |lines, blocked| {
                sorter.borrow_mut().test(lines, blocked, &*method)
            }),
            timings: Timings::default(),
            blocked: self.blocked.clone(),
        }
    }

    fn run(&mut self, count: usize) {
        self.timings.time(|| (self.method)(&self.lines[..count], &mut self.blocked[..count]));
    }

    fn nanoseconds(&self) -> f64 {
        self.timings.median() * 1e9 / self.lines.len() as f64
    }
}

fn heat(mut runners: Vec<Runner>) -> impl Iterator<Item = Runner> {
    (0..HEATS).for_each(|_| runners.iter_mut().for_each(|runner| runner.run(HEAT_LINES)));
    runners.sort_by(|a, b| a.timings.median().total_cmp(&b.timings.median()));
    runners.truncate(FINALISTS);
    runners.into_iter().map(|runner| Runner { timings: Timings::default(), ..runner })
}

fn compare(town: &Town, tree: &RayTree, orders: &[Order], help: Help) -> Row {
    let scenes = embree::Scene::all(&town.geometry);
    let test = |lines: &[Line], blocked: &mut [bool]| tree.test(lines, Blocks::SIGHT, blocked);
    // aggro is timed as a user calls it, with no sort.
    let ours = orders.iter().map(|order| Runner::new("aggro", order, Rc::new(test)));
    let mut ours: Vec<_> = heat(ours.collect()).collect();
    let theirs = scenes.iter().flat_map(|scene| embree_runners(scene, orders));
    let theirs = theirs.map(|runner| if help == Help::Sort { runner.sorting() } else { runner });
    let mut theirs: Vec<_> = heat(theirs.collect()).collect();
    let count = orders[0].1.len();
    (0..FINALS)
        .for_each(|_| ours.iter_mut().chain(&mut theirs).for_each(|runner| runner.run(count)));

    let mut blocked = vec![false; count];
    let differences = theirs.iter().map(|runner| {
        test(runner.lines, &mut blocked);
        blocked.iter().zip(&runner.blocked).filter(|(ours, theirs)| ours != theirs).count()
    });
    let differing = differences.max().expect("a finalist");
    assert!(differing as f64 <= count as f64 * MAX_DISAGREEMENT, "{differing} answers differ");
    let share = blocked.iter().filter(|&&is_blocked| is_blocked).count() * 100 / count;
    Row {
        unit: "ns",
        ours: ours.iter().map(Runner::nanoseconds).fold(f64::MAX, f64::min),
        peers: theirs.iter().map(|runner| (runner.name.clone(), runner.nanoseconds())).collect(),
        note: format!("{count} lines, {share}% blocked, {differing} answers differ"),
    }
}

fn embree_runners<'a>(
    scene: &'a embree::Scene,
    orders: &'a [Order],
) -> impl Iterator<Item = Runner<'a>> {
    embree::QUERIES.into_iter().flat_map(move |query| {
        let test = move |lines: &[Line], blocked: &mut [bool]| scene.test(query, lines, blocked);
        orders.iter().map(move |order| Runner::new(&scene.describe(query), order, Rc::new(test)))
    })
}
