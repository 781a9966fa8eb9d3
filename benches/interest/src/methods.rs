//! aggro and its peers, each as a function from a frame to its events.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use aggro_interest::{Interest, InterestEvent, Vec3};
use flat_spatial::Grid;
use glam::Vec2;
use kiddo::leaf_strategies::VecOfArenas;
use kiddo::{Eytzinger, KdTree, SquaredEuclidean};

use crate::difference::Difference;
use crate::plane::Frame;

pub type Method = Box<dyn FnMut(&Frame, &mut Vec<InterestEvent>)>;

pub fn aggro() -> Method {
    let mut interest = Interest::new();
    let point = |at: Vec2| Vec3::new(at.x, 0.0, at.y);
    Box::new(move |frame, events| {
        frame.removed.iter().for_each(|&id| interest.remove(id).unwrap());
        for (id, entity) in frame.newcomers() {
            let watch = (id >= frame.first_watcher).then_some(entity.watch);
            interest.insert(id, point(entity.at), 0, watch).unwrap();
        }
        for (id, entity) in frame.present() {
            interest.set_position(id, point(entity.at)).unwrap();
        }
        interest.update();
        events.extend_from_slice(interest.events());
    })
}

/// Each peer at each setting that serves for any ranges.
pub fn peers(first: &Frame) -> Vec<(&'static str, Method)> {
    vec![
        ("kiddo 6.3, buckets of 32", kiddo::<32>(first)),
        ("kiddo 6.3, buckets of 16", kiddo::<16>(first)),
        ("flat_spatial 0.6, 30 m cells", flat_spatial(first, 30)),
        ("flat_spatial 0.6, 45 m cells", flat_spatial(first, 45)),
    ]
}

fn flat_spatial(first: &Frame, cell_size: i32) -> Method {
    let mut difference = Difference::new(first);
    let mut grid = Grid::<u32, [f32; 2]>::new(cell_size);
    let mut handles = vec![Default::default(); first.entities.len()];
    let mut near = vec![(Default::default(), 0.0); first.entities.len() + 1];
    Box::new(move |frame, events| {
        for &id in &frame.removed {
            grid.remove(handles[id as usize]);
        }
        for (id, entity) in frame.newcomers() {
            handles[id as usize] = grid.insert(entity.at.into(), id);
        }
        for (id, entity) in frame.present() {
            grid.set_position(handles[id as usize], entity.at.into());
        }
        grid.maintain();
        difference.tick(frame, events, |_, entity, turn| {
            let (at, range, mut count) = (entity.at, entity.watch.leave_range, 0);
            // Filtering without a branch is faster than `query_around`, which also omits the edge.
            grid.query_visitor((at - range).into(), (at + range).into(), |(handle, other)| {
                let squared = at.distance_squared(other.into());
                near[count] = (handle, squared);
                count += usize::from(squared <= range * range);
            });
            for &(handle, squared) in &near[..count] {
                turn.found(*grid.get(handle).unwrap().1, squared);
            }
        });
    })
}

type Tree<const BUCKET: usize> =
    KdTree<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, BUCKET>, 2, BUCKET>;

fn tree<const BUCKET: usize>(frame: &Frame, entries: &mut Vec<(u32, [f32; 2])>) -> Tree<BUCKET> {
    entries.clear();
    entries.extend(frame.present().map(|(id, entity)| (id, entity.at.into())));
    Tree::new_from_entries(entries).unwrap()
}

fn kiddo<const BUCKET: usize>(first: &Frame) -> Method {
    let mut difference = Difference::new(first);
    let mut entries = Vec::new();
    Box::new(move |frame, events| {
        let tree = tree::<BUCKET>(frame, &mut entries);
        difference.tick(frame, events, |_, entity, turn| {
            tree.query(&entity.at.into())
                .within::<SquaredEuclidean<f32>>(entity.watch.leave_range.powi(2))
                .unsorted()
                .visit(|found| turn.found(found.item, found.distance));
        });
    })
}

/// kiddo's join of two trees, which serves when all have one range.
pub fn kiddo_join(first: &Frame) -> Method {
    let mut difference = Difference::new(first);
    let mut entries = Vec::new();
    // The visitor must be `Sync`. On one thread, relaxed atomics are plain loads and stores.
    let mut ends: Vec<_> = first.entities.iter().map(|_| AtomicU32::new(0)).collect();
    let (mut starts, mut lists) = (vec![0; ends.len() + 1], Vec::new());
    Box::new(move |frame, events| {
        let (left, right) = (tree::<32>(frame, &mut entries), tree::<32>(frame, &mut entries));
        let range = frame.entities[0].expect("nobody leaves").watch.range;
        // Each list has room for its last length and some more. The first tick has to go twice.
        loop {
            let mut total = 0;
            for (start, end) in starts.iter_mut().zip(&mut ends) {
                let len = std::mem::replace(end.get_mut(), total) - *start;
                (*start, total) = (total, total + len + len / 8 + 16);
            }
            starts[ends.len()] = total;
            lists.resize_with(total as usize, || AtomicU32::new(0));
            let join = left.query_tree(&right).within::<SquaredEuclidean<f32>>(range * range);
            join.without_distances().for_each(|pair| {
                let end = &ends[pair.left_item as usize];
                let at = end.load(Relaxed);
                end.store(at + 1, Relaxed);
                lists.get(at as usize).inspect(|slot| slot.store(pair.right_item, Relaxed));
            });
            if ends.iter().zip(&starts[1..]).all(|(end, &next)| end.load(Relaxed) <= next) {
                break;
            }
        }
        difference.tick(frame, events, |id, _, turn| {
            let list =
                &lists[starts[id as usize] as usize..ends[id as usize].load(Relaxed) as usize];
            list.iter().for_each(|subject| turn.found(subject.load(Relaxed), 0.0));
        });
    })
}
