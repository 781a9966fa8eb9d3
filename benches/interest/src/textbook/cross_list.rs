//! A cross-linked list: along each axis, a sorted linked list holds every entity and the two sides
//! of the square that it watches. A node that moves passes its neighbours, and an entity can enter
//! or leave a square only by passing a side. A distance test then makes the answer exact.

use glam::Vec2;

use super::{Sieve, square};
use crate::difference::Difference;
use crate::methods::Method;
use crate::plane::{Entity, Frame};

/// The nodes of entity `id` are `3 * id` plus these.
const LOW: usize = 0;
const BODY: usize = 1;
const HIGH: usize = 2;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    key: f32,
    /// The node before, and the node after.
    links: [u32; 2],
}

/// One list. Nodes with equal keys are in the order low, body, high.
struct Axis(Vec<Node>);

impl Axis {
    fn new(keys: impl Iterator<Item = f32>) -> Self {
        let mut axis = Self(keys.map(|key| Node { key, links: [NONE; 2] }).collect());
        let mut order: Vec<_> = (0..axis.0.len() as u32).collect();
        order.sort_by(|&a, &b| axis.rank(a).partial_cmp(&axis.rank(b)).expect("no NaN"));
        order.windows(2).for_each(|pair| axis.join([pair[0], pair[1]]));
        axis
    }

    fn rank(&self, node: u32) -> (f32, u32) {
        (self.0[node as usize].key, node % 3)
    }

    fn join(&mut self, pair: [u32; 2]) {
        for side in 0..2 {
            if let Some(node) = self.0.get_mut(pair[side] as usize) {
                node.links[1 - side] = pair[1 - side];
            }
        }
    }

    fn covers(&self, watcher: usize, subject: usize) -> bool {
        let sides = self.0[3 * watcher + LOW].key..=self.0[3 * watcher + HIGH].key;
        sides.contains(&self.0[3 * subject + BODY].key)
    }

    /// Moves a node to the place of its new key, and reports each node that it passes.
    fn shift(&mut self, node: u32, key: f32, mut passed: impl FnMut(&Self, u32)) {
        let Node { key: old, links: from } = self.0[node as usize];
        self.0[node as usize].key = key;
        let (rank, ahead, mut to) = (self.rank(node), usize::from(key > old), from);
        let is_passed = |other| if key > old { other < rank } else { other > rank };
        while to[ahead] != NONE && is_passed(self.rank(to[ahead])) {
            passed(self, to[ahead]);
            (to[1 - ahead], to[ahead]) = (to[ahead], self.0[to[ahead] as usize].links[ahead]);
        }
        if to != from {
            [from, [to[0], node], [node, to[1]]].into_iter().for_each(|pair| self.join(pair));
        }
    }
}

struct CrossList {
    axes: [Axis; 2],
    /// The entities in the square of each watcher.
    squares: Vec<Vec<u32>>,
}

/// The absent wait at the far end of the lists, which is where a newcomer's walk would begin.
fn nodes(entity: Option<Entity>) -> [Vec2; 3] {
    entity.map_or([Vec2::MAX; 3], |entity| {
        let [low, high] = square(entity);
        [low, entity.at, high]
    })
}

impl CrossList {
    fn new(first: &Frame) -> Self {
        let points = || first.entities.iter().copied().flat_map(nodes);
        let [x, y] = [0, 1].map(|axis| Axis::new(points().map(|point| point[axis])));
        let inside = |watcher: usize| {
            let after = |&node: &usize| Some(x.0[node].links[1] as usize);
            std::iter::successors(Some(3 * watcher + LOW), after)
                .take_while(|&node| node != 3 * watcher + HIGH)
                .filter(|node| node % 3 == BODY && y.covers(watcher, node / 3))
                .map(|node| node as u32 / 3)
                .collect()
        };
        Self { squares: (0..first.entities.len()).map(inside).collect(), axes: [x, y] }
    }

    fn set(&mut self, id: usize, entity: Option<Entity>) {
        let ([x, y], points) = (&mut self.axes, nodes(entity));
        Self::slide(x, y, id, points.map(|point| point.x), &mut self.squares);
        Self::slide(y, x, id, points.map(|point| point.y), &mut self.squares);
    }

    fn slide(along: &mut Axis, across: &Axis, id: usize, keys: [f32; 3], squares: &mut [Vec<u32>]) {
        // The trailing side goes first, so that a teleport never stretches the square.
        let rises = keys[BODY] > along.0[3 * id + BODY].key;
        for role in if rises { [LOW, BODY, HIGH] } else { [HIGH, BODY, LOW] } {
            along.shift((3 * id + role) as u32, keys[role], |along, other| {
                let (watcher, subject) = match (role == BODY, other as usize % 3 == BODY) {
                    (true, false) => (other as usize / 3, id),
                    (false, true) => (id, other as usize / 3),
                    _ => return,
                };
                if across.covers(watcher, subject) {
                    let square = &mut squares[watcher];
                    square.retain(|&member| member != subject as u32);
                    square.extend(along.covers(watcher, subject).then_some(subject as u32));
                }
            });
        }
    }
}

pub fn method(first: &Frame) -> Method {
    let (mut difference, mut sieve) = (Difference::new(first), Sieve::new(first));
    let (mut lists, mut positions) = (CrossList::new(first), Vec::new());
    Box::new(move |frame, events| {
        frame.entities.iter().enumerate().for_each(|(id, &entity)| lists.set(id, entity));
        positions.clear();
        positions.extend(frame.entities.iter().map(|&entity| nodes(entity)[BODY]));
        difference.tick(frame, events, |id, watcher, turn| {
            let members = lists.squares[id as usize].iter();
            sieve.offer(watcher, members.map(|&other| (other, positions[other as usize])));
            sieve.empty_into(turn);
        });
    })
}
