//! A tree over the boxes of the polygons, for searches at any distance.

use aggro_space::Aabb;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Node {
    bounds: Aabb,
    /// How many polygons lie below. The first child follows this node.
    count: u32,
    /// The polygon of a leaf, or else the second child.
    index: u32,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Tree(#[serde(with = "aggro_space::raw")] Vec<Node>);

impl Tree {
    /// A tree over the boxes of the polygons, of which there is at least one.
    pub fn new(boxes: &[Aabb]) -> Self {
        let leaf = |(bounds, index)| Node { bounds, count: 1, index };
        let mut tree = Self(Vec::with_capacity(2 * boxes.len()));
        tree.add(&mut boxes.iter().copied().zip(0..).map(leaf).collect::<Vec<_>>());
        tree
    }

    fn add(&mut self, leaves: &mut [Node]) {
        let at = self.0.len();
        self.0.push(leaves[0]);
        if leaves.len() == 1 {
            return;
        }
        let union = |a: Aabb, b: Aabb| Aabb { min: a.min.min(b.min), max: a.max.max(b.max) };
        let bounds = leaves.iter().map(|leaf| leaf.bounds).fold(leaves[0].bounds, union);
        let axis = (bounds.max - bounds.min).max_position();
        let middle = |leaf: &Node| leaf.bounds.min[axis] + leaf.bounds.max[axis];
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by(half, |a, b| {
            middle(a).total_cmp(&middle(b)).then(a.index.cmp(&b.index))
        });
        self.add(&mut leaves[..half]);
        self.0[at] = Node { bounds, count: leaves.len() as u32, index: self.0.len() as u32 };
        self.add(&mut leaves[half..]);
    }

    /// Visits the polygons whose boxes have a `distance` of at most `limit`, nearer ones first as a
    /// rule. Each visit returns the new limit.
    #[inline]
    pub fn search(
        &self,
        mut limit: f32,
        distance: impl Fn(&Aabb) -> f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let entry = |node: u32| (node, distance(&self.0[node as usize].bounds));
        let mut stack = [entry(0); 34];
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (at, away) = stack[depth];
            if away <= limit {
                let Node { count, index, .. } = self.0[at as usize];
                if count == 1 {
                    limit = visit(index);
                    continue;
                }
                let (a, b) = (entry(at + 1), entry(index));
                (stack[depth], stack[depth + 1]) = if a.1 <= b.1 { (b, a) } else { (a, b) };
                depth += 2;
            }
        }
    }
}
