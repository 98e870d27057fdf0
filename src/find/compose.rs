//! Writes out a worked multiplication, division or root as a puzzle.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;

use super::query::{captioned, searched};
use super::words::capitals;
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::headline;
use crate::notation::line::normalise;
use crate::notation::print::{self, Shown};
use crate::puzzle::letter::{capital, digit_symbol, is_letter};
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Builder, Cell, KeyOrder, Puzzle, Role, Rules, Template};
use crate::runtime::Watch;
use crate::solve::{Options, Verdict};

/// Letters for the digits that the headline leaves without one. X and V, which can be read as
/// operators, are left out.
const FRESH: &str = "ABCDEFGHIJKLMNOPQRSTUWYZΓΔΘΛΞΠΣΦΨΩБЖЯ";

/// How to write out the working. Start from the default, which is one line in base 10.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// 2 to 36. When `None`, the key order decides, or else it is 10.
    pub base: Option<u32>,
    /// In columns, and not on one line.
    pub stacked: bool,
    /// The root, quotient or multiplier has no digit 0.
    pub no_zero: bool,
    /// A letter for each digit, in `key_order`. Spaces are ignored.
    pub key: Option<String>,
    /// The order of the digits in `key`; `0-9` by default.
    pub key_order: KeyOrder,
}

/// The working for one assignment that fits the headline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Composed {
    /// The puzzle, in a form that [`Puzzle::parse`] reads back.
    pub text: String,
    /// The working in digits, on one line.
    pub numbers: String,
    /// Whether the puzzle has exactly one solution.
    pub is_unique: bool,
}

/// The letter of each digit, where it has one.
type Lettering = Vec<Option<char>>;

/// Reports the working for each assignment that fits `headline`, until `report` breaks.
///
/// A headline is words, such as `THIRTEEN / TALENT = AH` or `√STOREHOUSE = DEMON`, where a remainder
/// may be left; or numbers with no `=`, such as `387769 / 1407`.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{self, Style};
///
/// let mut style = Style::default();
/// (style.key, style.key_order) = (Some("my red light".into()), "0-1".parse()?);
/// let mut text = String::new();
/// find::compose("387769 / 1407", &style, &Options::default(), |composed| {
///     text = composed.text;
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(text, "GREEDY / TIME = HEL; - HRTI = TMDGD; - YRIY = EREY; - EMGL = RII");
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn compose(
    headline: &str,
    style: &Style,
    options: &Options,
    mut report: impl FnMut(Composed) -> ControlFlow<()>,
) -> Result<()> {
    let rules =
        Rules { base: style.base, key_order: Some(style.key_order.clone()), ..Rules::default() };
    let (base, watch) = (rules.checked_base()?, options.watch());
    let key = style
        .key
        .as_ref()
        .map_or(Ok(vec![None; base as usize]), |key| lettering(key, &style.key_order, base))?;
    let mut write = |numbers: Worked<BigUint>, lettering| -> Result<_> {
        let has_zero = numbers.factor.to_radix_be(base).contains(&0);
        if style.no_zero && has_zero {
            return Ok(ControlFlow::Continue(()));
        }
        write_out(&numbers, lettering, style, base, &watch).map(&mut report)
    };
    if !normalise(headline).contains(['=', '＝']) && !headline.contains(" root ") {
        return write(from_numbers(headline, base)?, key).map(drop);
    }
    let (puzzle, words) = from_words(headline, &key, base)?;
    for solution in searched(&puzzle, &watch) {
        let (solution, mut lettering) = (solution?, key.clone());
        for (letter, digit) in solution.letters() {
            lettering[usize::from(digit)] = Some(capital(letter));
        }
        let digit = |cell: &Cell| match *cell {
            Cell::Digit(digit) => digit,
            Cell::Unknown(index) => solution.digits()[usize::from(index)],
        };
        let numbers = words
            .map(|word| word.iter().fold(BigUint::ZERO, |value, cell| value * base + digit(cell)));
        if numbers.factor != BigUint::ZERO && write(numbers, lettering)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn lettering(key: &str, order: &KeyOrder, base: u32) -> Result<Lettering> {
    let letters = capitals(&normalise(key)).chars().filter(|&symbol| symbol != ' ').collect_vec();
    if letters.len() != base as usize
        || !letters.iter().all_unique()
        || !letters.iter().copied().all(is_letter)
    {
        return Err(Error::usage(format!("--key must have {base} letters, all different")));
    }
    Ok(order
        .digits(base)
        .into_iter()
        .zip(letters)
        .sorted()
        .map(|(_, letter)| Some(letter))
        .collect())
}

fn read(text: &str, base: u32) -> Result<Worked<Vec<char>>> {
    let worked = headline(text, &Rules { base: Some(base), ..Rules::default() })?;
    worked.words().map(Vec::len).try_for_each(|length| limits::WORKED_LENGTH.check(length))?;
    Ok(worked)
}

/// The puzzle whose solutions are the assignments that fit a headline of words, and those words.
fn from_words(text: &str, key: &Lettering, base: u32) -> Result<(Puzzle, Worked)> {
    let (symbols, used) = (read(text, base)?, capitals(&normalise(text)));
    let is_used =
        |letter: &char| symbols.words().flatten().any(|&symbol| capital(symbol) == *letter);
    let givens = key
        .iter()
        .zip(0..)
        .filter_map(|(letter, digit)| Some((letter.filter(is_used)?, digit)))
        .collect();
    let mut builder = Builder::new(Rules { base: Some(base), givens, ..Rules::default() })?;
    let words =
        symbols.try_map(|word| builder.word(word, Role::Operand).map_err(|(_, error)| error))?;
    words.open_headline().into_iter().try_for_each(|relation| builder.require(relation))?;
    let puzzle = builder.finish()?;
    if let Some(stray) =
        puzzle.letters().find(|&letter| key[0].is_some() && !key.contains(&Some(capital(letter))))
    {
        return Err(Error::usage(format!("--key has no {stray}, which {used} needs")));
    }
    match puzzle.model().obstacle() {
        Some(_) if puzzle.letters().count() > base as usize => Err(Error::usage(format!(
            "nothing can fit: the headline has more than {base} different letters (try --base)"
        ))),
        _ => Ok((puzzle, words)),
    }
}

/// Completes a headline of numbers, such as `387769 / 1407`.
fn from_numbers(text: &str, base: u32) -> Result<Worked<BigUint>> {
    let refusal = || {
        Error::input(
            "expected numbers above 0, as in `387769 / 1407` or `√1582925`, or words with `=`, as in `THIRTEEN / TALENT = AH`",
        )
    };
    let number = |word: &Vec<char>| {
        BigUint::parse_bytes(String::from_iter(word).as_bytes(), base)
            .filter(|number| number.bits() > 0)
    };
    // The reader wants a third number. It is worked out below.
    let symbols = read(&format!("{text} = 1"), base)
        .map_err(|error| if error.place().is_some() { refusal() } else { error })?;
    let mut numbers = symbols.try_map(|word| number(word).ok_or_else(refusal))?;
    match (numbers.operation, &numbers.operand) {
        (Operation::Multiplication, Some(multiplicand)) => {
            numbers.whole = multiplicand * &numbers.factor
        }
        (_, Some(divisor)) => numbers.factor = &numbers.whole / divisor,
        (_, None) => numbers.factor = numbers.whole.nth_root(numbers.group() as u32),
    }
    if numbers.factor == BigUint::ZERO {
        return Err(Error::input(
            "the divisor is larger than the dividend, so there is no working",
        ));
    }
    Ok(numbers)
}

fn write_out(
    numbers: &Worked<BigUint>,
    mut lettering: Lettering,
    style: &Style,
    base: u32,
    watch: &Watch,
) -> Result<Composed> {
    let (digits, placement) = numbers.calculate(base);
    let taken = lettering.clone();
    let mut fresh = FRESH.chars().filter(|&letter| !taken.contains(&Some(letter)));
    let shown = |symbols: Vec<char>| Shown { cells: vec![Cell::Digit(0); symbols.len()], symbols };
    let mut letter = |&digit: &u8| {
        *lettering[usize::from(digit)].get_or_insert_with(|| fresh.next().unwrap_or('?'))
    };
    let letters = digits.map(|word| shown(word.iter().map(&mut letter).collect()));
    let one_line = |worked: &Worked<Shown>| {
        let mut line = Template::default();
        print::one_line(worked, &mut line);
        line.text()
    };
    let text = captioned(
        if style.stacked { print::stacked(&letters, &placement) } else { one_line(&letters) },
        base,
    );
    // What counts is the text as a solver will read it.
    let verdict = searched(&Puzzle::parse(&text, &Rules::default())?, watch).finish()?.verdict;
    let numbers =
        one_line(&digits.map(|word| shown(word.iter().copied().map(digit_symbol).collect())));
    match verdict {
        Verdict::Unknown => Err(Error::stopped()),
        Verdict::None => {
            Err(Error::internal(format!("the working {numbers} does not solve its own puzzle")))
        }
        _ => Ok(Composed { text, numbers, is_unique: verdict == Verdict::Unique }),
    }
}
