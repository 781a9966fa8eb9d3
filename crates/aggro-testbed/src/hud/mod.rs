//! All that is drawn flat over the picture: labels on the bodies, and the panels.

mod inspector;
mod labels;
mod side;
mod theme;
mod transport;
pub(crate) mod words;

use kiss3d::egui::{self, Align2, Rect, RichText};

use self::side::Side;
use self::theme::{GAP, card, faint};
use crate::{Mode, Testbed};

const SIDE_WIDTH: f32 = 200.0;
const INSPECTOR_WIDTH: f32 = 290.0;
/// Seconds for which a note of the script stays.
const NOTE_SECONDS: f64 = 4.0;

/// The labels and panels.
pub struct Hud {
    side: Side,
}

impl Hud {
    /// Gives `egui` the testbed's style.
    pub fn new(egui: &egui::Context) -> Self {
        theme::install(egui);
        Self { side: Side::default() }
    }

    /// Lays out one frame, and carries out what is clicked. `problem` is shown like a scene's error.
    pub fn show(&mut self, egui: &egui::Context, testbed: &mut Testbed, problem: Option<&str>) {
        theme::vignette(egui);
        labels::show(egui, testbed);
        // Each panel takes its room from what is free, so that none covers another.
        let mut free = egui.content_rect().shrink(GAP);
        if testbed.has_panels {
            let corner = (Align2::LEFT_BOTTOM, free.left_bottom());
            let bar =
                card(egui, "transport", corner, free.width(), |ui| transport::show(ui, testbed));
            free.max.y = bar.top() - GAP;
            let corner = (Align2::LEFT_TOP, free.left_top());
            card(egui, "side", corner, SIDE_WIDTH, |ui| {
                scrolling(ui, free, |ui| self.side.show(ui, testbed));
            });
            free.min.x += SIDE_WIDTH + GAP;
        }
        if let Some(who) = testbed.selected.filter(|&who| testbed.play.world().contains(who)) {
            card(egui, "inspector", (Align2::RIGHT_TOP, free.right_top()), INSPECTOR_WIDTH, |ui| {
                scrolling(ui, free, |ui| inspector::show(ui, testbed, who));
            });
            free.max.x -= INSPECTOR_WIDTH + GAP;
        }
        banners(egui, testbed, problem, free);
    }
}

fn scrolling(ui: &mut egui::Ui, room: Rect, contents: impl FnOnce(&mut egui::Ui)) {
    let height = (room.height() - 2.0 * GAP).max(1.0);
    ui.set_max_height(height);
    egui::ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, contents);
}

fn banners(egui: &egui::Context, testbed: &mut Testbed, problem: Option<&str>, mut free: Rect) {
    let width = free.width().min(460.0);
    if let Some(problem) = testbed.play.problem().or(problem) {
        let shown = card(egui, "problem", (Align2::CENTER_TOP, free.center_top()), width, |ui| {
            ui.label(RichText::new(problem).color(theme::RED));
            ui.label(faint("Play goes on. Save the scene file to try again."));
        });
        free.min.y = shown.bottom() + GAP;
    }
    let (play, player) = (&testbed.play, testbed.play.runner().player());
    let note = play.journal().note.as_ref().filter(|(time, _)| play.time() < time + NOTE_SECONDS);
    if let Some((_, note)) = note.filter(|_| testbed.has_panels && play.mode() == Mode::Watch) {
        card(egui, "note", (Align2::CENTER_BOTTOM, free.center_bottom()), width, |ui| {
            ui.vertical_centered(|ui| ui.label(&**note));
        });
    }
    if player.is_some_and(|player| play.world().status(player).map_or(true, |it| it.dead)) {
        card(egui, "death", (Align2::CENTER_TOP, free.center_top()), width.min(220.0), |ui| {
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("You died").size(24.0).color(theme::RED));
                if ui.button("Restart (R)").clicked() {
                    testbed.restart(Mode::ByHand);
                }
            });
        });
    }
}
