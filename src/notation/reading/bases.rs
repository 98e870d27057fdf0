//! What the marks on the words, as in `AB₇`, say of the puzzle's base.

use std::borrow::Cow;

use itertools::Itertools;

use crate::Letter;
use crate::alphabet::emoji::is_pictograph;
use crate::notation::body::{Body, Notation};
use crate::notation::claim::Standing;
use crate::notation::english::{Condition, Terms, Verb, words_of};
use crate::notation::line::{Glyph, Line};
use crate::notation::names::{is_subscript, split_base, subscript};
use crate::puzzle::Rules;

#[derive(Default)]
pub(super) struct Bases {
    pub marked: Option<u32>,
    /// Words of a base above ten stand beside decimal ones, which then need a mark too.
    marks_decimals: bool,
}

impl Bases {
    pub fn of(
        bodies: &[(&Body, Standing)],
        conditions: &[Condition],
        terms: &Terms,
        rules: &Rules,
    ) -> Bases {
        let equations = bodies.iter().filter(|(body, _)| body.notation != Notation::Stacked);
        let texts = equations.flat_map(|(body, _)| &body.lines).map(|line| line.text.as_str());
        let texts = texts.chain(conditions.iter().map(|(_, text)| text.as_str()));
        if !texts.clone().any(|text| !text.is_ascii() && text.contains(is_subscript)) {
            return Bases::default();
        }
        let words = texts
            .flat_map(words_of)
            .filter(|word| !word.starts_with('\'') && word.contains(char::is_alphanumeric));
        let base_of = |word: &str| {
            let chars = word.trim_end_matches(['.', ';']).chars().collect_vec();
            let (symbols, base) = split_base(&chars);
            base.or((Letter::group(symbols).count() > 1 && !matches!(word, "and" | "where"))
                .then_some(10))
        };
        let bases = words.filter_map(base_of).collect_vec();
        let largest = bases.iter().copied().max().unwrap_or(10);
        let is_stated = rules.base.is_some() || terms.has(Verb::Base);
        if bases.iter().all_equal() {
            return Bases { marked: Some(largest), marks_decimals: false };
        }
        Bases { marked: Some(largest.max(10)), marks_decimals: largest > 10 && !is_stated }
    }

    /// Contests that write `AB₇` ask for `A + B` in decimal, unless they say otherwise.
    pub fn wants_decimal_answer(&self, terms: &Terms, rules: &Rules) -> bool {
        let is_marked = self.marked.is_some()
            || terms.all(Verb::Base).any(|(line, _)| line.text.contains(is_subscript));
        let asks = [Verb::Ask, Verb::Max, Verb::Min].iter().any(|&verb| terms.has(verb));
        let asks_for_word = !self.marks_decimals
            && rules.tally.is_none()
            && rules.shown.iter().all(|text| words_of(text).count() == 1 && is_long_word(text));
        rules.base.is_some_and(|base| base != 10)
            && (terms.has(Verb::Count) || (is_marked && asks && !asks_for_word))
    }

    /// The line with the mark of base ten after each word that needs it.
    pub fn marked_line(&self, line: &Line) -> Line {
        if !self.marks_decimals {
            return line.clone();
        }
        let is_part =
            |one: char| one.is_alphanumeric() || "?□'".contains(one) || is_pictograph(one);
        let mut typed = line.glyphs().into_iter();
        let mut glyphs: Vec<Glyph> = Vec::new();
        for run in line.chars().chunk_by(|one, other| is_part(*one) == is_part(*other)) {
            glyphs.extend(typed.by_ref().take(run.len()));
            let text = String::from_iter(run);
            let is_word = is_part(run[0])
                && words_of(&text).count() == 1
                && !matches!(&*text, "and" | "where");
            if is_word && run.len() > 1 && run[0] != '\'' && !text.ends_with(is_subscript) {
                let last = glyphs[glyphs.len() - 1].clone();
                glyphs.extend(last.spelling(&subscript(10)));
            }
        }
        Line::of_glyphs(glyphs).unwrap_or_else(|| line.clone())
    }

    pub fn marked_body<'a>(&self, body: &'a Body) -> Cow<'a, Body> {
        if !self.marks_decimals || body.notation == Notation::Stacked {
            return Cow::Borrowed(body);
        }
        let lines = body.lines.iter().map(|line| self.marked_line(line)).collect();
        Cow::Owned(Body { notation: body.notation, lines })
    }
}

pub(super) fn is_long_word(word: &str) -> bool {
    Letter::split(word).count() > 1
        && word.contains(|symbol: char| !symbol.is_numeric() && symbol != '\'')
}
