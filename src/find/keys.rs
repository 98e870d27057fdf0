//! Finds key phrases: anagrams of a puzzle's letters, with the captions that make them its key.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::WordList;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::letter::capital;
use crate::puzzle::{KeyOrder, LetterCase, Solution, all_digits, digits_in};
use crate::solve::Options;

/// A phrase that has each of a puzzle's letters once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPhrase {
    /// One to three words, with spaces between them.
    pub phrase: String,
    /// The order of digits in which the key spells the phrase. Digits that no letter has come last.
    pub order: KeyOrder,
    /// The caption to print with the puzzle, such as `(2 words, 1-0)`.
    pub caption: String,
}

/// Every phrase of one to three listed words that is made of the solved puzzle's letters. Those in
/// one of the four usual orders come first, and then those with the fewest words.
///
/// ```
/// use cryptarith::find::{self, WordList};
/// use cryptarith::{Options, Puzzle};
///
/// let options = Options::default();
/// let outcome = "PLACE + DOOM = REDID".parse::<Puzzle>()?.solve(&options)?;
/// let phrases = find::keys(&outcome.solutions[0], &WordList::new(["coda", "prelim"])?, &options)?;
/// assert_eq!((&*phrases[0].phrase, &*phrases[0].caption), ("PRELIM CODA", "(2 words, 1-0)"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn keys(solution: &Solution, words: &WordList, options: &Options) -> Result<Vec<KeyPhrase>> {
    let (puzzle, watch) = (solution.puzzle(), options.watch());
    if puzzle.rules().shared_digits || puzzle.rules().case != LetterCase::Ignored {
        return Err(Error::usage(
            "a key phrase needs one case of letters, each with a digit of its own",
        ));
    }
    let digit_of: HashMap<char, u8> =
        solution.letters().map(|(letter, digit)| (capital(letter), digit)).collect();
    let digits =
        |text: &str| text.chars().filter_map(|letter| digit_of.get(&letter).copied()).collect_vec();
    let set_of = |digits: &[u8]| digits.iter().fold(0u64, |set, digit| set | 1 << digit);
    let all = set_of(&digit_of.values().copied().collect_vec());
    let mut by_set: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
    for word in words.words() {
        let set = set_of(&digits(word));
        if set.count_ones() as usize == word.chars().count() {
            by_set.entry(set).or_default().push(word);
        }
    }
    // Each way to split the letters comes up once, with its parts in falling order.
    let mut splits = Vec::new();
    let holding_top = |rest: u64| {
        by_set
            .range(1 << rest.ilog2()..=rest)
            .map(|(&set, _)| set)
            .filter(move |set| set & !rest == 0)
    };
    for first in (all != 0).then(|| holding_top(all)).into_iter().flatten() {
        watch.check()?;
        let rest = all ^ first;
        let seconds = if rest == 0 { vec![0] } else { holding_top(rest).collect() };
        let whole = seconds
            .into_iter()
            .filter(|&second| second == rest || by_set.contains_key(&(rest ^ second)));
        splits.extend(whole.map(|second| [first, second, rest ^ second]));
        limits::KEY_PHRASES.check(splits.len())?;
    }
    let (base, usual) = (puzzle.base(), KeyOrder::usual());
    let mut phrases = Vec::new();
    for split in splits {
        let choices = split.iter().filter_map(|set| by_set.get(set)).multi_cartesian_product();
        for chosen in
            choices.flat_map(|chosen| chosen.clone().into_iter().permutations(chosen.len()))
        {
            let (phrase, count) = (chosen.iter().join(" "), chosen.len());
            let listed = digits(&phrase);
            let named = usual.iter().find(|order| order.digits(base).starts_with(&listed));
            let unused = digits_in(all_digits(base) & !all);
            let order = named
                .cloned()
                .unwrap_or_else(|| KeyOrder::listed(listed.into_iter().chain(unused).collect()));
            let in_base = if base == 10 { String::new() } else { format!(", base {base}") };
            let caption =
                format!("({count} word{}, {order}{in_base})", if count == 1 { "" } else { "s" });
            phrases.push((named.is_none(), count, KeyPhrase { phrase, order, caption }));
            limits::KEY_PHRASES.check(phrases.len())?;
        }
    }
    phrases.sort_unstable_by(|a, b| (a.0, a.1, &a.2.phrase).cmp(&(b.0, b.1, &b.2.phrase)));
    Ok(phrases.into_iter().map(|(_, _, phrase)| phrase).collect())
}
