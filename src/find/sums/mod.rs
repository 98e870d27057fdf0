//! Searches a word list for sums with exactly one solution.
//!
//! For each result, the words that could be addends are put in groups that bring the same new
//! letters. Addends are then chosen in group order, so each sum comes up once, and a whole group is
//! dropped as soon as its letters are too many. Sums of two words have quicker methods, in `pairs`.

mod addends;
mod clash;
mod lanes;
mod lookup;
mod pairs;
mod pool;
mod sieve;
mod squares;
#[cfg(test)]
mod tests;
mod trial;
mod weights;

use std::ops::ControlFlow;

use super::lexicon::Lexicon;
use super::query::check_addends;
use super::{Event, Query, WordList, run};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::solve::Options;
use addends::AddendSearch;
use lookup::SumTables;
use pairs::PairSearch;
use pool::Pooled;

/// Reports every sum of the listed words that has exactly one solution, each once, until `report`
/// breaks. A word may be added to itself. See the [module](super) for an example.
pub fn sums(
    words: &WordList,
    query: &Query,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    let least = *query.addends.start();
    check_addends(&query.addends)?;
    let lexicon = Lexicon::new(words, query.base, query.ideal, &query.word_use(), &watch)?;
    if query.no_repeats && lexicon.words.len() <= least {
        let why = format!("{least} addends and a result need {} words with ", least + 1);
        return Err(Error::usage(message!("nothing can match: ", why, Setting::NoRepeats)));
    }
    let selection = query.selection();
    let picks = query.addends.end().saturating_sub(lexicon.included.len());
    let work = lexicon.work(&lexicon.results, picks).cut(&selection);
    if *query.addends.end() > 2 || lexicon.has_numbers {
        let new_searcher =
            |watch| Pooled::new(AddendSearch::new(&lexicon, query, &watch), &lexicon, query, watch);
        return run::search(work, &selection, options, &watch, new_searcher, report);
    }
    let tables = SumTables::new(&lexicon, query, &watch);
    let new_searcher = |watch| {
        let search = PairSearch::new(&lexicon, query, tables.as_ref(), &watch);
        Pooled::new(search, &lexicon, query, watch)
    };
    run::search(work, &selection, options, &watch, new_searcher, report)
}
