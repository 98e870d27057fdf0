//! Second readings, of texts that people write and that mean something else when taken literally.
//!
//! One rule decides. If the literal reading could hold, it is kept, and the other is only named. If
//! it cannot be read, or the lengths of its words rule it out, and a second reading could hold,
//! that one is taken, with a note. Each second reading is a rewritten text, which `equation` and
//! `stack` offer. So what is printed and stored says literally what was solved.

mod equation;
mod lengths;
mod stack;

use super::line::{Glyph, Line};
use super::part::{Form, Part};
use crate::puzzle::{Builder, Rules};

/// Another way to read a puzzle.
struct Rereading {
    lines: Vec<Line>,
    /// The note, if it is taken.
    taken: &'static str,
    /// What to say if it is not, and there is no solution.
    offered: Option<&'static str>,
}

/// The part as it is to be read, if that is not as it stands.
pub(super) fn settle(part: &Part, builder: &mut Builder) -> Option<Part> {
    let rereadings = offers(part, builder.rules());
    if rereadings.is_empty() {
        return None;
    }
    if can_hold(part, builder.rules()) {
        name_others(part, rereadings, builder);
        return None;
    }
    let (reread, notes) = first_that_can_hold(part, rereadings, builder.rules())?;
    builder.notes.extend(notes.into_iter().map(Into::into));
    name_others(&reread, offers(&reread, builder.rules()), builder);
    Some(reread)
}

fn offers(part: &Part, rules: &Rules) -> Vec<Rereading> {
    match part.form {
        Form::Equation if part.lines.len() == 1 => equation::offers(&part.lines[0], rules),
        Form::Stacked => stack::offers(&part.lines, rules),
        _ => Vec::new(),
    }
}

fn with_lines(part: &Part, lines: Vec<Line>) -> Part {
    Part::new(part.form.clone(), lines)
}

fn can_hold(part: &Part, rules: &Rules) -> bool {
    let Ok(mut trial) = Builder::new(rules.clone()) else { return false };
    part.read(&mut trial).is_ok() && lengths::can_hold(trial.model())
}

fn name_others(part: &Part, rereadings: Vec<Rereading>, builder: &mut Builder) {
    for Rereading { lines, offered, .. } in rereadings {
        if let Some(offered) = offered
            && can_hold(&with_lines(part, lines), builder.rules())
        {
            builder.name_other_reading(offered);
        }
    }
}

/// Tries each rereading alone, and then two together, as `ABCDx4=DCBA!` needs.
fn first_that_can_hold(
    part: &Part,
    rereadings: Vec<Rereading>,
    rules: &Rules,
) -> Option<(Part, Vec<&'static str>)> {
    let mut failed = Vec::new();
    for first in rereadings {
        let once = with_lines(part, first.lines);
        if can_hold(&once, rules) {
            return Some((once, vec![first.taken]));
        }
        failed.push((once, first.taken));
    }
    for (once, first_note) in failed {
        for second in offers(&once, rules) {
            let twice = with_lines(part, second.lines);
            if can_hold(&twice, rules) {
                return Some((twice, vec![first_note, second.taken]));
            }
        }
    }
    None
}

/// The line after an edit, or `None` if nothing is left of it.
fn edited(line: &Line, edit: impl FnOnce(&mut Vec<Glyph>)) -> Option<Line> {
    let mut glyphs = line.glyphs();
    edit(&mut glyphs);
    Line::of_glyphs(glyphs)
}

/// `MONEY?` or `MONEY!`, at the end of the last of `lines`.
fn without_punctuation(lines: &[Line]) -> Option<Rereading> {
    let (last, above) = lines.split_last()?;
    let (taken, offered) = match last.text.chars().next_back()? {
        '?' | '？' => (
            "the last `?` is read as a question mark, since no digit fits there",
            "the last `?` is read as a blank; if it is a question mark, leave it out",
        ),
        '!' | '！' => (
            "the last `!` is read as an exclamation mark, since no factorial fits there",
            "the last `!` is read as a factorial; if it is an exclamation mark, leave it out",
        ),
        _ => return None,
    };
    // Among other blanks it is one more, and a row that does not fit should be named.
    let marks: usize = lines.iter().map(|line| line.text.matches(['?', '？']).count()).sum();
    if marks > 1 && !last.text.ends_with(['!', '！']) {
        return None;
    }
    let mut lines = above.to_vec();
    lines.push(edited(last, |glyphs| _ = glyphs.pop())?);
    Some(Rereading { lines, taken, offered: Some(offered) })
}
