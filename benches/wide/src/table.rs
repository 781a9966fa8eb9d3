//! The table: a row for each case, and a column for each number of entities.

use crate::site::Site;

pub const SIZES: [usize; 3] = [10, 1000, 100_000];

/// A name, what the time is divided by, and how to measure it.
pub type Case = (&'static str, &'static str, fn(&Site) -> Figure);

pub struct Figure {
    pub seconds: f64,
    pub note: String,
}

impl Figure {
    /// The time for each of `count`.
    pub fn each(seconds: f64, count: usize) -> Self {
        Self { seconds: seconds / count as f64, note: String::new() }
    }
}

pub struct Table {
    filters: Vec<String>,
    rows: usize,
}

impl Table {
    pub fn new(filters: Vec<String>) -> Self {
        Self { filters, rows: 0 }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Measures at each site, and prints the row with the note of the last.
    pub fn row(
        &mut self,
        name: &str,
        per: &str,
        sites: &[Site],
        measure: impl Fn(&Site) -> Figure,
    ) {
        if !self.wants(name) {
            return;
        }
        if self.is_empty() {
            print_line("case", "time per", SIZES.map(|size| size.to_string()), "at the largest");
        }
        self.rows += 1;
        let mut note = String::new();
        let cells = SIZES.map(|size| {
            let figure = measure(sites.iter().find(|site| site.count() == size)?);
            note = figure.note;
            Some(duration(figure.seconds))
        });
        print_line(name, per, cells.map(Option::unwrap_or_default), &note);
    }
}

fn print_line(name: &str, per: &str, [small, medium, large]: [String; 3], note: &str) {
    let line = format!("{name:<28}{per:<12}{small:>9}{medium:>9}{large:>9}  {note}");
    println!("{}", line.trim_end());
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    format!("{value:.decimals$} {unit}", decimals = usize::from(value < 10.0))
}
