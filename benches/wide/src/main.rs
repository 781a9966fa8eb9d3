//! Times all that users call, at three sizes and on one thread, so that bad scaling stands out.
//! Each argument picks the cases whose names contain it. Each case checks that its work was done.

mod calls;
mod site;
mod state;
mod steps;
mod table;
mod timing;
mod untuned;

use std::process::ExitCode;

use aggro::Level;

use crate::site::Site;
use crate::table::{SIZES, Table};

fn main() -> ExitCode {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("the first pool");
    let mut town = common::town(1);
    town.hang_doors();
    let level = site::baked(Level::new(town.geometry));
    let towns = SIZES.map(|count| Site::in_town(&level, count));

    let mut table = Table::new(std::env::args().skip(1).collect());
    for &(name, per, measure) in [calls::CASES, state::CASES, steps::CASES].concat().iter() {
        table.row(name, per, &towns, measure);
    }
    untuned::add_rows(&mut table, &towns);
    if table.is_empty() {
        eprintln!("No case has such a name. Without arguments, all are run.");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
