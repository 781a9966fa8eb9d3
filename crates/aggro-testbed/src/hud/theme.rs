//! The look of the panels, and the few widgets that they share.

use aggro::draw::Colour;
use kiss3d::egui::{
    self, Align2, Color32, CornerRadius, FontId, Painter, Rect, RichText, Sense, Stroke, TextStyle,
    Ui, Vec2, vec2,
};

pub const INK: Color32 = Color32::from_rgb(0xe9, 0xee, 0xf6);
pub const FAINT: Color32 = Color32::from_rgb(0x9a, 0xa6, 0xba);
pub const NIGHT: Color32 = Color32::from_rgb(0x11, 0x15, 0x1d);
pub const WELL: Color32 = Color32::from_rgb(0x2b, 0x33, 0x44);
pub const BLUE: Color32 = Color32::from_rgb(0x56, 0xc2, 0xff);
pub const GREEN: Color32 = Color32::from_rgb(0x6f, 0xe0, 0x8a);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc2, 0x40);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x5d, 0x4d);
pub const VIOLET: Color32 = Color32::from_rgb(0xc9, 0x9b, 0xff);

/// Points between two panels, and between a panel's edge and its contents.
pub const GAP: f32 = 10.0;

pub fn install(egui: &egui::Context) {
    egui.set_theme(egui::Theme::Dark);
    egui.global_style_mut(|style| {
        let sizes = [(TextStyle::Body, 12.5), (TextStyle::Button, 12.5), (TextStyle::Small, 11.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(6.0, 3.0);
        style.spacing.interact_size.y = 16.0;
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.override_text_color = Some(INK);
        visuals.selection.bg_fill = Color32::from_rgb(0x24, 0x6a, 0x9c);
        visuals.slider_trailing_fill = true;
        (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (WELL, WELL);
    });
}

/// Darkens the picture toward its corners, which draws the eye to the player.
pub fn vignette(egui: &egui::Context) {
    const SIDES: u32 = 48;
    let (screen, mut mesh) = (egui.content_rect(), egui::Mesh::default());
    for side in 0..=SIDES {
        let way = Vec2::angled(std::f32::consts::TAU * side as f32 / SIDES as f32) * screen.size();
        mesh.colored_vertex(screen.center() + way * 0.3, Color32::TRANSPARENT);
        mesh.colored_vertex(screen.center() + way * 0.75, NIGHT.gamma_multiply(0.55));
    }
    (0..2 * SIDES).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    egui.layer_painter(egui::LayerId::background()).add(mesh);
}

pub fn colour(Colour { r, g, b, .. }: Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A panel that is `width` wide, with its `corner` at `place`. Returns where it is.
pub fn card(
    egui: &egui::Context,
    name: &str,
    (corner, place): (Align2, egui::Pos2),
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let frame =
        egui::Frame::new().fill(NIGHT.gamma_multiply(0.96)).corner_radius(8).inner_margin(GAP);
    let area = egui::Area::new(egui::Id::new(name)).pivot(corner).fixed_pos(place).fade_in(false);
    let shown = area.show(egui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width((width - 2.0 * GAP).max(1.0));
            contents(ui);
        })
    });
    shown.response.rect
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(text.to_uppercase()).size(10.0).extra_letter_spacing(1.0).color(BLUE));
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// A row with a name, a bar that is filled to `share`, and a value.
pub fn meter(ui: &mut Ui, name: &str, share: f32, value: &str, fill: Color32) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (painter, font) = (ui.painter(), FontId::proportional(11.5));
    let (names, rest) = row.split_left_right_at_fraction(0.37);
    let bar = Rect::from_x_y_ranges(rest.left()..=rest.right() - 0.3 * row.width(), rest.y_range());
    let clipped = painter.with_clip_rect(names.shrink2(vec2(0.0, -2.0)));
    clipped.text(row.left_center(), Align2::LEFT_CENTER, name, font.clone(), FAINT);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, value, font, INK);
    let bar = bar.shrink2(vec2(2.0, 4.5));
    fill_bar(painter, bar, 1.0, WELL);
    fill_bar(painter, bar, share, fill);
}

pub fn fill_bar(painter: &Painter, bar: Rect, share: f32, fill: Color32) {
    if share > 0.0 {
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share.min(1.0)), 2, fill);
    }
}

/// A key cap, and what the key does. It is one widget, so that a row never breaks between the two.
pub fn key_hint(ui: &mut Ui, key: &str, action: &str) {
    let text = |text: &str, colour| {
        ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(11.5), colour)
    };
    let (key, action, padding) = (text(key, INK), text(action, FAINT), vec2(5.0, 2.0));
    let cap = key.size() + 2.0 * padding;
    let (rect, _) = ui.allocate_exact_size(cap + Vec2::X * (action.size().x + 9.0), Sense::hover());
    let (painter, edge) = (ui.painter(), Stroke::new(1.0, FAINT.gamma_multiply(0.35)));
    let cap_rect = Rect::from_min_size(rect.min, cap);
    painter.rect(cap_rect, CornerRadius::same(4), WELL, edge, egui::StrokeKind::Inside);
    painter.galley(rect.min + padding, key, INK);
    painter.galley(rect.min + vec2(cap.x + 4.0, padding.y), action, FAINT);
}
