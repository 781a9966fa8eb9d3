//! `[[level.link]]`.

use aggro::{Event, Vec3};
use aggro_scene::{Runner, Scene, SceneError};

/// The hero's walk leads round a wall that a link leads over.
const YARD: &str = r#"
[kind.hero]
health = 1000
[kind.zombie.brain]
[kind.zombie.attack]
[[spawn]]
name = "hero"
kind = "hero"
at = [0, 0, -2]
[[spawn]]
kind = "zombie"
at = [0, 0, -12]
[[script]]
time = 0
who = "hero"
walk_to = [0, 0, 3]
[[script]]
time = 6
who = "hero"
hit = { target = "zombie", damage = 1 }
[level]
floor = [40, 40]
box = [{ center = [0, 1.5, 0], size = [12, 3, 0.4] }]
"#;

fn yard(link: &str) -> Result<Runner, SceneError> {
    Runner::new(Scene::parse(&format!("{YARD}[[level.link]]\n{link}"), "yard.toml")?)
}

#[test]
fn monsters_take_a_link_and_scripted_walks_do_not() {
    let mut runner =
        yard("name = 'vault'\nfrom = [0, 0, -1]\nto = [0, 0, 1]\nseconds = 0.5").unwrap();
    let (hero, mut widest, mut crossings) = (runner.bodies()[0], 0.0_f32, Vec::new());
    while !runner.is_finished() {
        runner.step().unwrap();
        widest = widest.max(runner.world().position(hero).unwrap().x.abs());
        for &event in runner.world().events() {
            if let Event::LinkBegan { name, to, seconds, .. } = event {
                crossings.push((runner.world().name_text(name).to_owned(), to, seconds));
            }
        }
    }
    assert_eq!(crossings, [("vault".to_owned(), Vec3::Z, 0.5)]);
    assert!(widest > 6.0);
}

#[test]
fn a_bad_link_is_refused_with_its_line() {
    let header = YARD.lines().count() + 1;
    for (link, line, cause) in [
        ("from = [0, 0, -1]\nto = [0, 9, 1]", 0, "link `link 1`: there is no walkable ground"),
        ("name = 'a'\nfrom = [0, 0, 1]\nto = [0, 0, 2]\nseconds = 0", 0, "link `a`: `seconds`"),
        ("from = [0, 0, -1]", 0, "missing key `to`"),
        ("from = [0, 0, -1]\ntwoway = true", 2, "two_way"),
    ] {
        let message = yard(link).err().unwrap().to_string();
        let place = format!("yard.toml:{}: ", header + line);
        assert!(message.starts_with(&place) && message.contains(cause), "{message}");
    }
}
