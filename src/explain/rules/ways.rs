//! A short list of all the ways to satisfy a fact, which a step shows in full.

use itertools::Itertools;

use super::Finding;
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::wording::{Text, joined};

/// A reader who checks a list makes at most so many tries. Past it, a step would hide a search.
pub(super) const MOST_TRIES: usize = 24;
const MOST_WAYS: usize = 10;
const MOST_ENTRIES: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::explain) struct Ways {
    /// The open variables. If there are none, the one empty way says that the fact holds.
    pub vars: Vec<Var>,
    /// The values of the variables in each way, one way after another.
    entries: Vec<i64>,
    count: usize,
}

impl Ways {
    pub fn new(vars: Vec<Var>) -> Ways {
        Ways { vars, entries: Vec::new(), count: 0 }
    }

    /// The values that are left for one variable.
    pub fn of_var(board: &Board, var: Var) -> Ways {
        let entries = board.left(var).iter().collect_vec();
        Ways { vars: vec![var], count: entries.len(), entries }
    }

    pub fn has_room_for(count: usize) -> bool {
        count <= MOST_WAYS
    }

    /// False if the list has grown too long to show.
    pub fn push(&mut self, values: impl IntoIterator<Item = i64>) -> bool {
        self.entries.extend(values);
        self.count += 1;
        self.count <= MOST_WAYS && self.entries.len() <= MOST_ENTRIES
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i64]> + Clone {
        let width = self.vars.len();
        (0..self.count).map(move |index| &self.entries[index * width..][..width])
    }

    pub fn value(&self, row: &[i64], var: Var) -> Option<i64> {
        Some(row[self.vars.iter().position(|&own| own == var)?])
    }

    pub fn assumption(&self, row: &[i64]) -> Vec<Narrowing> {
        self.vars.iter().zip(row).map(|(&var, &value)| Narrowing::to(var, value)).collect()
    }

    pub fn without(&self, is_dropped: impl Fn(&[i64]) -> bool) -> Ways {
        let mut kept = Ways::new(self.vars.clone());
        for row in self.rows().filter(|row| !is_dropped(row)) {
            kept.push(row.iter().copied());
        }
        kept
    }

    /// Each variable keeps the values that it has in some way.
    pub fn finding(&self, board: &Board) -> Option<Finding> {
        if self.count == 0 {
            return Some(Finding::Contradiction);
        }
        let kept = self.vars.iter().enumerate().map(|(index, &var)| Narrowing {
            var,
            values: self.rows().map(|row| row[index]).collect(),
        });
        Finding::of(board, kept)
    }

    /// Lists the ways, as `filled` writes them if there is room, and else as bare digits.
    pub(super) fn tell(&self, board: &Board, text: &mut Text, filled: impl Fn(&[i64]) -> String) {
        let bracketed = |list: String| if self.vars.len() > 1 { format!("({list})") } else { list };
        let names = bracketed(self.vars.iter().map(|&var| board.name(var)).join(", "));
        let bare = self.rows().sorted().map(|row| bracketed(row.iter().join(", ")));
        let lead = match self.count {
            1 => "Only one way fits".into(),
            count => format!("Only {count} ways fit"),
        };
        let long = format!("{lead}: {}.", self.rows().sorted().map(filled).join("; "));
        let short = format!("Only {names} = {} fits.", joined(bare, "or"));
        // The conclusion names the digits of a single way.
        text.say_or(long, if self.count == 1 { format!("{lead}.") } else { short });
    }
}
