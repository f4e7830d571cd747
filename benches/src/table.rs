//! Results, and their form as text.

use std::fmt;
use std::time::Duration;

/// Measurements that are compared with each other.
pub struct Table {
    pub title: String,
    pub unit: &'static str,
    /// What each row's two figures are.
    pub columns: [&'static str; 2],
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    pub usual: f64,
    pub high: f64,
}

impl Table {
    /// The median and 99th percentile of each list of times.
    pub fn of_times(title: &str, rows: impl IntoIterator<Item = (String, Vec<Duration>)>) -> Self {
        let rows = rows.into_iter().map(|(label, mut times)| {
            times.sort();
            let at = |percent| times[usize::div_ceil(times.len() * percent, 100) - 1];
            Row { label, usual: at(50).as_secs_f64() * 1e6, high: at(99).as_secs_f64() * 1e6 }
        });
        Self { title: title.into(), unit: "µs", columns: ["median", "p99"], rows: rows.collect() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, [usual, high]) = (format!("{} ({})", self.title, self.unit), self.columns);
        writeln!(f, "{heading:<48}{usual:>10}{high:>10}{:>10}", "to first")?;
        for Row { label, usual, high } in &self.rows {
            let ratio = usual / self.rows[0].usual;
            writeln!(f, "  {label:<46}{usual:>10.1}{high:>10.1}{ratio:>10.2}")?;
        }
        Ok(())
    }
}
