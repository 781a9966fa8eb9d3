//! The world as a host sees it. Each test is named for the behaviour that it holds.

mod arena;
mod bad_input;
mod blows;
mod chaos;
mod chase;
mod determinism;
mod drawing;
mod host;
mod host_moves;
mod links;
mod mirror;
mod model;
mod random;
mod reactions;
mod reload;
mod replay;
mod rollback;
mod saves;
mod scenery;
mod senses;
mod skills;
mod states;
mod stealth;
mod stored;
mod threat;
