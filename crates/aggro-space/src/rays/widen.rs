//! Turns a binary tree into nodes of eight, so that lines visit as few nodes as can be expected.

use super::LANES;
use super::boxes::{Bounds, Branch, Node};
use super::visits::Child;

/// A binary tree of packs.
pub struct Binary {
    bounds: Bounds,
    kind: Kind,
    /// The least sum of the chances of the nodes that it needs, if its parent gives it 1 to 8 lanes.
    costs: [f32; LANES],
}

enum Kind {
    Pack(Child),
    Fork(Box<[Binary; 2]>),
}

impl Binary {
    pub fn leaf(Branch { bounds, child }: Branch) -> Self {
        Self { bounds, kind: Kind::Pack(child), costs: [0.0; LANES] }
    }

    pub fn fork(halves: [Self; 2]) -> Self {
        let bounds = halves[0].bounds.union(halves[1].bounds);
        let as_node = bounds.chance() + share(&halves, LANES).1;
        let costs = std::array::from_fn(|index| match index {
            0 => as_node,
            _ => share(&halves, index + 1).1,
        });
        Self { bounds, kind: Kind::Fork(Box::new(halves)), costs }
    }

    /// Appends a node for the tree, followed by those below it.
    pub fn add_node(&self, nodes: &mut Vec<Node>) -> Child {
        let (index, mut branches) = (nodes.len(), Vec::with_capacity(LANES));
        nodes.push(Node::EMPTY);
        self.add_branches(LANES, &mut branches, nodes);
        nodes[index] = Node::new(&branches);
        Child::Node(index as u32)
    }

    fn add_branches(&self, lanes: usize, branches: &mut Vec<Branch>, nodes: &mut Vec<Node>) {
        let child = match &self.kind {
            Kind::Pack(child) => *child,
            Kind::Fork(_) if lanes == 1 => self.add_node(nodes),
            Kind::Fork(halves) => {
                let (first, _) = share(halves, lanes);
                halves[0].add_branches(first, branches, nodes);
                return halves[1].add_branches(lanes - first, branches, nodes);
            }
        };
        branches.push(Branch { bounds: self.bounds, child });
    }
}

/// The best way to share two or more lanes: how many the first half gets, and the cost.
fn share([a, b]: &[Binary; 2], lanes: usize) -> (usize, f32) {
    let ways = (1..lanes).map(|first| (first, a.costs[first - 1] + b.costs[lanes - first - 1]));
    ways.fold((1, f32::INFINITY), |best, way| if way.1 < best.1 { way } else { best })
}
