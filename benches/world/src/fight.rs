//! The big fight of [`common::fight`].

use aggro::Event;
use common::Row;

pub fn measure() -> Row {
    let (mut world, mut players) = common::fight();
    crate::measure(
        &mut world,
        |world| players.walk(world),
        &[
            ("sightings", |event| matches!(event, Event::Seen { .. })),
            ("blows", |event| matches!(event, Event::Hit { .. })),
        ],
    )
}
