//! What it means when two words meet: letter spacing, or an `x` for times.

use super::token::{Token, TokenKind, Tokens};
use crate::error::Result;

pub(super) fn settle(tokens: &mut Tokens) -> Result<()> {
    let word_follows_operand =
        |pair: &[Token]| ends_operand(&pair[0]) && pair[1].kind == TokenKind::Word;
    if !tokens.list.windows(2).any(word_follows_operand) {
        return Ok(());
    }
    if is_letter_spaced(tokens) {
        join_letters(tokens)?;
    }
    for index in 1..tokens.list.len() {
        if ends_operand(&tokens.list[index - 1]) && may_be_times(tokens, index) {
            tokens.list[index].kind = TokenKind::Times;
        }
    }
    Ok(())
}

fn ends_operand(token: &Token) -> bool {
    use TokenKind::{Close, Constant, Superscript, Word};
    matches!(token.kind, Word | Constant | Close | Superscript)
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
    let has_long_word =
        indices.clone().any(|index| is_word(tokens, index) && tokens.symbols(index).len() > 1);
    !has_long_word
        && indices.any(|index| is_surely_word(tokens, index) && is_surely_word(tokens, index + 1))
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
