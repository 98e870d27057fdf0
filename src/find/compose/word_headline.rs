//! A headline of words, such as `THIRTEEN / TALENT = AH`.

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::find::found::value;
use crate::find::lettering::Lettering;
use crate::find::words::capitals;
use crate::limits;
use crate::message::{Setting, message};
use crate::notation::headline;
use crate::notation::line::normalise;
use crate::puzzle::letter::capital;
use crate::puzzle::worked::Worked;
use crate::puzzle::{Builder, Puzzle, Role, Rules, Solution};

pub(super) struct WordHeadline {
    /// Its solutions are the assignments that fit the headline.
    pub puzzle: Puzzle,
    words: Worked,
}

impl WordHeadline {
    pub fn read(text: &str, key: &Lettering, base: u32) -> Result<WordHeadline> {
        let mut rules = Rules { base: Some(base), ..Rules::default() };
        let symbols = headline(text, &rules)?;
        for word in symbols.words() {
            limits::WORKED_LENGTH.check(word.len())?;
        }
        for (letter, digit) in key.pairs() {
            if symbols.words().flatten().any(|&symbol| symbol.changed(capital) == letter) {
                rules.givens.push((letter, digit));
            }
        }
        let mut builder = Builder::new(rules)?;
        let words = symbols.try_map(|word| {
            builder.word(word.iter().copied(), Role::Operand).map_err(|(_, error)| error)
        })?;
        for relation in words.open_headline() {
            builder.require(relation)?;
        }
        let puzzle = builder.finish()?;
        if key.is_complete()
            && let Some(stray) = puzzle.letters().find(|&letter| !key.has(letter))
        {
            let shown = capitals(&normalise(text));
            return Err(Error::usage(message!(
                Setting::Key,
                format!(" has no {stray}, which {shown} needs")
            )));
        }
        if puzzle.letters().count() > base as usize {
            let why =
                format!("nothing can fit: the headline has more than {base} different letters");
            return Err(Error::usage(message!(why).advising(Setting::Base(None))));
        }
        Ok(WordHeadline { puzzle, words })
    }

    pub fn numbers(&self, solution: &Solution) -> Worked<BigUint> {
        self.words.map(|word| value(word, solution))
    }
}
