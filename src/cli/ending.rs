//! How the answer to a puzzle ends: a record for programs, and findings in words for people.

use cryptarith::record::Conclusion;
use cryptarith::request::{Repair, Reply};
use cryptarith::{Boxes, Clues, Outcome, Setting, Slip, Stats, Verdict};
use itertools::Itertools;

use super::Status;
use super::naming::{flag, worded};
use super::render::{Finding, layout};
use super::style::{plural, printable};

pub const TRUSTED: &str = "the external solver's \"unsatisfiable\" is trusted, not checked";

/// Words a reply that has a verdict. If that is "none", it is given `no solution`, with the cause.
pub type Judge = fn(&Reply, String) -> Finding;

/// How the answer to a puzzle ends.
pub struct Ending {
    /// For programs.
    pub facts: Conclusion,
    /// For people. The first is the verdict.
    pub findings: Vec<Finding>,
    pub status: Status,
    pub stats: Option<Stats>,
    /// The whole answer, from a command that lists no solutions and so writes its own.
    pub written: Option<String>,
}

impl Ending {
    pub fn new(facts: Conclusion, verdict: Finding) -> Ending {
        Ending {
            facts,
            status: verdict.status,
            findings: vec![verdict],
            stats: None,
            written: None,
        }
    }

    pub fn of(reply: &Reply, judge: Judge) -> Ending {
        let Reply { puzzle, outcome, .. } = reply;
        let facts = reply.conclusion(worded);
        let verdict = match (outcome.verdict, &facts.reason) {
            (Verdict::Unknown, _) => Finding::stopped("unknown", what_is_open(outcome)),
            (Verdict::None, Some(cause)) => judge(reply, format!("no solution, because {cause}")),
            (Verdict::None, None) => judge(reply, "no solution".into()),
            _ => judge(reply, String::new()),
        };
        let mut ending = Ending::new(facts, verdict);
        ending.stats = Some(outcome.stats.clone());
        if reply.trusted {
            ending.trust();
        }
        if let (Verdict::Unknown, Some(goal), Some(value)) =
            (outcome.verdict, &puzzle.rules().goal, &outcome.optimum)
        {
            let meaning = format!("the {} is {value}", layout::goal(goal));
            ending.findings.push(Finding::stopped("so far", meaning));
        }
        if reply.leaves_question_open() {
            ending.status = Status::Stopped;
            ending
                .findings
                .push(Finding::stopped("unknown", "stopped before the question was answered"));
        }
        for Slip { typed, meant, puzzle, .. } in &reply.slips {
            let meaning = format!("{meant} for {typed} leaves one solution: {puzzle}");
            ending.findings.push(Finding::stopped("perhaps", meaning));
        }
        if reply.cross_checked {
            ending.findings.push(Finding::passed("cross-check", "SAT and search agree"));
        }
        ending
            .findings
            .extend(reply.repair.as_ref().map(|repair| Finding::stopped("repair", advice(repair))));
        ending
    }

    /// Says that the verdict rests on an external solver's word.
    pub fn trust(&mut self) {
        self.facts.trusted = true;
        self.findings.insert(1, Finding::stopped("note", TRUSTED));
    }
}

fn advice(repair: &Repair) -> String {
    let showing = |boxes: Option<String>, clues: &Clues| {
        let flags =
            clues.givens.iter().map(|&(letter, digit)| flag(&Setting::Given(letter, digit)));
        let caveat = if clues.fewest { "no fewer clues do" } else { "fewer clues might too" };
        let flags = Some(flags.format(" ").to_string()).filter(|flags| !flags.is_empty());
        format!("{} leaves one solution; {caveat}", boxes.into_iter().chain(flags).format(" with "))
    };
    match repair {
        Repair::Clues(clues) => showing(None, clues),
        Repair::Boxes(Boxes { puzzle, shown, clues, .. }) => {
            let digits = format!("showing {}", plural(shown.len() as u64, "more digit"));
            let lines = puzzle.lines().map(|line| format!("    {}", printable(line)));
            format!("{}:\n{}", showing(Some(digits), clues), lines.format("\n"))
        }
        Repair::Impossible => "no clues were found that leave one solution".into(),
        Repair::NotFound => "no clues were found; there are too many solutions to compare".into(),
    }
}

/// What an early stop leaves open.
fn what_is_open(outcome: &Outcome) -> String {
    let cause = if outcome.solver_gave_up { "the solver gave up" } else { "stopped early" };
    let open = match outcome.solutions.len() {
        0 => "there may or may not be a solution",
        1 => "there may be more solutions",
        _ => "there are at least two solutions, and may be more",
    };
    format!("{cause}; {open}")
}
