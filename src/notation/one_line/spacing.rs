//! What it means when two words meet: letter spacing, an `x` for times, or `and`, `where` or `or`.
//!
//! A word joins two relations only where it could not be an operand, so `AND + OR = NOR` is a sum.

use super::lexer::TokenKind;
use super::token::{Token, Tokens};
use crate::error::Result;
use crate::notation::line::Line;
use crate::puzzle::Rules;

pub(super) fn tokens<'a>(line: &'a Line, rules: &Rules) -> Result<Tokens<'a>> {
    let mut tokens = Tokens::unsettled(line, rules)?;
    let word_follows_operand = |pair: &[Token]| {
        ends_operand(&pair[0]) && matches!(pair[1].kind, TokenKind::Word | TokenKind::Grouped)
    };
    if tokens.list.windows(2).any(word_follows_operand) {
        settle(&mut tokens)?;
    }
    Ok(tokens)
}

fn settle(tokens: &mut Tokens) -> Result<()> {
    if is_letter_spaced(tokens) {
        for index in 0..tokens.list.len() {
            if let Some(kind) = joiner(tokens, index) {
                tokens.list[index].kind = kind;
            }
        }
        join_letters(tokens)?;
    }
    for index in 0..tokens.list.len() {
        if is_radicand_or_root(tokens, index) {
            continue;
        }
        let follows_operand = index > 0 && ends_operand(&tokens.list[index - 1]);
        if follows_operand && may_be_times(tokens, index) {
            tokens.list[index].kind = TokenKind::Times;
        } else if let Some(kind) = joiner(tokens, index)
            && (follows_operand || opens_part(tokens, index))
        {
            tokens.list[index].kind = kind;
        }
    }
    Ok(())
}

/// The words on each side of `gives root` are operands, whatever they spell.
fn is_radicand_or_root(tokens: &Tokens, index: usize) -> bool {
    let is_before = |gap: usize, word| index >= gap && tokens.is_keyword(index - gap, word);
    let is_root = is_before(1, "root") && (is_before(2, "gives") || is_before(3, "gives"));
    is_root || tokens.is_keyword(index + 1, "gives")
}

/// The `and` of `A = B, and C = D`; but in `AND x B` the `x` is times.
fn opens_part(tokens: &Tokens, index: usize) -> bool {
    let is_product = may_be_times(tokens, index + 1) && starts_operand(tokens, index + 2);
    index > 0 && tokens.ends_part(index - 1) && starts_operand(tokens, index + 1) && !is_product
}

fn joiner(tokens: &Tokens, index: usize) -> Option<TokenKind> {
    if tokens.is_keyword(index, "and") || tokens.is_keyword(index, "where") {
        return Some(TokenKind::And);
    }
    tokens.is_keyword(index, "or").then_some(TokenKind::Or)
}

fn starts_operand(tokens: &Tokens, index: usize) -> bool {
    use TokenKind::{Based, Constant, Decimal, Open, Radical, Word};
    matches!(tokens.kind(index), Word | Based | Decimal | Constant | Open | Radical(_))
}

fn ends_operand(token: &Token) -> bool {
    use TokenKind::{Based, Close, Constant, Decimal, Factorial, Superscript, Word};
    matches!(token.kind, Word | Based | Decimal | Constant | Close | Superscript | Factorial)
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
    !indices.clone().any(|index| is_long(index) && joiner(tokens, index).is_none())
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
