//! Cuts polygons, concave ones too, into triangles.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{DVec2, Vec3};

/// Adds triangles that cover the polygon `ring`, wind as it does, and use all of its corners.
pub(super) fn triangulate(vertices: &[Vec3], ring: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let count = ring.len();
    let mut emit = |corners: [usize; 3]| triangles.push(corners.map(|i| ring[i % count]));
    let Some(flat) = flatten_if_concave(vertices, ring) else {
        return (2..count).for_each(|i| emit([0, i - 1, i]));
    };
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut ears);

    // Ear clipping skips corners that lie on a straight side. A neighbouring face may end at such a
    // corner, and sight could slip through the crack, so each goes back in with a sliver.
    let mut used = vec![false; count];
    ears.iter().for_each(|&corner| used[corner] = true);
    ears.as_chunks().0.iter().for_each(|&ear| emit(ear));
    for from in (0..count).filter(|&corner| used[corner]) {
        let skipped = (from + 1..).take_while(|corner| !used[corner % count]);
        skipped.for_each(|corner| emit([from, corner, corner + 1]));
    }
}

/// The polygon in its own plane, counter-clockwise, unless a fan will do.
fn flatten_if_concave(vertices: &[Vec3], ring: &[u32]) -> Option<Vec<[f64; 2]>> {
    if ring.len() == 3 {
        return None;
    }
    let point = |&index: &u32| vertices[index as usize].as_dvec3().to_array();
    let points: Vec<[f64; 3]> = ring.iter().map(point).collect();
    let mut flat = Vec::new();
    if !project3d_to_2d(&points, points.len(), &mut flat) {
        return None;
    }
    let spoke = |corner: [f64; 2]| DVec2::from(corner) - DVec2::from(flat[0]);
    let folds = flat[1..].windows(2).any(|side| spoke(side[0]).perp_dot(spoke(side[1])) < 0.0);
    folds.then_some(flat)
}
