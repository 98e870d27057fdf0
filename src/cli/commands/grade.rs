//! `cryptarith grade`

use clap::Args;
use cryptarith::Puzzle;
use cryptarith::explain::Rating;

use crate::cli::Status;
use crate::cli::failure::Failure;
use crate::cli::lesson::{Lesson, Lessons};
use crate::cli::render::Finding;

/// Say how hard a puzzle is: easy, medium, hard or expert
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith grade \"SEND + MORE = MONEY\"
  cryptarith grade -f puzzles.txt --format json")]
pub struct Grade {
    #[command(flatten)]
    lessons: Lessons,
}

impl Grade {
    pub fn run(&self) -> Result<Status, Failure> {
        self.lessons.run(Puzzle::grade)
    }
}

impl Lesson for Rating {
    fn findings(&self) -> Vec<Finding> {
        vec![Finding::passed("grade", format!("{}, difficulty {}", self.grade, self.difficulty))]
    }
}
