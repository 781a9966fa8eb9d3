//! The state of the window, and what each key and click does to it.

use aggro::draw::Layers;
use aggro::{Aabb, Entity};
use glam::{Vec2, Vec3};
use kiss3d::event::{Action, Key, MouseButton, WindowEvent};

use crate::actors::{Actor, Actors};
use crate::controls::Controls;
use crate::{Camera, Mode, Play};

/// The layers that can be toggled, each with its key and its name.
pub(crate) const LAYERS: [(Key, Layers, &str); 7] = [
    (Key::Key1, Layers::CONES, "View cones"),
    (Key::Key2, Layers::RAYS, "Sight rays"),
    (Key::Key3, Layers::PATHS, "Paths"),
    (Key::Key4, Layers::RANGES, "Aggro and leash"),
    (Key::Key5, Layers::NAVMESH, "Navmesh"),
    (Key::Key6, Layers::INTEREST, "Area of interest"),
    (Key::Key7, Layers::GRID, "Interest grid"),
];

/// After a longer frame, play slows down rather than falling ever further behind.
const LONGEST_FRAME: f32 = 0.5;
/// With more cones than these, they would hide the level.
const FEW_CONES: usize = 6;

/// A scene in play, as one person sees and steers it.
pub struct Testbed {
    /// The scene and its time.
    pub play: Play,
    /// The point of view.
    pub camera: Camera,
    /// The body that is inspected.
    pub selected: Option<Entity>,
    /// What is drawn for all bodies. The inspected one has all its layers.
    pub layers: Layers,
    /// Whether to show, dimmed, the enemies that the player's side does not see.
    pub shows_hidden: bool,
    /// Whether the panels are shown.
    pub has_panels: bool,
    controls: Controls,
    cursor: Option<Vec2>,
    actors: Actors,
    hero: Option<Entity>,
    bounds: Option<Aabb>,
    /// Whether the camera has been put in place since the start.
    has_focus: bool,
}

impl Testbed {
    /// Chooses a distance and layers that suit the scene.
    pub fn new(play: Play) -> Self {
        let world = play.world();
        let kind_of = |who| world.kind_def(world.status(who).ok()?.kind).ok();
        let hero = find_hero(&play);
        let kind = hero.and_then(kind_of);

        let interest =
            kind.and_then(|kind| kind.interest.as_ref()).map_or(0.0, |it| it.range * 3.3);
        let distance = interest.clamp(32.0, 150.0);
        let seers = world.entities().filter_map(kind_of).filter(|kind| kind.sight.is_some());
        let mut layers = Layers::AREAS | Layers::INTEREST;
        layers.set(Layers::CONES, seers.count() <= FEW_CONES);
        let first = world.entities().next().and_then(|who| world.position(who).ok());
        Self {
            camera: Camera { focus: first.unwrap_or_default(), distance, screen: Vec2::ONE },
            bounds: world.level().geometry().bounds(),
            play,
            selected: None,
            layers,
            shows_hidden: false,
            has_panels: true,
            controls: Controls::default(),
            cursor: None,
            actors: Actors::default(),
            hero,
            has_focus: false,
        }
    }

    /// The bodies that are drawn, as of the last [`Self::update`], nearest to the hero first.
    pub fn actors(&self) -> &[Actor] {
        self.actors.all()
    }

    /// The body whose side is shown: the player, or in a replay the first that the host moves.
    pub(crate) fn hero(&self) -> Option<Entity> {
        self.hero.filter(|&hero| self.play.world().contains(hero))
    }

    /// Where the cursor is on the screen.
    pub(crate) fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// Takes in a key, a click, the wheel, or the cursor's place in points.
    pub fn handle(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::Key(key, Action::Press, _) => self.press(key),
            WindowEvent::Key(key, Action::Release, _) => self.controls.release(key),
            WindowEvent::CursorPos(x, y, _) => self.cursor = Some(Vec2::new(x as f32, y as f32)),
            WindowEvent::Scroll(_, y, _) => self.camera.zoom((y as f32 / 10.0).clamp(-3.0, 3.0)),
            WindowEvent::MouseButton(MouseButton::Button1, action, _) => {
                self.controls.set_button(action == Action::Press && !self.play.is_paused);
                if action == Action::Press {
                    self.selected = self.body_at_cursor().or(self.selected);
                }
            }
            WindowEvent::MouseButton(MouseButton::Button2, Action::Press, _) => {
                self.selected = self.body_at_cursor();
            }
            _ => {}
        }
    }

    /// Lets `seconds` pass on a screen of this size, in points.
    pub fn update(&mut self, seconds: f32, screen: Vec2) {
        let seconds = seconds.min(LONGEST_FRAME);
        self.camera.screen = screen.max(Vec2::ONE);
        let aim = self.aim();
        self.play.pass(seconds, || self.controls.take(aim));
        self.hero = self.hero().or_else(|| find_hero(&self.play));
        self.follow(seconds);
        self.actors.update(&self.play, &self.camera, self.hero(), self.shows_hidden);
    }

    /// Begins the scene again.
    pub fn restart(&mut self, mode: Mode) {
        self.play.restart(mode);
        self.hero = None;
        self.bounds = self.play.world().level().geometry().bounds();
        (self.controls.is_crouching, self.has_focus, self.selected) = (false, false, None);
        self.controls.forget_taps();
    }

    /// Goes on to a built-in scene.
    pub(crate) fn open(&mut self, name: &str) {
        match Play::open(name, Mode::ByHand) {
            Ok(play) => *self = Self { cursor: self.cursor, ..Self::new(play) },
            Err(error) => self.play.report(&error),
        }
    }

    pub(crate) fn toggle_pause(&mut self) {
        self.play.is_paused ^= true;
        self.controls.forget_taps();
    }

    /// Pauses one tick on: through the known future, and then into a new one.
    pub(crate) fn step(&mut self) {
        if self.play.tick() == self.play.reach().1 {
            let input = self.controls.take(self.aim());
            self.play.step(input);
            self.play.is_paused = true;
        } else {
            self.scrub(1);
        }
    }

    pub(crate) fn scrub(&mut self, ticks: i64) {
        self.play.seek(self.play.tick().saturating_add_signed(ticks));
    }

    pub(crate) fn change_speed(&mut self, factor: f32) {
        self.play.speed = (self.play.speed * factor).clamp(0.125, 8.0);
    }

    fn press(&mut self, key: Key) {
        let (is_new, second) = (self.controls.press(key), i64::from(self.play.world().tick_rate()));
        match key {
            Key::Period => self.step(),
            Key::Comma => self.scrub(-1),
            Key::Left => self.scrub(-second),
            Key::Right => self.scrub(second),
            _ if !is_new => {}
            Key::Space => self.toggle_pause(),
            Key::Up => self.change_speed(2.0),
            Key::Down => self.change_speed(0.5),
            Key::R => self.restart(Mode::ByHand),
            Key::V => self.restart(Mode::Watch),
            Key::H => self.has_panels ^= true,
            Key::Key8 => self.shows_hidden ^= true,
            Key::Escape => self.selected = None,
            _ => LAYERS.iter().filter(|it| it.0 == key).for_each(|it| self.layers.toggle(it.1)),
        }
    }

    /// The body under the cursor, or else the point on the hero's own level.
    fn aim(&self) -> Option<Vec3> {
        let world = self.play.world();
        let ground = self.camera.to_world(self.cursor?, world.position(self.hero()?).ok()?.y);
        let is_other = |&who: &Entity| Some(who) != self.hero();
        let body = self.body_at_cursor().filter(is_other).and_then(|who| world.status(who).ok());
        Some(body.filter(|body| !body.dead).map_or(ground, |body| body.position))
    }

    fn body_at_cursor(&self) -> Option<Entity> {
        self.actors.at(self.cursor?, &self.camera)
    }

    /// Follows the player. Without one it follows the inspected body, or the keys move it.
    fn follow(&mut self, seconds: f32) {
        let player = self.play.runner().player();
        let way = self.controls.way() * self.camera.distance * seconds;
        if player.is_none() && way != Vec2::ZERO {
            self.camera.focus += Vec3::new(way.x, 0.0, way.y);
            return;
        }
        let followed = player.or(self.selected).or(self.hero());
        if let Some(at) = followed.and_then(|who| self.play.world().position(who).ok()) {
            let share = if self.has_focus { 1.0 - (-5.0 * seconds).exp() } else { 1.0 };
            self.camera.focus = self.camera.focus.lerp(self.camera.framing(at, self.bounds), share);
        }
        self.has_focus = true;
    }
}

fn find_hero(play: &Play) -> Option<Entity> {
    let is_hosted = |&who: &Entity| play.world().status(who).is_ok_and(|it| it.state.is_none());
    play.runner().player().or_else(|| play.world().entities().find(is_hosted))
}
