//! LaTeX as contest sites have it, turned into the text that it would print.
//!
//! A command that is not in `commands` is an error, since dropping it could change the sum.

use super::commands::{Command, WIDE_GAP, command, environment_arguments};
use super::table::{self, HARD_SPACE, TableRow};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Glyph, excerpt, is_symbol};
use crate::puzzle::Rules;

/// The lines that `glyphs` print. An empty one stands between two environments.
pub(super) fn read(glyphs: Vec<Glyph>, rules: &Rules) -> Result<Vec<Vec<Glyph>>> {
    let mut typesetter = Typesetter {
        input: &glyphs,
        rules,
        next: 0,
        depth: 0,
        open: Vec::new(),
        is_in_system: false,
        cell: Vec::new(),
        cells: Vec::new(),
        rows: Vec::new(),
        lines: Vec::new(),
    };
    while typesetter.next < glyphs.len() {
        typesetter.step()?;
    }
    if let Some(begin) = typesetter.open.last() {
        return Err(fault(begin, "this environment has no \\end"));
    }
    typesetter.end_table()?;
    let mut lines = typesetter.lines;
    if lines.is_empty() {
        lines.push(Vec::new());
    }
    Ok(lines)
}

fn fault(place: &Glyph, why: impl Into<String>) -> Error {
    place.locate(Error::input(why.into()))
}

fn text_of(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.symbol).collect()
}

struct Typesetter<'a> {
    input: &'a [Glyph],
    rules: &'a Rules,
    next: usize,
    depth: usize,
    /// The `\begin` of each open environment.
    open: Vec<Glyph>,
    /// The rows of `cases` are the equations of one puzzle.
    is_in_system: bool,
    /// What is being written; inside an argument, that argument.
    cell: Vec<Glyph>,
    cells: Vec<Vec<Glyph>>,
    rows: Vec<TableRow>,
    lines: Vec<Vec<Glyph>>,
}

impl<'a> Typesetter<'a> {
    fn peek(&self) -> Option<char> {
        self.input.get(self.next).map(|glyph| glyph.symbol)
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(char::is_whitespace) {
            self.next += 1;
        }
    }

    fn write(&mut self, place: &Glyph, text: &str) {
        self.cell.extend(text.chars().map(|symbol| place.with(symbol)));
    }

    /// Reads one character, command or group.
    fn step(&mut self) -> Result<()> {
        let glyph = &self.input[self.next];
        self.next += 1;
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| glyph.locate(error))?;
        match glyph.symbol {
            '\\' => self.command(glyph)?,
            '{' => self.rest_of_group(glyph)?,
            '}' => return Err(fault(glyph, "this brace closes nothing")),
            '^' => self.exponent(glyph)?,
            '&' if !self.open.is_empty() => self.end_cell(),
            '$' => self.part_formulas(glyph),
            '~' => self.write(glyph, " "),
            _ => self.cell.push(glyph.clone()),
        }
        self.depth -= 1;
        Ok(())
    }

    /// After a delimiter: keeps `$A = B$ $C = D$` from being read as `A = BC = D`.
    fn part_formulas(&mut self, place: &Glyph) {
        let ahead = text_of(&self.input[self.next..self.input.len().min(self.next + 3)]);
        let opens_another =
            [" $", " \\(", " \\[", "\\(", "\\["].iter().any(|one| ahead.starts_with(one));
        let last_formula = &self.cell[self.cell.len().saturating_sub(limits::WORKED_LENGTH.most)..];
        if opens_another && table::is_equation(last_formula) {
            self.write(place, WIDE_GAP);
        }
    }

    fn rest_of_group(&mut self, opening: &Glyph) -> Result<()> {
        while self.peek() != Some('}') {
            if self.peek().is_none() {
                return Err(fault(opening, "this brace is not closed"));
            }
            self.step()?;
        }
        self.next += 1;
        Ok(())
    }

    /// What the next argument of the command at `place` prints.
    fn argument(&mut self, place: &Glyph) -> Result<Vec<Glyph>> {
        let outer = std::mem::take(&mut self.cell);
        self.argument_in_place(place)?;
        Ok(std::mem::replace(&mut self.cell, outer))
    }

    fn argument_in_place(&mut self, place: &Glyph) -> Result<()> {
        self.skip_spaces();
        if self.peek().is_none() {
            return Err(fault(place, "this command lacks an argument"));
        }
        self.step()
    }

    /// The text between the next pair of `brackets`, unread. `None` if no such pair is next.
    fn raw(&mut self, brackets: [char; 2]) -> Option<&'a [Glyph]> {
        self.skip_spaces();
        if self.peek() != Some(brackets[0]) {
            return None;
        }
        let start = self.next + 1;
        let mut depth = 0;
        while let Some(symbol) = self.peek() {
            self.next += 1;
            if symbol == brackets[0] {
                depth += 1;
            } else if symbol == brackets[1] {
                depth -= 1;
            }
            if depth == 0 {
                return Some(&self.input[start..self.next - 1]);
            }
        }
        Some(&self.input[start..])
    }

    fn raw_argument(&mut self, place: &Glyph) -> Result<String> {
        let argument = self.raw(['{', '}']);
        argument.map(text_of).ok_or_else(|| fault(place, "this command lacks an argument"))
    }

    fn name(&mut self) -> String {
        let rest = &self.input[self.next..];
        let letters = rest.iter().take_while(|glyph| glyph.symbol.is_ascii_alphabetic()).count();
        let length = letters.max(1).min(rest.len());
        self.next += length;
        text_of(&rest[..length])
    }

    fn command(&mut self, place: &Glyph) -> Result<()> {
        let name = self.name();
        let Some(command) = command(&name) else {
            let why = format!("the LaTeX command \\{} is not understood", excerpt(&name));
            return Err(fault(place, why));
        };
        match command {
            Command::Text(text) => {
                self.write(place, text);
                if name == ")" || name == "]" {
                    self.part_formulas(place);
                }
                // The space after a name only ends it, as in `\square 4`.
                let is_part_of_word = text.chars().all(|symbol| is_symbol(symbol, self.rules));
                if is_part_of_word && name.len() > 1 && !text.is_empty() {
                    self.skip_space_in_word();
                }
            }
            Command::Font => self.argument_in_place(place)?,
            Command::Setting => _ = self.raw_argument(place)?,
            Command::Overline => self.overline(place)?,
            Command::Boxed => {
                let inside = self.argument(place)?;
                if inside.iter().all(|glyph| glyph.symbol.is_whitespace()) {
                    self.write(place, "□");
                } else {
                    self.cell.extend(inside);
                }
            }
            Command::Phantom => {
                let hidden = table::tidied(self.argument(place)?);
                self.cell.extend(hidden.iter().map(|glyph| glyph.with(HARD_SPACE)));
            }
            Command::Fraction => self.fraction(place)?,
            Command::Root => self.root(place)?,
            Command::Enclose if self.raw_argument(place)? == "longdiv" => self.write(place, ")"),
            Command::Enclose => {
                return Err(fault(place, "\\enclose is understood only with longdiv"));
            }
            Command::Multicolumn => {
                if self.raw_argument(place)?.trim() != "1" {
                    return Err(fault(place, "\\multicolumn is understood only for one column"));
                }
                // A bar in one row alone is the bracket of a division.
                let format = self.raw_argument(place)?;
                self.write(place, if format.starts_with('|') { ")" } else { "" });
            }
            Command::Begin => self.begin(place)?,
            Command::End => {
                self.raw_argument(place)?;
                self.open.pop().ok_or_else(|| fault(place, "this \\end has no \\begin"))?;
                self.is_in_system = false;
                self.end_table()?;
            }
            Command::EndOfRow => {
                if self.peek() == Some('[') {
                    self.raw(['[', ']']);
                }
                if self.is_in_system {
                    self.end_equation(place);
                } else {
                    self.end_row();
                }
            }
            Command::Rule | Command::PartialRule => {
                if command == Command::PartialRule {
                    self.raw_argument(place)?;
                }
                self.end_row();
                self.rows.push(TableRow::Rule(place.clone()));
            }
        }
        Ok(())
    }

    fn skip_space_in_word(&mut self) {
        let after = self.input.get(self.next + 1).map(|glyph| glyph.symbol);
        if self.peek() == Some(' ') && after.is_some_and(|one| one.is_alphanumeric() || one == '\\')
        {
            self.next += 1;
            self.cell_closes_up();
        }
    }

    /// Takes out the space in `4 \square`, once the one after it has gone.
    fn cell_closes_up(&mut self) {
        if let [.., before, space, _] = &self.cell[..]
            && space.symbol == ' '
            && is_symbol(before.symbol, self.rules)
        {
            self.cell.remove(self.cell.len() - 2);
        }
    }

    fn is_word(&self, glyphs: &[Glyph]) -> bool {
        glyphs.iter().all(|glyph| is_symbol(glyph.symbol, self.rules))
    }

    /// Writes an expression, in brackets unless it is one word.
    fn write_operand(&mut self, place: &Glyph, operand: Vec<Glyph>) {
        let operand = table::tidied(operand);
        if self.is_word(&operand) {
            self.cell.extend(operand);
        } else {
            self.write_bracketed(place, operand);
        }
    }

    fn write_bracketed(&mut self, place: &Glyph, inside: Vec<Glyph>) {
        self.write(place, "(");
        self.cell.extend(inside);
        self.write(place, ")");
    }

    /// An exponent ends with its braces, so a word straight after it is another factor.
    fn exponent(&mut self, place: &Glyph) -> Result<()> {
        self.write(place, "^");
        self.skip_spaces();
        let has_braces = self.peek() == Some('{');
        let exponent = self.argument(place)?;
        self.write_operand(place, exponent);
        let end = self.cell.len();
        while self.cell.len() == end
            && self
                .peek()
                .is_some_and(|next| matches!(next, '\\' | '{') || is_symbol(next, self.rules))
        {
            self.step()?;
        }
        if !self.cell.get(end).is_some_and(|next| is_symbol(next.symbol, self.rules)) {
            return Ok(());
        }
        if !has_braces {
            return Err(fault(place, "put braces round this exponent, to show where it ends"));
        }
        self.cell.insert(end, place.with('×'));
        Ok(())
    }

    fn fraction(&mut self, place: &Glyph) -> Result<()> {
        let before = self.cell.iter().rev().find(|glyph| !glyph.symbol.is_whitespace());
        if before.is_some_and(|glyph| glyph.symbol.is_ascii_digit() || glyph.symbol.is_uppercase())
        {
            return Err(fault(
                place,
                "this may be a mixed number or a product; write + or \\times",
            ));
        }
        let above = self.argument(place)?;
        let below = self.argument(place)?;
        self.write(place, "(");
        self.write_operand(place, above);
        self.write(place, "/");
        self.write_operand(place, below);
        self.write(place, ")");
        Ok(())
    }

    fn root(&mut self, place: &Glyph) -> Result<()> {
        let degree = self.raw(['[', ']']).map_or("2".into(), text_of);
        let radicand = table::tidied(self.argument(place)?);
        let last = self.cell.last().map(|glyph| glyph.symbol);
        if last.is_some_and(|symbol| is_symbol(symbol, self.rules) || symbol == ')') {
            self.write(place, "×");
        }
        match degree.trim() {
            // The sign alone also suits the head of a worked root.
            sign @ ("2" | "3") if self.is_word(&radicand) && self.is_at_end_of_row() => {
                self.write(place, if sign == "2" { "√" } else { "∛" });
                self.cell.extend(radicand);
            }
            name @ ("2" | "3") => {
                self.write(place, if name == "2" { "sqrt" } else { "cbrt" });
                self.write_bracketed(place, radicand);
            }
            other if other.parse::<u32>().is_ok() => {
                self.write(place, "(");
                self.write_bracketed(place, radicand);
                self.write(place, &format!("^(1/'{other}'))"));
            }
            _ => return Err(fault(place, "the degree of a root must be a number")),
        }
        Ok(())
    }

    fn is_at_end_of_row(&mut self) -> bool {
        self.skip_spaces();
        matches!(&self.input[self.next..], [first, second, ..] if (first.symbol, second.symbol) == ('\\', '\\'))
    }

    /// A bar marks a number's digits, or after a point the digits that recur.
    fn overline(&mut self, place: &Glyph) -> Result<()> {
        let barred = self.argument(place)?;
        let before = self.cell.iter().rev().take(limits::WORKED_LENGTH.most);
        let places = before.take_while(|glyph| is_symbol(glyph.symbol, self.rules)).count();
        let point = self.cell.len().checked_sub(places + 1);
        if barred.is_empty() || point.is_none_or(|index| self.cell[index].symbol != '.') {
            self.cell.extend(barred);
            return Ok(());
        }
        if !self.is_word(&barred) {
            return Err(fault(place, "only digits can recur"));
        }
        // By Fine and Wilf's theorem, no other group then seems to recur in a longer run.
        for _ in 0..2 + places.div_ceil(barred.len()) {
            self.cell.extend_from_slice(&barred);
        }
        self.write(place, "...");
        Ok(())
    }

    fn begin(&mut self, place: &Glyph) -> Result<()> {
        let name = self.raw_argument(place)?;
        let Some(arguments) = environment_arguments(&name) else {
            let why = format!("the LaTeX environment {} is not understood", excerpt(&name));
            return Err(fault(place, why));
        };
        for _ in 0..arguments {
            self.raw(['[', ']']);
            self.raw_argument(place)?;
        }
        self.end_table()?;
        self.open.push(place.clone());
        self.is_in_system = name == "cases";
        Ok(())
    }

    fn end_equation(&mut self, place: &Glyph) {
        let is_filler =
            |glyph: &mut Glyph| glyph.symbol.is_whitespace() || matches!(glyph.symbol, ',' | ';');
        while self.cell.pop_if(is_filler).is_some() {}
        self.write(place, "; ");
    }

    fn end_cell(&mut self) {
        let cell = table::tidied(std::mem::take(&mut self.cell));
        let cell = if table::is_equation(&cell) { self.closed_up(&cell) } else { cell };
        self.cells.push(cell);
    }

    /// A formula prints no space between two single symbols, as in `\text{A} \text{B}`.
    fn closed_up(&self, cell: &[Glyph]) -> Vec<Glyph> {
        let is_single = |word: &[Glyph]| {
            word.len() == 1 && self.is_word(word) && !word[0].symbol.is_lowercase()
        };
        let mut closed = Vec::new();
        let mut follows_single = false;
        for word in cell.split(|glyph| glyph.symbol == ' ') {
            let goes_on = follows_single && is_single(word);
            if !closed.is_empty() && !goes_on {
                closed.push(cell[0].with(' '));
            }
            closed.extend_from_slice(word);
            follows_single = is_single(word);
        }
        closed
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.rows.push(TableRow::Cells(std::mem::take(&mut self.cells)));
    }

    fn end_table(&mut self) -> Result<()> {
        self.end_row();
        let lines = table::set(&std::mem::take(&mut self.rows))?;
        // The full stop of the sentence that an array stands in.
        let is_punctuation = |line: &Vec<Glyph>| matches!(text_of(line).trim(), "." | ",");
        if lines.iter().all(is_punctuation) {
            return Ok(());
        }
        if !self.lines.is_empty() {
            self.lines.push(Vec::new());
        }
        self.lines.extend(lines);
        Ok(())
    }
}
