//! Finds the listed words that fit a stencil, in one look-up.
//!
//! A stencil names some letters, and leaves the others open. So each word is filed under every way
//! to leave some of its letters open: SEED under SEED, S11D, S221 and five more.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::stencil::MOST_SYMBOLS;
use super::{PatternTable, SymbolMap};
use crate::error::Result;
use crate::find::lexicon::{Letters, Lexicon};
use crate::runtime::{Ticker, Watch, sorted_set};

/// A list that needs more keys than this gets no index. They take about 200 MB while it is made.
const MOST_KEYS: usize = 1 << 22;
/// The byte of the first open letter. Those of named letters are below it, and 0 is no letter.
const FIRST_OPEN: u8 = 128;

/// A byte for each place of a word.
type IndexKey = u64;

fn named(letter: u8) -> u8 {
    letter + 1
}

/// A word under one key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Filed {
    /// Its letters that the key leaves open.
    open: Letters,
    word: usize,
}

pub(in crate::find) struct WordIndex {
    places: FxHashMap<IndexKey, Range<u32>>,
    filed: Vec<Filed>,
}

impl WordIndex {
    /// A key has room for a word of this length.
    pub const LONGEST: usize = 6;

    /// The index of the words that are short enough, unless they are too many.
    pub fn new(lexicon: &Lexicon, watch: &Watch) -> Result<Option<WordIndex>> {
        let mut ticker = Ticker::new(watch);
        let mut keyed = Vec::new();
        for (word, listed) in lexicon.words.iter().enumerate() {
            ticker.tick()?;
            if lexicon.length(word) > Self::LONGEST {
                continue;
            }
            for open in subsets(listed.set) {
                keyed.push((key(lexicon.letters(word), open), Filed { open, word }));
            }
            if keyed.len() > MOST_KEYS {
                return Ok(None);
            }
        }
        let mut index = WordIndex { places: FxHashMap::default(), filed: Vec::new() };
        for (key, filed) in sorted_set(keyed, watch)? {
            ticker.tick()?;
            let place = index.filed.len() as u32;
            index.places.entry(key).or_insert(place..place).end += 1;
            index.filed.push(filed);
        }
        Ok(Some(index))
    }

    /// Visits the words that are in the table, for the pair that `symbols` has named, and make a
    /// puzzle no larger than `largest`.
    pub fn each_in(
        &self,
        table: &PatternTable,
        symbols: &SymbolMap,
        largest: u64,
        mut visit: impl FnMut(usize),
    ) {
        let letters = symbols.letters();
        let mut taken: Letters = 0;
        let mut bytes = [0; MOST_SYMBOLS + 1];
        for (byte, &letter) in bytes[1..].iter_mut().zip(letters) {
            *byte = named(letter);
            taken |= 1 << letter;
        }
        for (byte, open) in bytes[1 + letters.len()..].iter_mut().zip(FIRST_OPEN..) {
            *byte = open;
        }
        for entry in table.entries.iter().filter(|entry| entry.size() <= largest) {
            let mut key = 0;
            for place in 0..Self::LONGEST {
                key |= IndexKey::from(bytes[usize::from(entry.stencil().at(place))]) << (8 * place);
            }
            let Some(places) = self.places.get(&key) else { continue };
            for filed in &self.filed[places.start as usize..places.end as usize] {
                if filed.open & taken == 0 {
                    visit(filed.word);
                }
            }
        }
    }
}

fn subsets(set: Letters) -> impl Iterator<Item = Letters> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The open letters are numbered from the right, as new symbols are.
fn key(word: &[usize], open: Letters) -> IndexKey {
    let mut bytes = [0; 64];
    let mut next_open = FIRST_OPEN;
    let mut key = 0;
    for (place, &letter) in word.iter().enumerate() {
        if open & 1 << letter == 0 {
            bytes[letter] = named(letter as u8);
        } else if bytes[letter] == 0 {
            bytes[letter] = next_open;
            next_open += 1;
        }
        key |= IndexKey::from(bytes[letter]) << (8 * place);
    }
    key
}
