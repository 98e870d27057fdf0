//! Finds the formulas in a line of text. `one_line` parses them later; here only their ends matter.
//!
//! A formula is the longest run of words with operators between them. So in `Solve A + B = C for A`
//! it starts at `A` and stops at `C`, since nothing joins those to their neighbours.

use std::ops::Range;

use super::atom::{Atom, AtomKind};
use crate::limits;
use crate::notation::line::Style;
use crate::notation::names::{is_function, property_named, takes_argument};

#[derive(Clone, Debug)]
pub(super) struct Formula {
    pub atoms: Range<usize>,
    /// It is true or false, as `A < B` and `prime(AB)` are. Otherwise it has a value.
    pub is_relation: bool,
}

/// The formulas, in order. Each word is in one, if only by itself.
pub(super) fn formulas(atoms: &[Atom]) -> Vec<Formula> {
    let mut formulas = Vec::new();
    let mut start = 0;
    while start < atoms.len() {
        let (end, compares, reached) = Scan::longest(atoms, start);
        // A long row of single letters is not scanned again from each of them.
        if reached - end > 4 * limits::NESTING.most {
            start = reached;
            continue;
        }
        let run = &atoms[start..end];
        // A dash before a condition is a bullet, and a bracket round a property is no part of it.
        let is_bullet = matches!(run, [dash, next, ..] if dash.is("-") && !dash.touches(next))
            && !is_sum(&run[1..]);
        if is_bullet || matches!(run, [open, inside @ .., _] if open.is("(") && is_call(inside)) {
            start += 1;
            continue;
        }
        let is_relation = compares || is_call(run);
        // `two-digit` and `and/or` are no arithmetic.
        let is_prose = run.iter().any(|atom| atom.is_prose() && !takes_argument(&atom.text));
        if is_relation || (!run.is_empty() && !is_prose) {
            formulas.push(Formula { atoms: start..end, is_relation });
        } else {
            let words = (start..end).filter(|&index| atoms[index].kind == AtomKind::Word);
            formulas.extend(words.map(|at| Formula { atoms: at..at + 1, is_relation: false }));
        }
        start = end.max(start + 1);
    }
    formulas
}

/// Whether a relation is an equation with arithmetic in it, and not just `O = 4` or `A + B < 9`.
pub(super) fn is_sum(relation: &[Atom]) -> bool {
    let is_operator = |atom: &Atom| {
        (atom.kind == AtomKind::Sign && !atom.is("%"))
            || atom.kind == AtomKind::Postfix
            || (atom.is_any(&["x", "gives", "("]) && relation.len() > 3)
    };
    // `ABCDx4 = DCBA` has its operator inside a word.
    let has_inner_x =
        relation[0].text.len() > 2 && relation[0].text.contains('x') && !relation[0].is_prose();
    (has_inner_x || relation.iter().any(is_operator))
        && relation.iter().any(|atom| atom.is_any(&["=", "==", "gives"]))
}

/// `prime(AB)` or `not odd(A + B)`. So is `lucky(TWO)`, which the parser then refuses by name.
fn is_call(run: &[Atom]) -> bool {
    let run = if run.first().is_some_and(|atom| atom.is("not")) { &run[1..] } else { run };
    let [name, open, inside @ .., close] = run else { return false };
    let is_unknown_name = name.is_prose()
        && name.text == name.small
        && !is_function(&name.text)
        && !inside.iter().any(Atom::is_prose);
    open.is("(") && close.is(")") && (property_named(&name.text).is_some() || is_unknown_name)
}

struct Scan<'a> {
    atoms: &'a [Atom],
    start: usize,
    next: usize,
    /// For each open bracket, whether it holds a function's arguments.
    open: Vec<bool>,
    compares: bool,
    has_prose: bool,
    is_spaced: bool,
}

impl Scan<'_> {
    /// The end of the formula that starts at `start`, whether it has a comparison, and where the scan stopped.
    fn longest(atoms: &[Atom], start: usize) -> (usize, bool, usize) {
        let mut scan = Scan {
            atoms,
            start,
            next: start,
            open: Vec::new(),
            compares: false,
            has_prose: false,
            is_spaced: false,
        };
        let mut longest = (start, false);
        while scan.operand() {
            scan.closings();
            // `2 A` is two words, unless they turn out to be letters of `2 A + 1 = 3 0`.
            if scan.open.is_empty() && (scan.compares || !scan.is_spaced) {
                longest = (scan.next, scan.compares);
            }
            if !scan.operator() {
                break;
            }
        }
        (longest.0, longest.1, scan.next)
    }

    /// Steps over a word, with the signs and brackets that open before it.
    fn operand(&mut self) -> bool {
        for _ in 0..=limits::NESTING.most {
            let Some(atom) = self.atoms.get(self.next) else { break };
            let is_spaced_dash = self.next == self.start && !self.touches_next(self.next);
            match atom.kind {
                AtomKind::Word => {
                    self.has_prose |= atom.is_prose() && !takes_argument(&atom.text);
                    self.next += 1;
                    return true;
                }
                AtomKind::Open if self.open.len() <= limits::NESTING.most => {
                    self.open.push(self.next > 0 && is_function(&self.atoms[self.next - 1].text));
                }
                // After a word of English a dash is punctuation.
                AtomKind::Sign if atom.is("-") && is_spaced_dash && self.start > 0 => break,
                AtomKind::Sign if atom.is_any(&["+", "-", "√", "∛", "³√"]) => {}
                _ => break,
            }
            self.next += 1;
        }
        false
    }

    fn touches_next(&self, index: usize) -> bool {
        self.atoms.get(index + 1).is_some_and(|next| self.atoms[index].touches(next))
    }

    /// Steps over the brackets that close after a word, and its factorial or power.
    fn closings(&mut self) {
        while let Some(atom) = self.atoms.get(self.next) {
            let is_postfix =
                atom.kind == AtomKind::Postfix && (!atom.is("!") || self.is_factorial());
            if !(is_postfix || (atom.kind == AtomKind::Close && self.open.pop().is_some())) {
                return;
            }
            self.next += 1;
        }
    }

    /// At the end of an equation, a `!` is left to the rule of second readings.
    fn is_factorial(&self) -> bool {
        let ends_sentence = self
            .atoms
            .get(self.next + 1)
            .is_none_or(|next| next.is_prose() && next.text.starts_with(char::is_uppercase));
        let mut before = self.atoms[self.start..self.next].iter().rev().take(limits::NESTING.most);
        self.compares || !ends_sentence || before.any(|atom| atom.is("!"))
    }

    /// Steps over whatever joins the last operand to another. False if nothing does.
    fn operator(&mut self) -> bool {
        let last = &self.atoms[self.next - 1];
        let [atom, after, ..] = &self.atoms[self.next..] else {
            return self.atoms.get(self.next).is_some_and(|atom| self.joins_word(last, atom));
        };
        let follows_then = self.start > 0 && self.atoms[self.start - 1].is("then");
        let width = match atom.kind {
            // `then A + B = ?` asks for a value.
            AtomKind::Comparison if follows_then && !self.compares && after.is("?") => {
                return false;
            }
            AtomKind::Comparison if self.open.is_empty() => {
                self.compares = true;
                1
            }
            AtomKind::Sign if self.is_punctuation(last, atom, after) => return false,
            AtomKind::Sign => 1,
            AtomKind::Open => return self.opens_factor(last, atom),
            AtomKind::Word if atom.is("gives") => return self.gives_root(),
            AtomKind::Word if self.is_times(last, atom, after) => 1,
            AtomKind::Word => return self.joins_word(last, atom),
            _ if atom.is(",") && self.open.last() == Some(&true) => 1,
            // The next row of working: `; - AS = SUIN`.
            _ if atom.is_any(&[",", ";"]) && self.compares && after.is_any(&["+", "-", "="]) => 2,
            _ => return false,
        };
        self.next += width;
        true
    }

    /// The colon of `Hint: A = 1`, the dash of `MONEY - by Dudeney`, or the minus of `where -A < B`.
    fn is_punctuation(&self, last: &Atom, sign: &Atom, after: &Atom) -> bool {
        let is_first = self.next == self.start + 1;
        let rest = self.atoms[self.next + 1..].iter().take(limits::NESTING.most);
        if sign.is(":") {
            let mut left_side = rest.take_while(|atom| atom.kind != AtomKind::Comparison);
            let is_alone = !left_side.any(|atom| atom.kind == AtomKind::Sign || atom.is("x"));
            let ends_label = last.touches(sign) && !sign.touches(after);
            let is_heading = is_first && last.touches(sign) && last.is_in("headings");
            let is_numbered = is_first && self.start > 0 && last.is_number();
            return is_heading
                || (ends_label && (self.compares || last.is_prose() || is_numbered || !is_alone));
        }
        if !sign.is_any(&["+", "-"]) || last.touches(sign) {
            return false;
        }
        let is_among_capitals = || !rest.take(3).any(Atom::is_prose);
        match sign.touches(after) {
            true => is_first && last.is_prose() && last.is_any(&["where", "and", "or"]),
            false if sign.is("+") => false,
            false if is_first => {
                let is_english =
                    ["headings", "asking", "common", "cues"].iter().any(|list| last.is_in(list));
                let before = self.atoms[..self.start].last();
                let ends_phrase =
                    before.is_some_and(|word| word.is_prose() && !word.is_in("dangling"));
                let is_long = last.text.chars().count() > 3;
                last.is_prose() && is_long && (is_english || ends_phrase) && is_among_capitals()
            }
            false => self.compares && self.is_before_remark(after),
        }
    }

    /// After a sum in capitals, `- by Dudeney` is a remark. One word alone is a term.
    fn is_before_remark(&self, after: &Atom) -> bool {
        let goes_on = match &self.atoms[self.next + 2..] {
            [comma, year] if comma.is(",") => year.is_number(),
            [word, ..] => word.kind == AtomKind::Word && !word.is_any(&["and", "or", "where", "x"]),
            [] => false,
        };
        goes_on && !self.has_prose && after.is_prose() && !is_function(&after.text)
    }

    /// `7(AB)`, `(A + B)(C + D)` or `sqrt(AB)`; but not `MONEY (Dudeney)` or `MONEY[1]`.
    fn opens_factor(&self, last: &Atom, open: &Atom) -> bool {
        let rest = self.atoms[self.next + 1..].iter().take(limits::NESTING.most);
        let inside: Vec<&Atom> = rest.take_while(|atom| atom.kind != AtomKind::Close).collect();
        let is_numeric = inside.iter().all(|atom| atom.is_number() || atom.is("-"));
        let after = self.atoms.get(self.next + inside.len() + 2);
        let is_last = self.compares && after.is_none_or(|atom| atom.kind == AtomKind::Punctuation);
        let is_remark = inside.iter().any(|atom| atom.is_prose() && !takes_argument(&atom.text));
        if is_function(&last.text) || (takes_argument(&last.text) && last.text == last.small) {
            return last.touches(open) || !is_remark || self.has_prose;
        }
        if (is_remark && !self.has_prose)
            || (is_numeric && is_last && !(last.touches(open) && open.is("(")))
        {
            return false;
        }
        last.touches(open) || last.kind == AtomKind::Close || last.is_number()
    }

    fn gives_root(&mut self) -> bool {
        let Some(root) = self.atoms[self.next..].iter().take(3).position(|atom| atom.is("root"))
        else {
            return false;
        };
        self.next += root + 1;
        self.compares = true;
        true
    }

    /// A lone `x` between two words is times, but not in `the digit x in AB`.
    fn is_times(&self, last: &Atom, atom: &Atom, after: &Atom) -> bool {
        let is_operand =
            matches!(after.kind, AtomKind::Word | AtomKind::Open) || after.is_any(&["√", "∛"]);
        let is_english = |word: &Atom| {
            word.is_prose() && (word.is_in("dangling") || word.is_in("asking") || word.is("digit"))
        };
        let goes_on =
            self.atoms.get(self.next + 2).is_some_and(|atom| atom.kind == AtomKind::Comparison);
        let is_sure = goes_on && last.is_prose() && after.is_prose() && self.start == 0;
        let is_variable = atom.style == Style::Math && last.style == Style::Plain;
        atom.is("x")
            && is_operand
            && !is_variable
            && (is_sure || !(is_english(last) || is_english(after)))
    }

    /// `(A + B)C`, `not prime(AB)`, or the next letter of `S E N D`.
    fn joins_word(&mut self, last: &Atom, atom: &Atom) -> bool {
        if atom.kind != AtomKind::Word {
            return false;
        }
        let after = self.atoms.get(self.next + 1);
        let is_negated = last.is("not") && property_named(&atom.text).is_some();
        if (last.kind == AtomKind::Close && last.touches(atom))
            || (is_negated && self.touches_next(self.next))
        {
            return true;
        }
        let starts_another =
            self.compares && after.is_some_and(|next| next.kind == AtomKind::Comparison);
        let is_english =
            atom.is_any(&["a", "i"]) && after.is_some_and(Atom::is_prose) && atom.text != "A";
        // `ABCD x4`, which `second` will read as a product.
        let may_be_times = !self.compares
            && !last.is_prose()
            && !atom.is_prose()
            && (atom.small.starts_with('x') || last.text.ends_with('x'));
        let is_next_letter = may_be_times
            || (last.is_single() && atom.is_single() && last.at.end + 1 == atom.at.start);
        self.is_spaced |= is_next_letter;
        is_next_letter && !starts_another && !is_english
    }
}
