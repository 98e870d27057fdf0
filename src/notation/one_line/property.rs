//! Properties, as calls: `prime(AB)`, `not odd(A + B)`.

use itertools::Itertools;

use super::equation;
use super::lexer::TokenKind;
use super::token::Tokens;
use crate::error::Result;
use crate::notation::names::property_named;
use crate::puzzle::{Builder, Property, Relation, Role};

/// The property that starts at token `start`, if there is one, and its end.
pub(super) fn read(
    tokens: &Tokens,
    start: usize,
    builder: &mut Builder,
) -> Result<Option<(Vec<Relation>, usize)>> {
    let is_negated = tokens.kind(start + 1) == TokenKind::Word && tokens.is_keyword(start, "not");
    let name = start + usize::from(is_negated);
    if tokens.kind(name) != TokenKind::Word || tokens.kind(name + 1) != TokenKind::Open {
        return Ok(None);
    }
    let Some(close) = tokens.closing(name + 1) else { return Ok(None) };
    let is_number = tokens.symbols(name).iter().all(char::is_ascii_digit);
    let has_value = tokens.root_called(name).is_some() || tokens.calls(name, "gcd");
    if !tokens.ends_part(close + 1) || is_number || has_value {
        return Ok(None);
    }
    let Some(property) = property_named(&tokens.text(name)) else {
        let known = Property::ALL.map(Property::name).iter().join(", ");
        let why =
            format!("`{}` is not a known property; the properties are {known}", tokens.text(name));
        return Err(tokens.error(name, why));
    };
    let negation = if is_negated { "not " } else { "" };
    builder.one_line.push_text(&format!("{negation}{}(", property.name()));
    let (subject, end) = equation::expression(tokens, name + 2, Role::Condition, builder)?;
    builder.one_line.push_text(")");
    if end != close {
        return Err(tokens.unexpected(end, "an operator"));
    }
    Ok(Some((vec![Relation::property(property, subject, !is_negated)], close + 1)))
}
