//! A puzzle with nothing round it, to hand to a solver.

use crate::error::{Error, Result};
use crate::notation::print::with_caption;
use crate::puzzle::{Puzzle, Rules};
use crate::sheet::spoilers::{given_outright, is_answer};
use crate::sheet::terms;

impl Puzzle {
    /// A text and rules that read as this puzzle and say no more. The text has the caption, but none
    /// of the comments, titles, remarks or JSON fields in which an answer may have been written.
    ///
    /// It fails if the givens are the whole answer.
    ///
    /// ```
    /// let puzzle: cryptarith::Puzzle = "TO + GO = OUT (one word, 1-0)  # 21 + 81 = 102".parse()?;
    /// assert_eq!(puzzle.bare()?.0, "TO + GO = OUT (one word, 1-0)");
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn bare(&self) -> Result<(String, Rules)> {
        if !is_answer(self) && given_outright(self).iter().all(|&given| given) {
            return Err(Error::usage("the givens leave no letter to find, so they are the answer"));
        }
        // A link holds only text, so each text is read back to be sure that it gives this puzzle.
        // Several layouts may need `system` to be read as one. A layout from an old link may read
        // otherwise today, as dots that are now decimal points do, and then the one line serves.
        let system = self.rules().system;
        for (text, system) in
            [(self.layout(), system), (self.layout(), true), (self.to_string(), system)]
        {
            let text =
                terms::caption(self).map_or(text.clone(), |caption| with_caption(&text, &caption));
            let rules = Rules { base: None, key_order: None, system, ..self.rules().clone() };
            if Puzzle::parse(&text, &rules).is_ok_and(|read| read.model() == self.model()) {
                return Ok((text, rules));
            }
        }
        Err(Error::usage("this puzzle reads differently without the text round it"))
    }
}
