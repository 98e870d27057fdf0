//! Builds a puzzle from its bodies, under the rules and conditions that its sentences state.

use itertools::Itertools;

use super::bases::{Bases, is_long_word};
use crate::Letter;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::notation::body::Body;
use crate::notation::claim::Standing;
use crate::notation::english::{Condition, Terms, Verb, words_of};
use crate::notation::line::{Line, excerpt, is_symbol};
use crate::notation::names::is_comparison;
use crate::notation::{assemble, one_line, second};
use crate::puzzle::{Builder, Rules};

pub(super) fn build(
    bodies: &[(&Body, Standing)],
    terms: &Terms,
    mut rules: Rules,
    notes: &mut Vec<Message>,
) -> Result<Builder> {
    let mut conditions: Vec<Condition> =
        terms.all(Verb::Holds).map(|(line, text)| (line, text.into())).collect();
    // `A is the tens digit` only describes the word.
    conditions.retain(|(_, text)| {
        !text.split_once(" = ").is_some_and(|(left, right)| left == right && is_lone_letter(left))
    });
    let bases = Bases::of(bodies, &conditions, terms, &rules);
    if !terms.said.is_empty() || bases.marked.is_some() {
        notes.extend(terms.fill_base(bases.marked, &mut rules)?.map(Message::from));
        conditions.extend(terms.fill_digits(&mut rules)?);
    }
    let base = rules.checked_base()?;
    let spell = |line: &Line, text: &str| {
        let times = if terms.known.has_letter('x'.into()) { " x " } else { " * " };
        let text = &text.replace(" x ", times);
        let mut letters =
            words_of(text).flat_map(Letter::split).filter(|letter| letter.first().is_alphabetic());
        let is_foreign =
            |letter: &Letter| terms.known.has_unknowns() && !terms.known.has_letter(*letter);
        if let Some(letter) = letters.find(is_foreign) {
            let why = format!("{letter} is not in the puzzle, in `{}`", excerpt(&line.text));
            return Err(line.refuse(why));
        }
        Ok(bases.marked_line(&Line::new(1, unquoted(text, base))).text)
    };
    terms.fill_question(&mut rules, spell)?;
    if bases.wants_decimal_answer(terms, &rules) {
        rules.answer_base.get_or_insert(10);
    }
    let has_main = bodies.iter().any(|(_, standing)| standing.is_main());
    let is_main = |standing: Standing| standing.is_main() || (!has_main && conditions.is_empty());
    if bodies.is_empty() && conditions.is_empty() {
        return Err(Error::input("the text holds no puzzle"));
    }
    let mut builder = Builder::new(rules)?;
    let mains = bodies.iter().filter(|(_, standing)| is_main(*standing));
    let mains =
        mains.map(|(body, _)| second::settle(bases.marked_body(body), &mut builder)).collect_vec();
    assemble::read_all(&mains, &mut builder, |builder| {
        // The conditions that bring the words come first, so that the others can name their letters.
        let brings_word = |(_, text): &&Condition| !has_main && words_of(text).any(is_long_word);
        let add = |(line, text): &Condition, builder: &mut Builder| {
            let is_free = !has_main && !terms.known.has_words();
            let text = if is_free { unquoted(text, base) } else { spell(line, text)? };
            add_condition(line, &text, builder)
        };
        conditions.iter().filter(brings_word).try_for_each(|first| add(first, builder))?;
        for (body, standing) in bodies.iter().filter(|(_, standing)| !is_main(*standing)) {
            let body = second::settle(bases.marked_body(body), builder);
            match (&body.lines[..], standing) {
                ([line], Standing::Aside) => add_condition(line, &line.text, builder)?,
                _ => body.read(builder)?,
            }
        }
        conditions.iter().filter(|one| !brings_word(one)).try_for_each(|last| add(last, builder))
    })?;
    Ok(builder)
}

fn is_lone_letter(word: &str) -> bool {
    let only = Letter::split(word).exactly_one();
    only.is_ok_and(|letter| !letter.first().is_ascii_digit() && letter != '□' && letter != '?')
}

/// On the one line, a lone letter cannot be 0 except in a property or in `O = 0`. So a condition
/// such as `A < B` joins those of the rules, unless it brings a new letter.
fn add_condition(place: &Line, text: &str, builder: &mut Builder) -> Result<()> {
    let is_unknown =
        |one: &Letter| is_symbol(one.first(), builder.rules()) && !one.first().is_numeric();
    let brings_unknown = words_of(text)
        .flat_map(Letter::split)
        .filter(is_unknown)
        .any(|one| !builder.has_letter(one));
    let is_digit = |text: &str| text.trim().parse::<u8>().is_ok_and(|digit| digit < 10);
    let is_given = |part: &str| {
        part.split_once('=')
            .is_some_and(|(left, right)| is_lone_letter(left.trim()) && is_digit(right))
    };
    let suits_line = |part: &str| {
        is_given(part)
            || !part.contains(is_comparison)
            || !(words_of(part).any(is_lone_letter) || builder.rules().digits_differ)
    };
    let evenly_spaced = text.replace(char::is_whitespace, " ");
    if !brings_unknown && !evenly_spaced.split(" or ").all(suits_line) {
        builder.add_condition(evenly_spaced);
        return Ok(());
    }
    if text == place.text {
        return one_line::read(place, builder);
    }
    let line = place.changed(|glyphs| *glyphs = glyphs[0].spelling(text).collect());
    line.map_or(Ok(()), |line| one_line::read(&line, builder))
}

/// The table writes decimal constants in quotes, which most of them do not need.
fn unquoted(text: &str, base: u32) -> String {
    let mut pieces = text.split('\'');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for (number, after) in pieces.tuples() {
        let is_bare = base == 10 || number.parse().is_ok_and(|value: u32| value < base.min(10));
        let quote = if is_bare { "" } else { "'" };
        plain += &format!("{quote}{number}{quote}{after}");
    }
    plain
}
