//! What it means when two words meet: letter spacing, an `x` for times, or a word of English.
//!
//! A word is English only where it could not be an operand, so `AND + IS = FIND` is a sum.

use super::token::{Token, TokenKind, Tokens};
use crate::error::Result;
use crate::notation::vocabulary::VERBS;

pub(super) fn settle(tokens: &mut Tokens) -> Result<()> {
    let word_follows_operand = |pair: &[Token]| {
        ends_operand(&pair[0]) && matches!(pair[1].kind, TokenKind::Word | TokenKind::Grouped)
    };
    if !tokens.list.windows(2).any(word_follows_operand) && !may_have_question(tokens) {
        return Ok(());
    }
    if is_letter_spaced(tokens) {
        for index in 0..tokens.list.len() {
            if is_joiner(tokens, index) {
                tokens.list[index].kind = TokenKind::And;
            }
        }
        join_letters(tokens)?;
    }
    let is_comparison = |token: &Token| matches!(token.kind, TokenKind::Compare(_));
    let last_comparison = tokens.list.iter().rposition(is_comparison);
    for index in 0..tokens.list.len() {
        if is_radicand_or_root(tokens, index) {
            continue;
        }
        let follows_operand = index > 0 && ends_operand(&tokens.list[index - 1]);
        if follows_operand && may_be_times(tokens, index) {
            tokens.list[index].kind = TokenKind::Times;
        } else if let Some(kind) = keyword(tokens, index, follows_operand) {
            if kind == TokenKind::Find && last_comparison > Some(index) {
                continue;
            }
            tokens.list[index].kind = kind;
            tokens.has_keywords = true;
        }
    }
    drop_question_mark(tokens);
    Ok(())
}

/// The words on each side of `gives root` are operands, whatever they spell.
fn is_radicand_or_root(tokens: &Tokens, index: usize) -> bool {
    let is_before = |gap: usize, word| index >= gap && tokens.is_keyword(index - gap, word);
    let is_root = is_before(1, "root") && (is_before(2, "gives") || is_before(3, "gives"));
    is_root || tokens.is_keyword(index + 1, "gives")
}

/// In `find (A + B) * C` no two words meet.
fn may_have_question(tokens: &Tokens) -> bool {
    let mut openings = tokens.list.iter().enumerate().skip(1);
    openings
        .any(|(index, token)| token.kind == TokenKind::Open && tokens.is_keyword(index - 1, "find"))
}

fn keyword(tokens: &Tokens, index: usize, follows_operand: bool) -> Option<TokenKind> {
    if !matches!(tokens.kind(index), TokenKind::Word | TokenKind::Grouped) {
        return None;
    }
    let follows_part = index > 0 && tokens.ends_part(index - 1);
    // In `AND x B` the `x` is times.
    let is_product = may_be_times(tokens, index + 1)
        && starts_operand(tokens, index + 2)
        && !is_verb(tokens, index + 2);
    let opens_part = follows_part && starts_operand(tokens, index + 1) && !is_product;
    if is_joiner(tokens, index) && (follows_operand || opens_part) {
        return Some(TokenKind::And);
    }
    if is_verb(tokens, index) && follows_operand {
        return Some(TokenKind::Is);
    }
    let may_ask =
        (index == 0 || follows_part || follows_operand) && starts_operand(tokens, index + 1);
    let is_what = tokens.is_keyword(index, "what")
        && tokens.is_keyword(index + 1, "is")
        && !tokens.symbols(index)[1].is_uppercase();
    if may_ask && (is_what || tokens.is_keyword(index, "find")) {
        Some(TokenKind::Find)
    } else {
        None
    }
}

fn is_joiner(tokens: &Tokens, index: usize) -> bool {
    tokens.is_keyword(index, "and") || tokens.is_keyword(index, "where")
}

fn is_verb(tokens: &Tokens, index: usize) -> bool {
    VERBS.iter().any(|verb| tokens.is_keyword(index, verb))
}

/// What is asked for has no blanks, so a `?` at its end is punctuation.
fn drop_question_mark(tokens: &mut Tokens) {
    let asks = tokens.list.iter().any(|token| token.kind == TokenKind::Find);
    let last = tokens.list.len().saturating_sub(2);
    if !asks || tokens.symbols(last).last() != Some(&'?') {
        return;
    }
    tokens.list[last].span.end -= 1;
    if tokens.list[last].span.is_empty() {
        tokens.list.remove(last);
    }
}

fn starts_operand(tokens: &Tokens, index: usize) -> bool {
    use TokenKind::{Constant, Decimal, Open, Radical, Word};
    matches!(tokens.kind(index), Word | Decimal | Constant | Open | Radical(_))
}

fn ends_operand(token: &Token) -> bool {
    use TokenKind::{Close, Constant, Decimal, Factorial, Superscript, Word};
    matches!(token.kind, Word | Decimal | Constant | Close | Superscript | Factorial)
}

fn may_be_times(tokens: &Tokens, index: usize) -> bool {
    matches!(tokens.symbols(index), ['x' | 'X' | '*'])
}

fn is_word(tokens: &Tokens, index: usize) -> bool {
    tokens.kind(index) == TokenKind::Word
}

fn is_surely_word(tokens: &Tokens, index: usize) -> bool {
    is_word(tokens, index) && !may_be_times(tokens, index)
}

/// Whether every word is one symbol, and somewhere two of them meet.
fn is_letter_spaced(tokens: &Tokens) -> bool {
    let mut indices = 0..tokens.list.len();
    let is_long = |index| is_word(tokens, index) && tokens.symbols(index).len() > 1;
    let is_letter = |index| is_surely_word(tokens, index) && !is_long(index);
    !indices.clone().any(|index| is_long(index) && !is_joiner(tokens, index))
        && indices.any(|index| is_letter(index) && is_letter(index + 1))
}

/// Reads `S E N D + M O R E` as `SEND + MORE`.
fn join_letters(tokens: &mut Tokens) -> Result<()> {
    let has_small_letter = (0..tokens.list.len())
        .any(|index| is_surely_word(tokens, index) && tokens.symbols(index)[0].is_lowercase());
    let mut list: Vec<Token> = Vec::new();
    let mut symbols = Vec::new();
    for (index, token) in tokens.list.iter().enumerate() {
        let follows_word = list.last().is_some_and(|last| last.kind == TokenKind::Word);
        let is_between_words = follows_word && is_word(tokens, index) && is_word(tokens, index + 1);
        let mut kind = token.kind;
        if is_between_words && may_be_times(tokens, index) {
            // Only a small `x` among capitals cannot be a letter.
            if has_small_letter || tokens.symbols(index) != ['x'] {
                let why = "this may be a letter or a times sign; close up the words, or use ×";
                return Err(tokens.line.error(token.at, why));
            }
            kind = TokenKind::Times;
        }
        let start = symbols.len();
        symbols.extend_from_slice(tokens.symbols(index));
        // Letters of one word are just one space apart.
        let carries_on_word =
            follows_word && kind == TokenKind::Word && token.at == tokens.list[index - 1].at + 2;
        if carries_on_word && let Some(word) = list.last_mut() {
            word.span.end = symbols.len();
        } else {
            list.push(Token { kind, span: start..symbols.len(), at: token.at });
        }
    }
    tokens.list = list;
    tokens.symbols = symbols;
    Ok(())
}
