//! A player walks past two monsters, and the server learns what to send.

use aggro_interest::{Change, Interest, InterestError, Vec3, Watch};

fn main() -> Result<(), InterestError> {
    let names = ["player", "wolf", "bear"];
    let (player, layer) = (0, 0);
    let mut interest = Interest::new();
    interest.insert(player, Vec3::ZERO, layer, Some(Watch { range: 30.0, leave_range: 35.0 }))?;
    interest.insert(1, Vec3::new(50.0, 0.0, 10.0), layer, None)?;
    interest.insert(2, Vec3::new(100.0, 0.0, -20.0), layer, None)?;

    for x in 0..150 {
        interest.set_position(player, Vec3::X * x as f32)?;
        interest.update();
        for event in interest.events() {
            let order = match event.change {
                Change::Enter => "show",
                Change::Leave => "forget",
            };
            println!("at {x} m: {order} the {}", names[event.subject as usize]);
        }
    }
    Ok(())
}
