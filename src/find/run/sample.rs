//! Chooses finds that have little in common.
//!
//! A find that is like an earlier one after renaming is dropped. One that shares no word and no key
//! with those chosen is taken at once. The others wait, and fill the places that are left when enough
//! have been seen, those with the least in common first.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::packed::Packed;
use crate::error::Result;
use crate::find::{Found, Likeness};
use crate::puzzle::layout::{Layout, RowName};

/// So many finds are looked at for each place, before any that repeats a word is taken.
const SEEN_PER_PLACE: usize = 8;
const SEEN_BESIDES: usize = 32;
/// A large sample has to repeat words anyway, so it looks at only so many finds more than it takes.
const MOST_SPARE: usize = 512;
/// Each place is filled by the best of so many waiting finds, so that the work grows as the sample.
const COMPARED: usize = 256;
/// Two puzzles with one key give each other away, so that counts as many shared words.
const KEY_WEIGHT: usize = 1000;

/// What two finds may have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::find) enum Feature {
    Word(String),
    Key(String),
}

struct Waiting {
    find: Packed,
    /// Places in [`Sampler::uses`].
    features: Vec<usize>,
}

struct FeatureUse {
    weight: usize,
    /// How many of the chosen finds have it.
    chosen: usize,
}

pub(super) struct Sampler {
    size: usize,
    chosen: usize,
    seen: FxHashSet<Likeness>,
    waiting: Vec<Waiting>,
    /// Where among the waiting finds the next comparison starts.
    cursor: usize,
    places: FxHashMap<Feature, usize>,
    uses: Vec<FeatureUse>,
}

impl Sampler {
    /// Every find has the `common` features, so they count for nothing.
    pub fn new(size: usize, common: Vec<Feature>) -> Sampler {
        Sampler {
            size,
            chosen: 0,
            seen: FxHashSet::default(),
            waiting: Vec::new(),
            cursor: 0,
            places: common.into_iter().map(|feature| (feature, 0)).collect(),
            uses: vec![FeatureUse { weight: 0, chosen: 0 }],
        }
    }

    pub fn can_fill_every_place(&self) -> bool {
        self.seen.len() >= self.size
    }

    pub fn has_seen_enough(&self) -> bool {
        let enough = (self.size * SEEN_PER_PLACE + SEEN_BESIDES).min(self.size + MOST_SPARE);
        self.chosen == self.size || self.seen.len() >= enough
    }

    /// Gives the find back if it is chosen at once.
    pub fn offer(&mut self, found: Found) -> Option<Found> {
        if !self.seen.insert(found.likeness()) {
            return None;
        }
        let features = features(&found).into_iter().map(|one| self.place_of(one)).collect_vec();
        if self.overlap(&features) == 0 {
            self.choose(&features);
            return Some(found);
        }
        self.waiting.push(Waiting { find: Packed::of(found), features });
        None
    }

    /// A waiting find that is unlike those chosen, while there are places left.
    pub fn next_best(&mut self) -> Option<Result<Found>> {
        if self.chosen == self.size {
            return None;
        }
        let count = self.waiting.len();
        let compared = (0..count.min(COMPARED)).map(|step| (self.cursor + step) % count);
        let best = compared.min_by_key(|&place| self.overlap(&self.waiting[place].features))?;
        self.cursor += COMPARED;
        let Waiting { find, features } = self.waiting.swap_remove(best);
        self.choose(&features);
        Some(find.unpack())
    }

    fn place_of(&mut self, feature: Feature) -> usize {
        let weight = if matches!(feature, Feature::Key(_)) { KEY_WEIGHT } else { 1 };
        *self.places.entry(feature).or_insert_with(|| {
            self.uses.push(FeatureUse { weight, chosen: 0 });
            self.uses.len() - 1
        })
    }

    fn overlap(&self, features: &[usize]) -> usize {
        features.iter().map(|&place| self.uses[place].weight * self.uses[place].chosen).sum()
    }

    fn choose(&mut self, features: &[usize]) {
        self.chosen += 1;
        for &place in features {
            self.uses[place].chosen += 1;
        }
    }
}

fn features(found: &Found) -> Vec<Feature> {
    let words = found.puzzle.layouts().iter().flat_map(chosen_words).collect_vec();
    let key = found.key().map(|key| Feature::Key(key.phrase().into()));
    words.into_iter().unique().map(Feature::Word).chain(key).collect()
}

/// Nobody chose the rows of a working, or the letters of a grid.
fn chosen_words(layout: &Layout) -> Vec<String> {
    match layout {
        Layout::Grid(_) => Vec::new(),
        // A product of many factors, whose words are the runs of unknowns.
        Layout::Line(line) => {
            let runs = line.pieces.split(|(_, unknown)| unknown.is_none());
            let words = runs.filter(|run| !run.is_empty());
            words.map(|word| word.iter().map(|&(letter, _)| letter).collect()).collect()
        }
        _ => {
            let rows = layout.rows().into_iter();
            let chosen = rows.filter(|(name, _)| !matches!(name, RowName::Working(_)));
            chosen.map(|(_, row)| row.iter().map(|symbol| symbol.shown).collect()).collect()
        }
    }
}
