//! Which characters are letters, and when two of them are the same letter.

use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;

/// The plain letters of the most used scripts, which need no table.
#[inline]
pub(crate) fn is_common_letter(symbol: char) -> bool {
    if symbol.is_ascii() {
        return symbol.is_ascii_alphabetic();
    }
    let is_european = matches!(
        symbol,
        'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ſ' | 'Α'..='Ρ' | 'Σ'..='ώ' | 'Ѐ'..='џ' | 'Ḁ'..='ỿ'
    );
    let is_hebrew_or_arabic = matches!(symbol, '\u{5D0}'..='\u{5EA}' | '\u{621}'..='\u{64A}');
    let is_east_asian =
        matches!(symbol, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='\u{9FFF}' | '가'..='힣');
    let is_devanagari = matches!(symbol, '\u{900}'..='\u{963}');
    is_european || is_hebrew_or_arabic || is_devanagari || is_east_asian
}

#[inline]
pub(crate) fn is_letter(symbol: char) -> bool {
    is_common_letter(symbol) || (!symbol.is_ascii() && is_other_letter(symbol))
}

fn is_other_letter(symbol: char) -> bool {
    // Unicode counts raised letters as letters, but a reader would see a power in `Aⁿ`.
    let raised = matches!(symbol, 'ⁱ' | 'ⁿ' | 'ʰ'..='ʸ' | 'ˠ'..='ˤ' | 'ᴬ'..='ᵡ');
    (symbol.is_alphabetic() || is_combining_mark(symbol)) && !raised && !symbol.is_numeric()
}

/// The form that both cases of a letter share. Lower-casing leaves `ß`, `ı` and `ς` as they
/// are, where upper-casing would merge them with `SS`, `I` and `Σ`.
#[inline]
pub(crate) fn fold(letter: char) -> char {
    if letter.is_ascii() { letter.to_ascii_lowercase() } else { fold_other(letter) }
}

#[inline(never)]
fn fold_other(letter: char) -> char {
    super::emoji::bare(letter.to_lowercase().exactly_one().unwrap_or(letter))
}

/// One form for both cases of a letter: its capital, if it has one that reads back as the same letter.
pub(crate) fn capital(letter: char) -> char {
    let small = fold(letter);
    small
        .to_uppercase()
        .exactly_one()
        .ok()
        .filter(|&capital| fold(capital) == small)
        .unwrap_or(small)
}

/// How a digit is printed: `0` to `9`, then `A` to `Z`.
pub(crate) fn digit_symbol(digit: u8) -> char {
    char::from(if digit < 10 { b'0' + digit } else { b'A' + digit - 10 })
}

/// The plain equivalent of a full-width character.
pub(crate) fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(u32::from(symbol) - 0xFEE0).unwrap_or(symbol),
        '\u{3000}' => ' ',
        _ => symbol,
    }
}

#[test]
fn the_common_letters_are_letters_by_the_tables_too() {
    let mut common = ('\0'..=char::MAX).filter(|&symbol| is_common_letter(symbol));
    assert_eq!(common.find(|&symbol| !is_other_letter(symbol)), None);
}
