//! Adds a puzzle's bodies and conditions to the builder, and then what its rules hold as text.

use std::borrow::Cow;

use super::body::{Body, Notation};
use super::english::{Clause, Known, Sense, Text, Verb};
use super::line::{Line, excerpt};
use super::one_line;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::puzzle::layout::JOINER;
use crate::puzzle::{Builder, Expr, Goal, Puzzle, Relation, Role, Template};

/// What opens the line of conditions in the layout of a stacked puzzle.
pub(super) const WHERE: &str = "where ";

/// Adds the bodies, and then whatever `add_conditions` does.
///
/// If any body is stacked, the layout has an empty line after each but the last, and then one line
/// of conditions. `stored` reads that back.
pub(super) fn read_all(
    bodies: &[Cow<Body>],
    builder: &mut Builder,
    add_conditions: impl FnOnce(&mut Builder) -> Result<()>,
) -> Result<()> {
    if bodies.iter().any(|body| body.notation == Notation::Stacked) {
        builder.layout = Some(Template::default());
    }
    for body in bodies {
        if let Some(layout) = builder.layout.as_mut().filter(|layout| !layout.is_empty()) {
            layout.push_text("\n\n");
        }
        let start = builder.one_line.len();
        body.read(builder)?;
        if body.notation != Notation::Stacked {
            copy_to_layout(builder, start, "");
        }
    }
    if builder.model().relations.iter().any(is_plain_division) {
        builder.name_other_reading(
            "this division is exact; if it may leave a remainder, write it on one line with //",
        );
    }
    let start = builder.one_line.len();
    add_conditions(builder)?;
    if builder.one_line.len() > start && builder.layout.is_some() {
        copy_to_layout(builder, start, &format!("\n{WHERE}"));
    }
    Ok(())
}

/// Copies what has been written on one line since it had the length `start`.
fn copy_to_layout(builder: &mut Builder, start: usize, opening: &str) {
    let Some(layout) = &mut builder.layout else { return };
    let start = if start == 0 { 0 } else { start + JOINER.len() };
    layout.push_text(opening);
    layout.push_tail(&builder.one_line, start.min(builder.one_line.len()));
}

fn is_plain_division(relation: &Relation) -> bool {
    match (&relation.left, &relation.right) {
        (Expr::Divide(_, divisor), Expr::Word(_)) | (Expr::Word(_), Expr::Divide(_, divisor)) => {
            matches!(**divisor, Expr::Word(_))
        }
        _ => false,
    }
}

/// Adds the rules' conditions, goal and shown values, which come last since they may bring no new letter.
pub(super) fn finish(mut builder: Builder) -> Result<Puzzle> {
    let mut known = None;
    for text in builder.rules().conditions.clone() {
        let known = known.get_or_insert_with(|| known_to(&builder));
        let read = builder.aside(|builder| read_condition(&line(&text)?, known, builder));
        read.map_err(|error| blame(Setting::Conditions, &text, error))?;
    }
    if let Some(goal) = builder.rules().goal.clone() {
        let text = goal.expression();
        let setting =
            if matches!(goal, Goal::Maximize(_)) { Setting::Maximize } else { Setting::Minimize };
        builder
            .aside(|builder| one_line::expression(&line(text)?, Role::Condition, builder))
            .and_then(|(_, expr)| builder.aim_at(expr))
            .map_err(|error| blame(setting, text, error))?;
    }
    for text in builder.rules().shown.clone() {
        builder
            .aside(|builder| one_line::expression(&line(&text)?, Role::Shown, builder))
            .and_then(|(name, expr)| builder.show(name, expr))
            .map_err(|error| blame(Setting::Shown, &text, error))?;
    }
    builder.finish()
}

fn known_to(builder: &Builder) -> Known {
    Text::new(&Line::new(1, builder.one_line.text()), builder.rules()).known()
}

/// A condition of the rules is in the notation of one line, or in English, such as `TWO is odd`.
fn read_condition(line: &Line, known: &Known, builder: &mut Builder) -> Result<()> {
    let clauses = Text::new(line, builder.rules()).read(known);
    let is_english = |clause: &Clause| {
        !clause.facts().is_empty() || matches!(clause.sense, Sense::Harmless | Sense::Unknown(_))
    };
    if !clauses.iter().any(is_english) {
        return one_line::read_as(line, Role::Condition, builder);
    }
    for clause in clauses {
        let refusal = || Error::input("expected a condition, such as `A < B` or `AB is prime`");
        match clause.sense {
            Sense::Equation | Sense::Broken => {
                one_line::read_as(&clause.text, Role::Condition, builder)?
            }
            Sense::Facts(facts) => {
                for fact in facts.iter().filter(|fact| fact.verb != Verb::Letters) {
                    if fact.verb != Verb::Holds {
                        return Err(refusal());
                    }
                    one_line::read_as(&Line::new(1, fact.text.clone()), Role::Condition, builder)?;
                }
            }
            Sense::Harmless | Sense::Unknown(_) => return Err(refusal()),
        }
    }
    Ok(())
}

fn line(text: &str) -> Result<Line> {
    limits::PUZZLE_BYTES.check(text.len())?;
    Ok(Line::alone(text.trim()))
}

/// The place of such an error is not in the input, so the text is quoted instead.
fn blame(setting: Setting, text: &str, error: Error) -> Error {
    let kind = if error.kind() == ErrorKind::Input { ErrorKind::Usage } else { error.kind() };
    let quoted = format!(", in `{}`", excerpt(text));
    Error::new(kind, message!(error.message().clone(), quoted)).within(setting)
}
