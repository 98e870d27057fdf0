//! Reads a passage. This is the one place where claims become a puzzle, a list of what was left
//! out, or an error, and it does so only if every character has exactly one claim.

mod bases;
mod build;

use std::cell::LazyCell;
use std::sync::Arc;

use super::claim::{Claim, Passage, Standing};
use super::english::{Fact, Known, Terms, Verb, is_listed, words_of};
use super::json::{self, ReadText};
use super::line::{Line, NOT_TEXT, excerpt, is_undecoded, plain};
use super::one_line;
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Builder, Rules};

/// What `□` becomes when a question names it, since it is then one digit throughout.
const NAMED_BOX: char = '◻';

const NOT_UNDERSTOOD: &str = "is not understood";

/// Reads the claims that `keeps` picks by their index.
pub(super) fn read(
    passage: &Passage,
    keeps: impl Fn(usize) -> bool,
    mut rules: Rules,
    read_text: ReadText,
) -> Result<Builder> {
    if let Some((line, index)) = passage.misclaimed() {
        let why = format!("character {} of line {line} is not read exactly once", index + 1);
        return Err(Error::internal(why));
    }
    let named = with_named_boxes(passage);
    let passage = named.as_ref().unwrap_or(passage);
    let has_sum = LazyCell::new(|| passage.claims.iter().any(is_sum));
    let (mut bodies, mut said, mut objects) = (Vec::new(), Vec::new(), Vec::new());
    let (mut ignored, mut notes) = (Vec::new(), Vec::<Message>::new());
    let mut leave_out = |line: &Line, why: &str| {
        if !rules.ignore_text {
            return Err(not_understood(line, why));
        }
        notes.push(
            format!("`{}`, on line {}, is left out", excerpt(&line.text), line.first_number())
                .into(),
        );
        Ok(line.text.trim().to_string())
    };
    for (_, claim) in passage.claims.iter().enumerate().filter(|&(index, _)| keeps(index)) {
        match claim {
            Claim::Body(body, standing) => bodies.push((body, *standing)),
            Claim::Json(lines) => objects.push(lines),
            Claim::Facts(line, facts) => said.push((line, &facts[..])),
            // With no sum in sight, a word in capitals may be a row of one that has fallen apart.
            Claim::Harmless(line) if is_row(&line.text) && !*has_sum => {
                ignored.push(leave_out(line, NOT_UNDERSTOOD)?);
            }
            Claim::Harmless(line) => ignored.push(unbracketed(line.text.trim()).into()),
            Claim::Label(..) | Claim::Margin(_) => {}
            Claim::Unknown(line, why) => {
                ignored.push(leave_out(line, why.unwrap_or(NOT_UNDERSTOOD))?)
            }
            Claim::Broken(line) => {
                one_line::read(line, &mut Builder::new(rules.clone())?)?;
                ignored.push(leave_out(line, NOT_UNDERSTOOD)?);
            }
            Claim::Fault(_, error) => return Err(error.clone()),
        }
    }
    if let Some(line) = &passage.doubt {
        leave_out(line, "heads an earlier puzzle, and may be meant for this one too")?;
    }
    let has_equation =
        !objects.is_empty() || bodies.iter().any(|(_, standing)| *standing != Standing::Aside);
    let nothing = Known::default();
    let terms =
        Terms { said: &said, known: passage.known.as_deref().unwrap_or(&nothing), has_equation };
    let mut builder = match (&objects[..], &bodies[..]) {
        ([], _) => build::build(&bodies, &terms, rules, &mut notes)?,
        ([lines], []) => {
            notes.extend(terms.fill_base(None, &mut rules)?.map(Message::from));
            let conditions = terms.fill_digits(&mut rules)?;
            rules.conditions.extend(conditions.into_iter().map(|(_, text)| text));
            rules.conditions.extend(terms.all(Verb::Holds).map(|(_, text)| text.into()));
            terms.fill_question(&mut rules, |_, text| Ok(text.into()))?;
            json::read(lines, rules, read_text)?
        }
        ([lines, ..], _) => {
            let why = message!("with ", Setting::System, ", a JSON puzzle must stand alone");
            return Err(lines[0].refuse(why));
        }
    };
    builder.key_words = terms.key_words().or(builder.key_words);
    builder.ignored.extend(ignored);
    builder.notes.extend(notes);
    builder.notes.extend(passage.notes.iter().map(|note| note.as_str().into()));
    Ok(builder)
}

fn is_sum(claim: &Claim) -> bool {
    let is_sign = |sign| "+-*×x/÷:^√∛²!(\\".contains(plain(sign));
    match claim {
        Claim::Body(body, _) => body.lines.len() > 1 || body.lines[0].text.contains(is_sign),
        other => matches!(other, Claim::Json(_)),
    }
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.filter(|inside| !inside.contains(')')).unwrap_or(text)
}

fn is_row(text: &str) -> bool {
    let word = text.trim_matches([' ', '.', ':']);
    word.chars().all(char::is_uppercase) && !is_listed("headings", &word.to_lowercase())
}

fn not_understood(line: &Line, why: &str) -> Error {
    if line.text.contains(is_undecoded) {
        return line.refuse(NOT_TEXT);
    }
    let cause = format!("`{}` {why}. ", excerpt(&line.text));
    if line.text.ends_with('?') {
        let advice = message!(cause, "Put `# ` before it, or use ", Setting::IgnoreText);
        return line.refuse(message!(advice, "; and to ask for a value, use ", Setting::Shown));
    }
    let advice = "If it is a rule, write it as a condition, such as `A < B`, `prime(AB)` or \
        `AB % 7 = 0`. If not, put `# ` before it, or use ";
    line.refuse(message!(cause, advice, Setting::IgnoreText))
}

/// `What digit is □?` makes a letter of each `□`, or of the one blank that there is.
fn with_named_boxes(passage: &Passage) -> Option<Passage> {
    let names_box = |fact: &Fact| fact.verb.asks() && words_of(&fact.text).any(|word| word == "□");
    let is_named =
        |claim: &Claim| matches!(claim, Claim::Facts(_, facts) if facts.iter().any(names_box));
    let mut named = passage.claims.iter().any(is_named).then(|| passage.clone())?;
    let known = Arc::make_mut(named.known.get_or_insert_default());
    let boxes: &[char] =
        if known.blanks == 1 { &['□', '☐', '▢', '?'] } else { &['□', '☐', '▢'] };
    known.name_blanks(NAMED_BOX.into());
    for claim in &mut named.claims {
        match claim {
            Claim::Facts(_, facts) => {
                for fact in facts {
                    fact.text = fact.text.replace(boxes, &NAMED_BOX.to_string());
                }
            }
            Claim::Body(body, _) => {
                body.lines.iter_mut().for_each(|line| line.replace(boxes, NAMED_BOX))
            }
            _ => {}
        }
    }
    Some(named)
}
