//! LaTeX as contest sites have it, turned into the text that it would print.
//!
//! A command that is not in `commands` is an error, since dropping it could change the sum.

mod commands;
pub(super) mod delimiters;
mod maths;

use commands::{Command, Delimiter, WIDE_GAP, command, environment_arguments, is_system};

use super::table::{self, HARD_SPACE, TableRow};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Glyph, Style, excerpt, text_of};
use crate::puzzle::Rules;

/// The lines that `glyphs` print. An empty one stands between two environments.
pub(super) fn read(
    glyphs: Vec<Glyph>,
    is_in_display: bool,
    rules: &Rules,
) -> Result<Vec<Vec<Glyph>>> {
    let mut typesetter = Typesetter {
        input: &glyphs,
        rules,
        next: 0,
        depth: 0,
        open: Vec::new(),
        is_in_system: false,
        formula: is_in_display.then_some(Delimiter::Display),
        style: None,
        has_had_formula: false,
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

struct Typesetter<'a> {
    input: &'a [Glyph],
    rules: &'a Rules,
    next: usize,
    depth: usize,
    /// The `\begin` of each open environment.
    open: Vec<Glyph>,
    /// If the rows are equations, they are those of one puzzle, as in `cases` and `align`.
    is_in_system: bool,
    /// What opened the formula that is being read.
    formula: Option<Delimiter>,
    /// The style that a command gives to its argument.
    style: Option<Style>,
    has_had_formula: bool,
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

    /// The next few characters, unread.
    fn ahead(&self, count: usize) -> String {
        text_of(&self.input[self.next..self.input.len().min(self.next + count)])
    }

    fn is_in_formula(&self) -> bool {
        self.formula.is_some() || !self.open.is_empty()
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(char::is_whitespace) {
            self.next += 1;
        }
    }

    fn write(&mut self, place: &Glyph, text: &str) {
        let usual = if self.is_in_formula() { Style::Math } else { Style::Plain };
        let mut place = place.clone();
        place.style = self.style.unwrap_or(usual);
        self.cell.extend(place.spelling(text));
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
            '_' => self.subscript(glyph)?,
            '$' if self.peek() == Some('$') && self.formula != Some(Delimiter::Inline) => {
                self.next += 1;
                self.delimit(glyph, Delimiter::Display);
            }
            '$' => self.delimit(glyph, Delimiter::Inline),
            '%' if self.starts_comment() => self.skip_line(glyph),
            '~' => self.write(glyph, " "),
            symbol => self.write(glyph, symbol.encode_utf8(&mut [0; 4])),
        }
        self.depth -= 1;
        Ok(())
    }

    /// Opens or closes a formula.
    fn delimit(&mut self, place: &Glyph, delimiter: Delimiter) {
        let closes = self.formula.take().is_some();
        let ahead = self.ahead(3);
        let opens_another =
            ["$", "\\(", "\\["].iter().any(|one| ahead.trim_start().starts_with(one));
        let last_formula = &self.cell[self.cell.len().saturating_sub(limits::WORKED_LENGTH.most)..];
        if closes && opens_another && table::is_equation(last_formula) {
            // This keeps `$A = B$ $C = D$` from being read as `A = BC = D`.
            self.write(place, WIDE_GAP);
        } else if delimiter == Delimiter::Display
            || ahead.starts_with(|next: char| closes && next.is_lowercase())
        {
            self.write(place, " ");
        }
        self.formula = Some(delimiter).filter(|_| !closes);
        self.has_had_formula = true;
    }

    /// Inside `$ $`, a `%` is more often meant as a remainder.
    fn starts_comment(&self) -> bool {
        !self.open.is_empty() || (self.has_had_formula && self.formula.is_none())
    }

    fn skip_line(&mut self, place: &Glyph) {
        let rest = self.input[self.next..].iter();
        self.next += rest.take_while(|glyph| glyph.spot().0 == place.spot().0).count();
    }

    /// What the next argument prints, in a style of its own.
    fn styled(&mut self, place: &Glyph, style: Style) -> Result<Vec<Glyph>> {
        let outer = self.style.replace(style);
        let argument = self.argument(place);
        self.style = outer;
        argument
    }

    /// A box or a line with nothing in it is a blank.
    fn write_or_blank(&mut self, place: &Glyph, inside: Vec<Glyph>) {
        if inside.iter().all(|glyph| glyph.symbol.is_whitespace()) {
            self.write(place, "□");
        } else {
            self.cell.extend(inside);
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
            Command::Delimiter(delimiter) => self.delimit(place, delimiter),
            Command::Text(text) => self.write(place, text),
            Command::Font => self.argument_in_place(place)?,
            Command::Prose => {
                let start = self.cell.len();
                self.argument_in_place(place)?;
                let text = &mut self.cell[start..];
                if text.iter().any(|glyph| glyph.symbol.is_lowercase() || glyph.symbol == '(') {
                    text.iter_mut().for_each(|glyph| glyph.style = Style::Plain);
                }
            }
            Command::Fence => {
                let next = self.ahead(2);
                self.is_in_system |= next == "\\{";
                let fence = [".", "\\{", "\\}"].into_iter().find(|one| next.starts_with(one));
                self.next += fence.map_or(0, str::len);
            }
            Command::Setting => {
                self.next += usize::from(self.peek() == Some('*'));
                self.raw(['[', ']']);
                self.raw_argument(place)?;
            }
            Command::Overline => self.overline(place)?,
            Command::Underline => {
                let inside = self.styled(place, Style::Digits)?;
                self.write_or_blank(place, inside);
            }
            Command::Boxed => {
                let inside = self.argument(place)?;
                self.write_or_blank(place, inside);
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
                self.end_table()?;
                self.is_in_system = false;
            }
            Command::EndOfRow => {
                if self.peek() == Some('[') {
                    self.raw(['[', ']']);
                }
                self.end_row();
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
        let follows_brace = std::mem::take(&mut self.is_in_system);
        self.end_table()?;
        self.open.push(place.clone());
        self.is_in_system = follows_brace || is_system(&name);
        Ok(())
    }

    fn end_cell(&mut self) {
        let cell = table::tidied(std::mem::take(&mut self.cell));
        self.cells.push(table::closed_up(cell, self.rules));
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.rows.push(TableRow::Cells(std::mem::take(&mut self.cells)));
    }

    fn end_table(&mut self) -> Result<()> {
        self.end_row();
        let rows = std::mem::take(&mut self.rows);
        let lines = match table::as_system(&rows).filter(|_| self.is_in_system) {
            Some(line) => vec![line],
            None => table::set(&rows)?,
        };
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
