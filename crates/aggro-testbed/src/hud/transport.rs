//! The bottom panel: time, and the keys.

use kiss3d::egui::{self, Button, Ui};

use super::theme::{faint, key_hint};
use crate::{Mode, Testbed};

pub fn show(ui: &mut Ui, testbed: &mut Testbed) {
    ui.horizontal(|ui| {
        buttons(ui, testbed);
        timeline(ui, testbed);
    });
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| keys(testbed).for_each(|(key, action)| key_hint(ui, key, action)));
}

fn buttons(ui: &mut Ui, testbed: &mut Testbed) {
    let label = if testbed.play.is_paused { "Play" } else { "Pause" };
    if ui.add_sized([56.0, 20.0], Button::new(label).selected(testbed.play.is_paused)).clicked() {
        testbed.toggle_pause();
    }
    if ui.button("Back").clicked() {
        testbed.scrub(-1);
    }
    if ui.button("Step").clicked() {
        testbed.step();
    }
    ui.add_space(6.0);
    if ui.button("−").clicked() {
        testbed.change_speed(0.5);
    }
    ui.add_sized([40.0, 20.0], egui::Label::new(format!("{}×", testbed.play.speed)));
    if ui.button("+").clicked() {
        testbed.change_speed(2.0);
    }
    ui.add_space(6.0);
}

fn timeline(ui: &mut Ui, testbed: &mut Testbed) {
    const CLOCK_WIDTH: f32 = 130.0;
    let ((first, last), mut tick) = (testbed.play.reach(), testbed.play.tick());
    ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(20.0);
    let slider = egui::Slider::new(&mut tick, first..=last).show_value(false).smart_aim(false);
    let bar = ui.add(slider);
    if bar.changed() {
        testbed.play.seek(tick);
    }
    // A slider only knows dragging, and misses a click that is over within one frame.
    else if let Some(at) = bar.hover_pos().filter(|_| ui.input(is_quick_click)) {
        let share = (at.x - bar.rect.left()) / bar.rect.width();
        testbed.play.seek(first + ((last - first) as f32 * share).round() as u64);
    }
    let (tick, seconds) = testbed.play.runner().now();
    ui.label(format!("{seconds:.1} s"));
    ui.label(faint(format!("tick {tick}")));
}

fn is_quick_click(input: &egui::InputState) -> bool {
    input.pointer.primary_pressed() && input.pointer.primary_released()
}

/// Only the keys that do something in this scene.
fn keys(testbed: &Testbed) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let (world, player) = (testbed.play.world(), testbed.play.runner().player());
    let kind = player.and_then(|who| world.kind_def(world.status(who).ok()?.kind).ok());
    let plays = player.is_some() && testbed.play.mode() == Mode::ByHand;
    let walk = if plays {
        "walk"
    } else if player.is_some() {
        "take over"
    } else {
        "look around"
    };
    let keys = [
        (true, "WASD", walk),
        (plays && kind.is_some_and(|kind| kind.attack.is_some()), "Click", "attack"),
        (plays && kind.is_some_and(|kind| !kind.skills.is_empty()), "F", "skill"),
        (plays, "C", "crouch"),
        (plays, "Q", "noise"),
        (plays && world.level().doors().next().is_some(), "E", "door"),
        (true, "Right click", "inspect"),
        (true, "Wheel", "zoom"),
        (true, "Space", "pause"),
        (true, ", .", "step"),
        (true, "Arrows", "time"),
        (true, "R", "restart"),
        (plays, "V", "watch"),
        (true, "H", "hide"),
    ];
    keys.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, action)| (key, action))
}
