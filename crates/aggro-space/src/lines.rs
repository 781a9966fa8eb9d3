//! The one interface through which aggro asks whether a line is clear.

use glam::Vec3;

use crate::Blocks;

/// A segment between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

/// The first surface on a line.
#[derive(Clone, Debug, PartialEq)]
pub struct LineHit {
    /// Metres from the start of the line.
    pub distance: f32,
    /// The name of the part that was hit. May be empty.
    pub name: String,
}

/// Answers line tests: aggro's own triangles, or the host's physics.
///
/// Calls come only from the thread that runs the update, a few large batches at a time.
pub trait LineTest {
    /// Sets `blocked[i]` to whether `lines[i]` crosses a surface that stops any of `blocks`.
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]);

    /// The nearest such surface on `line`. Used to explain and to draw, never during an update.
    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit>;
}
