use clap::Args;
use serde_json::{Value, json};

use super::output::{Output, grid_lines};
use crate::cli::{Failure, values};
use crate::lab::dice::Summary;
use crate::lab::hit_points::{Character, HitPoints};
use crate::report::lab::hit_points;

#[derive(Args)]
pub(super) struct Hp {
    /// The hit die's sides: 8 or d8
    #[arg(long, value_name = "SIDES", value_parser = sides, allow_negative_numbers = true)]
    die: u64,
    /// The character's level
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    level: u64,
    /// The Constitution modifier
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    con: i64,
}

fn sides(text: &str) -> Result<u64, String> {
    values::count(text.strip_prefix(['d', 'D']).unwrap_or(text))
}

impl Hp {
    pub(super) fn run(self, output: &Output) -> Result<(), Failure> {
        let character = Character { sides: self.die, level: self.level, constitution: self.con };
        let methods = character.hit_points().map_err(Failure::bad_input)?;
        let document: Value = methods.iter().map(|hit_points| (hit_points.method.key(), figures(hit_points))).collect();
        output.print(&document, || hit_points::table(&methods), || grid_lines(&hit_points::grid(&methods)))
    }
}

fn figures(hit_points: &HitPoints) -> Value {
    let Summary { mean, sd, min, q1, median, q3, max, .. } = hit_points.summary;
    json!({
        "mean": mean, "sd": sd, "min": min, "q1": q1, "median": median, "q3": q3, "max": max,
        "beats_average": hit_points.beats_average,
    })
}
