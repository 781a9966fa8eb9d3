//! A raster of the distance to the nearest obstacle.

use glam::{UVec2, Vec2, uvec2};

use super::Town;

const CELL: f32 = 0.25;
const CELLS: u32 = (Town::SIZE / CELL) as u32;
/// Greater distances are recorded as this one.
const FAR: f32 = 3.0;

pub struct Clearance(Vec<f32>);

impl Clearance {
    pub fn new() -> Self {
        Self(vec![FAR; (CELLS * CELLS) as usize])
    }

    /// The distance to the nearest obstacle or to the edge of the town, to within a cell.
    pub fn at(&self, point: Vec2) -> f32 {
        let cell = cell_of(point);
        let to_edge = Town::SIZE / 2.0 - point.abs().max_element();
        self.0[(cell.y * CELLS + cell.x) as usize].min(to_edge)
    }

    /// Records an obstacle that lies about the rectangle from `min` to `max`.
    pub fn occupy(&mut self, min: Vec2, max: Vec2, distance: impl Fn(Vec2) -> f32) {
        let (first, last) = (cell_of(min - FAR - 1.0), cell_of(max + FAR + 1.0));
        for z in first.y..=last.y {
            for x in first.x..=last.x {
                let center = (uvec2(x, z).as_vec2() + 0.5) * CELL - Town::SIZE / 2.0;
                let nearest = &mut self.0[(z * CELLS + x) as usize];
                *nearest = nearest.min(distance(center));
            }
        }
    }
}

fn cell_of(point: Vec2) -> UVec2 {
    ((point + Town::SIZE / 2.0) / CELL).as_uvec2().min(UVec2::splat(CELLS - 1))
}
