//! Words with their letters replaced by numbers, so that sums of one pattern look the same.

/// A stencil has four bits for each place, and keeps 0 for "no letter".
pub(super) const MOST_SYMBOLS: usize = 15;

/// Up to sixteen numbers below 16. The index is a place in a word, from the right, or a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::find) struct Nibbles(pub(super) u64);

impl Nibbles {
    #[inline]
    pub(super) fn at(self, index: usize) -> u8 {
        (self.0 >> (4 * index)) as u8 & 15
    }

    /// The place must be empty, or hold this value already.
    #[inline]
    pub(super) fn with(self, index: usize, value: u8) -> Nibbles {
        Nibbles(self.0 | u64::from(value) << (4 * index))
    }

    /// How many there are, up to the last that is not 0.
    #[inline]
    pub(super) fn len(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(4) as usize
    }
}

/// The symbol in each place of a word.
pub(in crate::find) type Stencil = Nibbles;

/// Gives letters the symbols 1, 2, 3... as they first occur, in word after word, from the right.
/// The letters must be numbered below 64, and be no more than `MOST_SYMBOLS` in all.
#[derive(Clone)]
pub(in crate::find) struct SymbolMap {
    by_letter: [u8; 64],
    /// The letter of each symbol.
    letters: [u8; MOST_SYMBOLS + 1],
    count: u8,
}

impl SymbolMap {
    pub fn new() -> SymbolMap {
        SymbolMap { by_letter: [0; 64], letters: [0; MOST_SYMBOLS + 1], count: 0 }
    }

    /// The stencil of the next word, whose letters are given from the right.
    #[inline]
    pub fn name(&mut self, word: &[usize]) -> Stencil {
        let mut stencil = Stencil::default();
        for (place, &letter) in word.iter().enumerate() {
            let known = self.by_letter[letter];
            self.count += u8::from(known == 0);
            let symbol = if known == 0 { self.count } else { known };
            self.by_letter[letter] = symbol;
            self.letters[usize::from(symbol)] = letter as u8;
            stencil = stencil.with(place, symbol);
        }
        stencil
    }

    /// The stencil that a word would have if it came next.
    #[inline]
    pub fn stencil(&self, word: &[usize]) -> Stencil {
        self.clone().name(word)
    }

    /// The letters that have a symbol, in order.
    pub(super) fn letters(&self) -> &[u8] {
        &self.letters[1..=usize::from(self.count)]
    }
}
