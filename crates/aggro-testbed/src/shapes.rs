//! Chooses what the library is to draw in one frame.

use aggro::draw::{Drawing, Layers, Segment};

use crate::play::journal::{Shape, Sign};
use crate::{Actor, Testbed, palette};

/// Only this many bodies, the nearest to the hero, get the layers that cost line tests or clutter.
const NEAREST: usize = 40;
const NOISE_SECONDS: f64 = 1.4;
const SHOT_SECONDS: f64 = 0.25;

impl Testbed {
    /// Fills `drawing` with the lines and shapes of this frame.
    pub fn draw(&self, drawing: &mut Drawing) {
        let world = self.play.world();
        drawing.clear();
        drawing.add_level(world, self.layers);
        for (rank, actor) in self.actors().iter().enumerate() {
            let cheap = self.layers & (Layers::PATHS | Layers::AREAS);
            let mut layers = if rank < NEAREST { self.layers } else { cheap };
            // The hero's cone shows why enemies come and go.
            if Some(actor.who) == self.hero() && actor.status.state.is_none() {
                layers |= Layers::CONES;
            }
            if Some(actor.who) != self.selected && !layers.is_empty() {
                let _ = drawing.add_entity(world, actor.who, layers);
            }
            self.ring(drawing, actor);
        }
        if let Some(who) = self.selected {
            // It may have been removed, or not yet be summoned, and then has nothing to draw.
            let _ = drawing.add_entity(world, who, Layers::all());
        }
        self.play.journal().signs.iter().for_each(|sign| self.sign(drawing, sign));
    }

    /// Marks the hero, the inspected body, and those that are too small to be noticed.
    fn ring(&self, drawing: &mut Drawing, actor: &Actor) {
        let colour = match Some(actor.who) {
            who if who == self.selected => palette::SELECTED,
            who if who == self.hero() => palette::HERO,
            _ if actor.costume.radius < 0.2 && !actor.status.dead => actor.costume.colour,
            _ => return,
        };
        drawing.add_circle(actor.position, actor.costume.radius * 1.2 + 0.25, colour);
    }

    fn sign(&self, drawing: &mut Drawing, sign: &Sign) {
        let age = self.play.time() - sign.time;
        match sign.shape {
            Shape::Noise(noise) if age < NOISE_SECONDS => {
                drawing.add_noise(&noise, (age / NOISE_SECONDS) as f32);
            }
            Shape::Shot { from, to } if age < SHOT_SECONDS => {
                let gone = (age / SHOT_SECONDS) as f32;
                let colour = palette::SHOT.faded(1.0 - gone * gone);
                drawing.lines.push(Segment { from: from.lerp(to, gone), to, colour });
            }
            _ => {}
        }
    }
}
