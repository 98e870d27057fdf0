//! The answers that the Solve part shows.

use std::ops::ControlFlow;
use std::time::Duration;

use cryptarith::find::WordList;
use cryptarith::request::{Form, Repair, Reply, Task};
use cryptarith::sheet::Figure;
use cryptarith::{
    Error, ErrorKind, KeyOrder, Options, Purpose, Puzzle, Slip, Solution, Verdict, fields,
};
use serde::Serialize;

use crate::fault::{Fault, Result};
use crate::naming::worded;
use crate::{Listener, options};

const GLANCE: Duration = Duration::from_millis(300);

/// What is told before the solving starts, which may take long.
#[derive(Serialize)]
#[serde(tag = "is", rename_all = "lowercase")]
enum News {
    Marked { spans: Vec<Span> },
    Read { puzzle: String, figure: Figure, notes: Vec<String> },
}

/// It counts in UTF-16, as JavaScript does.
#[derive(Serialize)]
struct Span {
    start: usize,
    end: usize,
    role: Purpose,
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(skip)]
    is_whole: bool,
    verdict: Verdict,
    ideal: Option<bool>,
    /// A plain cause of having no solution.
    reason: Option<String>,
    notes: Vec<String>,
    /// The answer to the puzzle's question.
    sentences: Vec<String>,
    solution: Option<Shown>,
}

#[derive(Serialize)]
struct Shown {
    figure: Figure,
    /// In order, which the keys of a JSON object are not.
    letters: Vec<(String, u8)>,
    numbers: String,
    /// Each order, with the key in it.
    keys: Vec<(String, String)>,
    unused: Vec<u8>,
}

#[derive(Serialize)]
pub struct Clues {
    /// As they are typed under “Givens”.
    givens: String,
    fewest: bool,
    /// Where blanks must be filled in too: how many, and the puzzle with them filled.
    filled: Option<(usize, String)>,
}

impl From<&Solution> for Shown {
    fn from(solution: &Solution) -> Shown {
        let stated = solution.puzzle().rules().key_order.clone();
        let orders = stated.map_or(KeyOrder::usual().into(), |order| vec![order]);
        let key = |order: &KeyOrder| Some((order.to_string(), solution.key_in(order)?));
        Shown {
            figure: solution.figure(),
            letters: solution.letters().map(|(one, digit)| (one.to_string(), digit)).collect(),
            numbers: solution.numbers(),
            keys: orders.iter().filter_map(key).collect(),
            unused: solution.unused_digits(),
        }
    }
}

/// Solves by the search alone, which answers most puzzles at once. `None` if it needs longer.
pub fn glance(form: &Form, listener: &Listener) -> Result<Option<Solved>> {
    let mut options = Options::search_only();
    options.timeout = Some(GLANCE);
    match solve(form, options, listener) {
        Ok(solved) => Ok(Some(solved).filter(|solved| solved.is_whole)),
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage) => {
            Err(error.into())
        }
        Err(_) => Ok(None),
    }
}

pub fn solve(form: &Form, mut options: Options, listener: &Listener) -> Result<Solved, Error> {
    listener.tell(&News::Marked { spans: spans(form) });
    let puzzle = &form.puzzle(&mut options)?;
    let notes = puzzle.notes().iter().map(worded).collect();
    listener.tell(&News::Read { puzzle: puzzle.to_string(), figure: puzzle.figure(), notes });
    // Not by a `Task`, which would link all the other tasks into the first download.
    let reply = Reply::new(puzzle, puzzle.solve(&options)?);
    let conclusion = reply.conclusion(worded);
    Ok(Solved {
        is_whole: reply.outcome.verdict != Verdict::Unknown && !reply.leaves_question_open(),
        verdict: reply.outcome.verdict,
        ideal: conclusion.ideal,
        reason: conclusion.reason,
        notes: conclusion.notes,
        sentences: reply.answer_in_words(),
        solution: reply.outcome.solutions.first().map(Shown::from),
    })
}

fn spans(form: &Form) -> Vec<Span> {
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += form.text().get(bytes..to).map_or(0, |passed| passed.encode_utf16().count());
        bytes = bytes.max(to);
        units
    };
    let spans = form.spans().into_iter();
    spans
        .map(|(range, role)| Span { start: advance(range.start), end: advance(range.end), role })
        .collect()
}

pub fn slips(puzzle: &Puzzle) -> Vec<Slip> {
    let everyday = WordList::everyday();
    puzzle.slips(&options(), &|word| everyday.words().binary_search(&word.to_uppercase()).is_ok())
}

/// Tells up to `limit` solutions, and returns whether there are more.
pub fn list(puzzle: &Puzzle, limit: usize, listener: &Listener) -> Result<bool> {
    let mut found = 0;
    Task::List { limit: usize::MAX }.run(puzzle, &mut options(), &mut |solution| {
        found += 1;
        if found > limit {
            return ControlFlow::Break(());
        }
        listener.tell(solution);
        ControlFlow::Continue(())
    })?;
    Ok(found > limit)
}

/// In digits, since a number of JavaScript's cannot hold every count.
pub fn count(puzzle: &Puzzle) -> Result<Option<String>> {
    Ok(puzzle.count(&options())?.count.map(|count| count.to_string()))
}

pub fn clues(puzzle: &Puzzle) -> Result<Option<Clues>> {
    let (clues, filled) = match Repair::find(puzzle, &mut options())? {
        Repair::Clues(clues) => (clues, None),
        Repair::Boxes(boxes) => (boxes.clues, Some((boxes.shown.len(), boxes.puzzle))),
        Repair::Impossible => return Ok(None),
        Repair::NotFound => return Err(Fault::plain("there are too many solutions to compare")),
    };
    let value = serde_json::json!(clues)["givens"].take();
    let givens = fields::named("givens").map(|field| field.typed(&value)).unwrap_or_default();
    Ok(Some(Clues { givens, fewest: clues.fewest, filled }))
}

pub fn cnf(puzzle: &Puzzle) -> Result<String> {
    let mut bytes = Vec::new();
    puzzle.encode(&options())?.write(&mut bytes).map_err(Fault::plain)?;
    String::from_utf8(bytes).map_err(Fault::plain)
}
