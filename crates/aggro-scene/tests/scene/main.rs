//! Level files, scene files and the runner.

mod bake_corpus;
mod by_hand;
mod designer;
mod exports;
mod hunt_corpus;
mod level_corpus;
mod levels;
mod links;
mod paths_corpus;
mod refusals;
mod runner;
mod stories;
