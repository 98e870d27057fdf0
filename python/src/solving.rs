//! Solving, counting, listing and checking.

use std::ops::ControlFlow;

use cryptarith::find::is_everyday;
use cryptarith::request::{Repair, Reply, Task};
use cryptarith::{Answer, Error, Letter, Options, Puzzle, Solution};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::errors::{stopped, worded};
use crate::keywords::{Keywords, each, text};
use crate::puzzle::{PuzzleHandle, work_on};
use crate::stream::{Item, Stream};
use crate::{settings, worker};

/// Letters with their digits, which become a dict.
pub struct Letters(Vec<(Letter, u8)>);

impl<'py> IntoPyObject<'py> for Letters {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.0.into_iter().map(|(letter, digit)| (letter.to_string(), digit)).into_py_dict(py)
    }
}

/// A list that becomes a tuple.
pub struct Tuple<T>(pub Vec<T>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

/// Expressions with their values, which become a dict.
pub struct Values<T>(Vec<(String, T)>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Values<T> {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.0.into_py_dict(py)
    }
}

#[pyclass(frozen, module = "cryptarith._native")]
pub struct SolutionHandle(Solution);

#[pymethods]
impl SolutionHandle {
    fn html(&self, py: Python) -> PyResult<String> {
        let solution = self.0.clone();
        worker::call(py, Options::default(), move |_| Ok(solution.figure().html()))
    }
}

#[derive(IntoPyObject)]
pub struct SolutionFields {
    letters: Letters,
    numbers: String,
    layout: String,
    key: Option<String>,
    values: Values<Option<String>>,
    unused_digits: Tuple<u8>,
    _handle: SolutionHandle,
}

impl From<Solution> for SolutionFields {
    fn from(solution: Solution) -> Self {
        let values = solution.values().into_iter().map(|(text, value)| (text.into(), value));
        SolutionFields {
            letters: Letters(solution.letters().collect()),
            numbers: solution.numbers(),
            layout: solution.layout(),
            key: solution.key(),
            values: Values(values.collect()),
            unused_digits: Tuple(solution.unused_digits()),
            _handle: SolutionHandle(solution),
        }
    }
}

#[derive(IntoPyObject)]
pub struct OutcomeFields {
    puzzle: PuzzleHandle,
    verdict: String,
    solutions: Vec<SolutionFields>,
    count: Option<u64>,
    ideal: Option<bool>,
    optimum: Option<String>,
    answer: Option<String>,
    answers: Values<Tuple<String>>,
    reason: Option<String>,
    notes: Tuple<String>,
}

/// The fields `answer` and `answers`.
pub fn answer_fields(answer: Option<Answer>) -> (Option<String>, Values<Tuple<String>>) {
    let Answer { number, values, .. } = answer.unwrap_or_default();
    (number, Values(values.into_iter().map(|(name, values)| (name, Tuple(values))).collect()))
}

impl OutcomeFields {
    fn new(handle: PuzzleHandle, reply: Reply) -> Self {
        let conclusion = reply.conclusion(worded);
        let (answer, answers) = answer_fields(conclusion.answer);
        OutcomeFields {
            notes: Tuple([handle.notes(), conclusion.notes].concat()),
            puzzle: handle,
            verdict: reply.outcome.verdict.to_string(),
            count: conclusion.count,
            ideal: conclusion.ideal,
            optimum: conclusion.optimum,
            answer,
            answers,
            reason: conclusion.reason,
            solutions: reply.outcome.solutions.into_iter().map(Into::into).collect(),
        }
    }
}

fn run(task: Task, handle: &PuzzleHandle, options: &mut Options) -> Result<Reply, Error> {
    task.run(&handle.puzzle, options, &mut |_| ControlFlow::Continue(()))
}

/// The first solution's letters, and the notes.
#[pyfunction]
pub fn solve_words(
    words: &Bound<PyAny>,
    result: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
) -> PyResult<(Option<Letters>, Vec<String>)> {
    let py = words.py();
    let words = each(words, text).map_err(|misfit| misfit.of("words"))?;
    let result = text(result).map_err(|misfit| misfit.of("result"))?;
    let mut keywords = Keywords::new(keywords)?;
    let rules = settings::rules(&mut keywords)?;
    let options = settings::solving_options(&mut keywords)?;
    keywords.finish()?;
    worker::call(py, options, move |options| {
        let puzzle = Puzzle::sum(&words, &result, &rules)?;
        let first = puzzle.solutions(options).next().transpose()?;
        let letters = first.map(|solution| Letters(solution.letters().collect()));
        Ok((letters, PuzzleHandle::from(puzzle).notes()))
    })
}

#[pyfunction]
pub fn solve(puzzle: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<OutcomeFields> {
    work_on(puzzle, keywords, |handle, options| {
        let reply = run(Task::Solve, &handle, options)?;
        Ok(OutcomeFields::new(handle, reply))
    })
}

/// The number of solutions, and the notes.
#[pyfunction]
pub fn count(puzzle: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<(u64, Vec<String>)> {
    let (count, notes) = work_on(puzzle, keywords, |handle, options| {
        let conclusion = run(Task::Count, &handle, options)?.conclusion(worded);
        Ok((conclusion.count, [handle.notes(), conclusion.notes].concat()))
    })?;
    Ok((count.ok_or_else(stopped)?, notes))
}

#[pyfunction]
pub fn solutions(puzzle: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Stream> {
    // The text is read at once, so that a fault in it is raised where it was written.
    let (handle, mut options) =
        work_on(puzzle, keywords, |handle, options| Ok((handle, options.clone())))?;
    options.cancel = None;
    Ok(Stream::new(options, move |options, outlet| {
        outlet.note(handle.notes());
        let mut solutions = handle.puzzle.solutions(options);
        for solution in &mut solutions {
            if outlet.send(Item::Solution(solution?.into())).is_break() {
                return Ok(());
            }
        }
        outlet.note(handle.puzzle.notes_on(&solutions.finish()?).iter().map(worded));
        Ok(())
    }))
}

#[derive(IntoPyObject)]
pub struct CheckFields {
    passed: bool,
    clues: Option<Letters>,
    boxes: Option<String>,
    fewest: bool,
    slips: Tuple<String>,
}

/// The outcome, and what a check adds to it.
#[pyfunction]
pub fn check(
    puzzle: &Bound<PyAny>,
    unique: bool,
    cross_check: bool,
    keywords: &Bound<PyDict>,
) -> PyResult<(OutcomeFields, CheckFields)> {
    let checked = work_on(puzzle, keywords, move |handle, options| {
        let mut reply = run(Task::Check { unique, cross_check }, &handle, options)?;
        let Some(passed) = reply.passed else { return Ok(None) };
        reply.look_for_slips(options, &is_everyday);
        let slips = Tuple(reply.slips.iter().map(|slip| slip.puzzle.clone()).collect());
        let mut added = CheckFields { passed, clues: None, boxes: None, fewest: false, slips };
        let clues = match reply.repair.take() {
            Some(Repair::Clues(clues)) => Some(clues),
            Some(Repair::Boxes(boxes)) => {
                added.boxes = Some(boxes.puzzle);
                Some(boxes.clues)
            }
            _ => None,
        };
        if let Some(clues) = clues {
            added.clues = Some(Letters(clues.givens.to_vec()));
            added.fewest = clues.fewest;
        }
        Ok(Some((OutcomeFields::new(handle, reply), added)))
    })?;
    checked.ok_or_else(stopped)
}
