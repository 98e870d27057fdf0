//! The letters of each solution, or `null` for none.

use cryptarith::record::{self, Letters};
use cryptarith::{Puzzle, Solution, Verdict};

use super::{Renderer, Subject};
use crate::cli::ending::Ending;

pub struct Map;

impl Renderer for Map {
    fn solution(&self, out: &mut String, _: &Subject, solution: &Solution, _: bool) {
        out.extend([&record::json(&Letters::from(solution)), "\n"]);
    }

    fn close(&self, out: &mut String, _: &Subject, _: &Puzzle, ending: &Ending) {
        if ending.facts.verdict == Some(Verdict::None) {
            *out += "null\n";
        }
    }
}
