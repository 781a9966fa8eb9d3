//! The left panel: the scene, the layers, and what a step costs.

use aggro::Stage;
use aggro_scene::Scene;
use kiss3d::egui::{self, Align, Layout, RichText, Ui};

use super::theme::{self, faint, heading, meter};
use crate::Testbed;
use crate::testbed::LAYERS;

#[derive(Default)]
pub struct Side {
    /// The milliseconds of each stage, smoothed so that they can be read.
    costs: [f32; Stage::ALL.len()],
}

impl Side {
    pub fn show(&mut self, ui: &mut Ui, testbed: &mut Testbed) {
        scene(ui, testbed);
        heading(ui, "Layers");
        for (number, (_, layer, name)) in (1..).zip(LAYERS) {
            let mut is_on = testbed.layers.contains(layer);
            toggle(ui, &mut is_on, name, number);
            testbed.layers.set(layer, is_on);
        }
        toggle(ui, &mut testbed.shows_hidden, "Hidden enemies", LAYERS.len() + 1);
        self.cost(ui, testbed);
    }

    fn cost(&mut self, ui: &mut Ui, testbed: &Testbed) {
        let (play, is_first) = (&testbed.play, self.costs.iter().all(|&cost| cost == 0.0));
        let share = if is_first || play.is_paused { 1.0 } else { 0.15 };
        for (cost, (_, time)) in self.costs.iter_mut().zip(play.runner().stage_times().iter()) {
            *cost += (time.as_secs_f32() * 1e3 - *cost) * share;
        }
        let total: f32 = self.costs.iter().sum();
        heading(ui, "Cost of a step");
        ui.label(format!("{} for {} bodies", duration(total), play.world().entity_count()));
        for (stage, cost) in Stage::ALL.iter().zip(self.costs) {
            meter(ui, stage.name(), cost / total, &duration(cost), theme::BLUE);
        }
    }
}

fn scene(ui: &mut Ui, testbed: &mut Testbed) {
    let current = testbed.play.scene().name();
    let title = RichText::new(&current).size(18.0);
    let menu = egui::ComboBox::from_id_salt("scene").selected_text(title).truncate();
    menu.width(ui.available_width()).show_ui(ui, |ui| {
        for name in Scene::built_in_names() {
            if ui.selectable_label(name == current, name).clicked() {
                testbed.open(name);
            }
        }
    });
    if !testbed.play.scene().about().is_empty() {
        ui.label(faint(testbed.play.scene().about()).small());
    }
}

fn toggle(ui: &mut Ui, is_on: &mut bool, name: &str, key: usize) {
    ui.horizontal(|ui| {
        ui.checkbox(is_on, name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(faint(key.to_string())));
    });
}

fn duration(milliseconds: f32) -> String {
    match milliseconds {
        ..0.01 => format!("{:.1} µs", milliseconds * 1e3),
        ..1.0 => format!("{:.0} µs", milliseconds * 1e3),
        _ => format!("{milliseconds:.1} ms"),
    }
}
