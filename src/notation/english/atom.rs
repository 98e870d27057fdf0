//! The words and signs of a line of text.

use std::ops::Range;

use super::phrasebook::is_listed;
use crate::Letter;
use crate::notation::line::{Line, Style, is_symbol, word_length};
use crate::notation::names::{base_length, is_comparison, split_base, superscript_value};
use crate::puzzle::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AtomKind {
    Word,
    /// An operator between two things, or before one.
    Sign,
    Comparison,
    /// `!` or a superscript.
    Postfix,
    Open,
    Close,
    Punctuation,
}

#[derive(Clone, Debug)]
pub(super) struct Atom {
    pub kind: AtomKind,
    pub text: String,
    /// The text in small letters.
    pub small: String,
    /// Where it is in its line.
    pub at: Range<usize>,
    pub style: Style,
}

impl Atom {
    pub fn is(&self, text: &str) -> bool {
        self.small == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.small.as_str())
    }

    pub fn is_in(&self, list: &'static str) -> bool {
        is_listed(list, &self.small)
    }

    /// Its letters, digits and blanks, if it is a word.
    pub fn symbols(&self) -> Vec<Letter> {
        if self.kind == AtomKind::Word { symbols_of(&self.text) } else { Vec::new() }
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(char::is_numeric)
    }

    pub fn has_small_letter(&self) -> bool {
        self.text.contains(char::is_lowercase)
    }

    pub fn is_single(&self) -> bool {
        self.kind == AtomKind::Word && Letter::split(&self.text).take(2).count() == 1
    }

    /// Whether it looks like a word of English, and not of a puzzle.
    pub fn is_prose(&self) -> bool {
        self.has_small_letter()
            && self.style == Style::Plain
            && !self.has_digit()
            && !self.is_single()
    }

    pub fn touches(&self, next: &Atom) -> bool {
        self.at.end == next.at.start
    }
}

/// The letters, digits and blanks of a word, without its points, apostrophes and base.
pub(in crate::notation) fn symbols_of(word: &str) -> Vec<Letter> {
    let chars: Vec<char> = word.chars().filter(|one| !matches!(one, '.' | '\'')).collect();
    Letter::group(split_base(&chars).0).collect()
}

pub(super) fn atoms(line: &Line, rules: &Rules) -> Vec<Atom> {
    let chars = line.chars();
    let mut atoms: Vec<Atom> = Vec::new();
    let mut seen = Seen::default();
    let mut start = 0;
    while start < chars.len() {
        if chars[start].is_whitespace() {
            start += 1;
            continue;
        }
        let follows_word = start > 0 && chars[start - 1].is_alphanumeric();
        let (mut kind, mut length) = next_atom(&chars[start..], follows_word, rules);
        if kind == AtomKind::Word {
            let marks = seen.question_marks(&chars[start..], length, atoms.last());
            (kind, length) =
                if marks == length { (AtomKind::Punctuation, 1) } else { (kind, length - marks) };
            length += usize::from(is_initial(&chars[start..], atoms.last()));
        }
        let at = start..start + length;
        let text = String::from_iter(&chars[at.clone()]);
        let mut small = text.to_lowercase();
        if small.ends_with("(s)") {
            small = small.replace("(s)", "s");
        }
        let atom = Atom { kind, small, text, style: line.style(at.clone()), at };
        seen.note(&atom);
        atoms.push(atom);
        start += length;
    }
    atoms
}

fn next_atom(rest: &[char], follows_word: bool, rules: &Rules) -> (AtomKind, usize) {
    let count = |accept: fn(&char) -> bool| rest[1..].iter().take_while(|one| accept(one)).count();
    let is_raised = |symbol: &char| superscript_value(*symbol).is_some();
    match *rest {
        _ if is_address(rest) => {
            (AtomKind::Punctuation, 1 + count(|symbol| !symbol.is_whitespace() && *symbol != ')'))
        }
        [first, ..] if is_symbol(first, rules) => (AtomKind::Word, word(rest, rules)),
        ['.', next, ..] if !follows_word && is_symbol(next, rules) => {
            (AtomKind::Word, word(rest, rules))
        }
        ['\'', ..] if rest.get(count(char::is_ascii_digit) + 1) == Some(&'\'') => {
            (AtomKind::Word, count(char::is_ascii_digit) + 2)
        }
        ['!', '=', '=', ..] => (AtomKind::Postfix, 1),
        ['=' | '!' | '<' | '>', '=', ..] => (AtomKind::Comparison, 2),
        [first, ..] if is_comparison(first) => (AtomKind::Comparison, 1),
        ['*', '*', ..] | ['/', '/', ..] | ['³', '√', ..] => (AtomKind::Sign, 2),
        ['+' | '-' | '*' | '×' | '·' | '⋅' | '/' | '÷' | '∕' | ':' | '%' | '^' | '√' | '∛', ..] => {
            (AtomKind::Sign, 1)
        }
        ['!', ..] => (AtomKind::Postfix, 1),
        [first, ..] if is_raised(&first) => (AtomKind::Postfix, 1 + count(is_raised)),
        ['(' | '[', ..] => (AtomKind::Open, 1),
        [')' | ']', ..] => (AtomKind::Close, 1),
        ['.', '.', ..] => (AtomKind::Punctuation, 1 + count(|symbol| *symbol == '.')),
        ['&', '&', ..] | ['|', '|', ..] => (AtomKind::Punctuation, 2),
        _ => (AtomKind::Punctuation, 1),
    }
}

/// A link, which says nothing about the puzzle whatever signs it has.
fn is_address(rest: &[char]) -> bool {
    let starts_with = |start: &str| start.chars().eq(rest.iter().copied().take(start.len()));
    matches!(rest[0], 'h' | 'w') && ["http://", "https://", "www."].into_iter().any(starts_with)
}

/// The length of a word, with its points and apostrophes, and the mark of its base.
fn word(rest: &[char], rules: &Rules) -> usize {
    let mut length = 0;
    let mut has_point = false;
    loop {
        length += word_length(&rest[length..], rules);
        match rest[length..] {
            // In `MONEY.Find A` the point ends a sentence.
            ['.', next, after, ..] if next.is_uppercase() && after.is_lowercase() => return length,
            ['.', next, ..] if is_symbol(next, rules) => has_point = true,
            ['\'', next, ..] if is_symbol(next, rules) => {}
            ['_', next, ..] if next.is_ascii_alphabetic() && rest.starts_with(&['i', 's', '_']) => {
            }
            ['(', 's', ')', ..] if length > 3 && rest[length - 1].is_lowercase() => {
                return length + 3;
            }
            ['.', '.', '.', ..] if has_point => return length + 3,
            ['…', ..] if has_point => return length + 1,
            _ => return length + base_length(&rest[length..]),
        }
        length += 1;
    }
}

/// `H.` in `by H. E. Dudeney`, whose point ends no sentence.
fn is_initial(rest: &[char], before: Option<&Atom>) -> bool {
    let [letter, '.', ' ', next, after, ..] = *rest else { return false };
    let is_name = |atom: &Atom| atom.text.starts_with(char::is_uppercase) && !atom.is_in("asking");
    let may_start_name = before.is_none_or(|atom| {
        atom.is_any(&["by", "from", "(", "-", ":"])
            || (is_name(atom) && (atom.is_prose() || atom.text.ends_with('.')))
    });
    let surname: String = rest[3..].iter().take_while(|one| one.is_alphabetic()).collect();
    letter.is_uppercase()
        && next.is_uppercase()
        && (after == '.' || after.is_lowercase())
        && may_start_name
        && !is_listed("asking", &surname.to_lowercase())
}

/// What the line has had so far, which tells a question mark from a blank.
#[derive(Default)]
struct Seen {
    asking_word: bool,
    comparison: bool,
    blank: bool,
}

impl Seen {
    fn note(&mut self, atom: &Atom) {
        self.asking_word |= atom.small.len() > 2 && atom.is_in("asking");
        self.comparison |= atom.kind == AtomKind::Comparison;
        self.blank |= atom.kind == AtomKind::Word && atom.text.contains('?');
    }

    /// How many of the last symbols of the word that starts `rest` are question marks.
    fn question_marks(&self, rest: &[char], length: usize, before: Option<&Atom>) -> usize {
        let marks = rest[..length].iter().rev().take_while(|&&symbol| symbol == '?').count();
        if marks == 0 {
            return 0;
        }
        let stem = &rest[..length - marks];
        let next = rest[length..].iter().copied().find(|symbol| !symbol.is_whitespace());
        let follows_sign =
            before.is_some_and(|atom| matches!(atom.kind, AtomKind::Sign | AtomKind::Comparison));
        let is_operand = next.is_some_and(|next| "+-*×·/÷%^".contains(next) || is_comparison(next));
        let is_subject =
            stem.iter().any(char::is_ascii_digit) && next.is_some_and(char::is_lowercase);
        // At the end of an equation it is left to the rule of second readings.
        let ends_equation = self.comparison && follows_sign && (self.blank || !self.asking_word);
        let is_spaced_blank =
            stem.is_empty() && next.is_some_and(|next| next == '?' || next.is_numeric());
        let is_blank =
            is_operand || is_subject || ends_equation || is_spaced_blank || stem.contains(&'?');
        if is_blank || (stem.is_empty() && follows_sign) { 0 } else { marks }
    }
}
