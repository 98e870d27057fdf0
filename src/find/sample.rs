//! Chooses finds that have little in common.
//!
//! A find that shares no word and no key with those chosen is taken at once. The others wait, and
//! fill the places that are left when enough have been seen, those with the least in common first.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::Found;

/// So many finds are looked at for each place, before any that repeats a word is taken.
const SEEN_PER_PLACE: usize = 8;
const SEEN_BESIDES: usize = 32;
/// Two puzzles with one key give each other away, so that counts as many shared words.
const KEY_WEIGHT: usize = 1000;

pub(super) struct Sampler {
    size: usize,
    chosen: usize,
    /// The text of every find so far.
    seen: HashSet<String>,
    waiting: Vec<Candidate>,
    /// How many of the chosen finds have each feature.
    uses: HashMap<Feature, usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Feature {
    Word(String),
    Key(String),
}

struct Candidate {
    found: Found,
    features: Vec<Feature>,
}

impl Candidate {
    fn new(found: Found) -> Candidate {
        let text = found.puzzle.to_string().replace(['\'', '√', '∛'], "");
        // Rows of working are not words that anyone chose, and nor is the `gives root` of a root.
        let headline = text.split(';').next().unwrap_or_default();
        let is_word = |token: &&str| {
            token.starts_with(char::is_alphabetic) && !matches!(*token, "gives" | "cube" | "root")
        };
        let words = headline.split(' ').filter(is_word).unique();
        let mut features = words.map(|word| Feature::Word(word.into())).collect_vec();
        if let Some(key) = found.key() {
            features.push(Feature::Key(key.phrase().into()));
        }
        Candidate { found, features }
    }
}

impl Sampler {
    pub fn new(size: usize) -> Sampler {
        Sampler { size, chosen: 0, seen: HashSet::new(), waiting: Vec::new(), uses: HashMap::new() }
    }

    pub fn seen(&self) -> usize {
        self.seen.len()
    }

    pub fn has_seen_enough(&self) -> bool {
        self.chosen == self.size || self.seen() >= self.size * SEEN_PER_PLACE + SEEN_BESIDES
    }

    /// Gives the find back if it is chosen at once.
    pub fn offer(&mut self, found: Found) -> Option<Found> {
        if !self.seen.insert(found.to_string()) {
            return None;
        }
        let candidate = Candidate::new(found);
        if self.overlap(&candidate) == 0 {
            return Some(self.choose(candidate));
        }
        self.waiting.push(candidate);
        None
    }

    /// The waiting find that is most unlike those chosen, while there are places left.
    pub fn next_best(&mut self) -> Option<Found> {
        if self.chosen == self.size {
            return None;
        }
        let best = self.waiting.iter().position_min_by_key(|candidate| self.overlap(candidate))?;
        let candidate = self.waiting.swap_remove(best);
        Some(self.choose(candidate))
    }

    fn overlap(&self, candidate: &Candidate) -> usize {
        let cost = |feature: &Feature| {
            let weight = if matches!(feature, Feature::Key(_)) { KEY_WEIGHT } else { 1 };
            weight * self.uses.get(feature).unwrap_or(&0)
        };
        candidate.features.iter().map(cost).sum()
    }

    fn choose(&mut self, candidate: Candidate) -> Found {
        self.chosen += 1;
        for feature in candidate.features {
            *self.uses.entry(feature).or_default() += 1;
        }
        candidate.found
    }
}
