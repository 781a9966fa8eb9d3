//! Which islands lead to which, over links that may be one way.

use std::sync::OnceLock;

/// A directed graph of the islands that links join. Its nodes are places in `islands`.
#[derive(Debug)]
pub(super) struct Reach {
    /// Sorted.
    islands: Vec<u32>,
    /// Sorted.
    edges: Vec<(usize, usize)>,
    /// For each node that has been asked about, one bit for each node that it leads to.
    rows: Vec<OnceLock<Vec<u64>>>,
}

impl Reach {
    /// Takes the island before and after each hop.
    pub fn new(hops: impl Iterator<Item = (u32, u32)>) -> Self {
        let hops: Vec<_> = hops.filter(|(from, to)| from != to).collect();
        let mut islands: Vec<u32> = hops.iter().flat_map(|&(from, to)| [from, to]).collect();
        islands.sort_unstable();
        islands.dedup();
        let node = |island| islands.partition_point(|&other| other < island);
        let mut edges: Vec<_> = hops.iter().map(|&(from, to)| (node(from), node(to))).collect();
        edges.sort_unstable();
        Self { rows: vec![OnceLock::new(); islands.len()], islands, edges }
    }

    pub fn leads(&self, from: u32, to: u32) -> bool {
        let [Ok(from), Ok(to)] = [from, to].map(|island| self.islands.binary_search(&island))
        else {
            return false;
        };
        self.rows[from].get_or_init(|| self.flood(from))[to / 64] >> (to % 64) & 1 == 1
    }

    fn flood(&self, start: usize) -> Vec<u64> {
        let (mut row, mut open) = (vec![0; self.islands.len().div_ceil(64)], vec![start]);
        while let Some(node) = open.pop() {
            let (word, bit) = (&mut row[node / 64], 1 << (node % 64));
            if *word & bit == 0 {
                *word |= bit;
                let rest = &self.edges[self.edges.partition_point(|edge| edge.0 < node)..];
                open.extend(rest.iter().take_while(|edge| edge.0 == node).map(|edge| edge.1));
            }
        }
        row
    }
}
