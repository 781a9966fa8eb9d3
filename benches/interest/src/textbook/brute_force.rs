//! Each watcher measures its distance to everyone, in a loop that the compiler vectorises.

use glam::Vec2;

use crate::difference::Difference;
use crate::methods::Method;
use crate::plane::Frame;

const BLOCK: usize = 32;

pub fn method(first: &Frame) -> Method {
    let mut difference = Difference::new(first);
    let mut blocks = vec![[[0.0; BLOCK]; 2]; first.entities.len().div_ceil(BLOCK)];
    Box::new(move |frame, events| {
        blocks.fill([[f32::INFINITY; BLOCK]; 2]);
        for (id, entity) in frame.present() {
            let ([xs, ys], lane) = (&mut blocks[id as usize / BLOCK], id as usize % BLOCK);
            (xs[lane], ys[lane]) = entity.at.into();
        }
        difference.tick(frame, events, |_, watcher, turn| {
            let limit = watcher.watch.leave_range.powi(2);
            for ([xs, ys], first) in blocks.iter().zip((0..).step_by(BLOCK)) {
                let squares = xs.iter().zip(ys);
                let squares = squares.map(|(&x, &y)| watcher.at.distance_squared(Vec2::new(x, y)));
                if squares.clone().map(|squared| u32::from(squared <= limit)).sum::<u32>() > 0 {
                    let near = squares.zip(first..).filter(|&(squared, _)| squared <= limit);
                    near.for_each(|(squared, id)| turn.found(id, squared));
                }
            }
        });
    })
}
