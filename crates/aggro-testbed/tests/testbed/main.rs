//! From keys and clicks to what happens and what is shown. Tests step frames, and never wait.

mod frames;
mod inspect;
mod play;
mod program;
mod seat;
mod time;
