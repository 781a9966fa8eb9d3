//! Area of interest against kiddo and flat_spatial: positions in, update, events out.

use std::time::Instant;

use aggro_interest::InterestEvent;
use common::Row;
use interest::methods::{self, Method};
use interest::plane::{Frame, Plane};
use interest::textbook;

/// The methods take turns. Times are means over all rounds, so that the ticks in which aggro sorts
/// its index again count in proportion.
const ROUNDS: usize = 5;
const WARM_UP_TICKS: usize = 3;
/// A rival of aggro drops out once it has been timed for this long.
const RIVAL_SECONDS: f64 = 2.5;

fn main() {
    common::run(&[
        ("interest", || measure(Plane::new(100_000, 0, false), 10)),
        ("interest-mixed", || measure(Plane::new(100_000, 0, true), 10)),
        ("interest-hot", || measure(Plane::new(10_000, 2_000, false), 30)),
    ]);
}

struct Rival {
    name: String,
    method: Method,
    untimed_ticks: usize,
    most_seconds: f64,
    ticks: usize,
    seconds: f64,
}

impl Rival {
    fn new((name, method): (&str, Method)) -> Self {
        let (untimed_ticks, most_seconds) = (WARM_UP_TICKS, RIVAL_SECONDS);
        Self { name: name.to_owned(), method, untimed_ticks, most_seconds, ticks: 0, seconds: 0.0 }
    }

    /// One tick of brute force takes seconds.
    fn textbook((name, method): (&str, Method)) -> Self {
        Self { untimed_ticks: 1, ..Self::new((&common::textbook(name), method)) }
    }

    /// Returns the sorted events of each frame that it had time for.
    fn play<'a>(&mut self, frames: &[Frame], events: &'a mut [Events]) -> &'a [Events] {
        let before = self.ticks;
        for (frame, events) in frames.iter().zip(&mut *events) {
            if self.seconds > self.most_seconds {
                break;
            }
            events.clear();
            let start = Instant::now();
            (self.method)(frame, events);
            self.ticks += 1;
            if self.ticks > self.untimed_ticks {
                self.seconds += start.elapsed().as_secs_f64();
            }
        }
        let played = &mut events[..self.ticks - before];
        played.iter_mut().for_each(|tick| tick.sort_unstable());
        played
    }

    fn milliseconds_a_tick(&self) -> f64 {
        self.seconds * 1e3 / (self.ticks - self.untimed_ticks) as f64
    }
}

type Events = Vec<InterestEvent>;

fn measure(mut plane: Plane, ticks_per_round: usize) -> Row {
    let first = plane.frame.clone();
    let mut aggro =
        Rival { most_seconds: f64::INFINITY, ..Rival::new(("aggro", methods::aggro())) };
    let mut rivals: Vec<_> = methods::peers(&first).into_iter().map(Rival::new).collect();
    if !plane.is_mixed {
        rivals.push(Rival::new(("kiddo 6.3, tree join", methods::kiddo_join(&first))));
    }
    rivals.extend(textbook::methods(&first).map(Rival::textbook));
    let mut events = vec![Vec::new(); ticks_per_round];
    // Returns the number of events, which all methods must agree on one by one.
    let mut play = |frames: &[Frame]| {
        let expected = aggro.play(frames, &mut events).to_vec();
        for rival in &mut rivals {
            let agrees = expected.starts_with(rival.play(frames, &mut events));
            assert!(agrees, "{} disagrees", rival.name);
        }
        expected.iter().map(Vec::len).sum::<usize>()
    };
    let warm_up: [_; WARM_UP_TICKS] = [first, plane.advance(), plane.advance()];
    play(&warm_up);
    let round = |_| play(&(0..ticks_per_round).map(|_| plane.advance()).collect::<Vec<_>>());
    let total: usize = (0..ROUNDS).map(round).sum();
    Row {
        unit: "ms",
        ours: aggro.milliseconds_a_tick(),
        peers: rivals
            .iter()
            .map(|rival| (rival.name.clone(), rival.milliseconds_a_tick()))
            .collect(),
        note: format!("{} events a tick, equal for all", total / (ROUNDS * ticks_per_round)),
    }
}
