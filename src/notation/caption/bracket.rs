//! What a bracket after a puzzle holds: parts of a caption, conditions, and remarks.

use std::cell::LazyCell;
use std::ops::Range;

use super::{Caption, wording};
use crate::notation::line::Line;
use crate::notation::vocabulary::{Likeness, has_comparison, likeness, opening_joiner};

/// Reads the characters `inside` a bracket of `line`. `chars` are the line's, in their plain forms.
pub(super) fn read(line: &Line, chars: &[char], inside: Range<usize>) -> Caption {
    let glyphs = LazyCell::new(|| line.glyphs());
    let mut caption = Caption::default();
    let mut others = Vec::new();
    // `AB, CD and EF are prime` is one condition, so words in capitals wait for what follows.
    let mut subjects_start = None;
    for part in parts(chars, inside) {
        let text = String::from_iter(&chars[part.clone()]);
        let joiner = opening_joiner(&text).map_or(0, |length| text[..length].chars().count());
        let stated: String = text.chars().skip(joiner).collect();
        let is_condition =
            has_comparison(&text) || likeness(&stated) != Likeness::None || text.contains(" IS ");
        if is_condition && !wording::forbids_zero(&text) {
            let mut start = part.start + joiner;
            if let Some((first, count)) = subjects_start.take() {
                others.truncate(count);
                start = first;
            }
            caption.conditions.extend(Line::of_glyphs(glyphs[start..part.end].to_vec()));
            continue;
        }
        let is_subject = text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
        if !is_subject {
            subjects_start = None;
        } else if subjects_start.is_none() {
            subjects_start = Some((part.start, others.len()));
        }
        others.push(text);
    }
    caption.merge(wording::in_brackets(&others.join(",")));
    caption
}

/// Cuts at each comma or semicolon that is in no inner bracket.
fn parts(chars: &[char], inside: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = inside.start;
    let mut depth = 0usize;
    for index in inside.clone() {
        match chars[index] {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' | ';' if depth == 0 => {
                parts.push(start..index);
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.push(start..inside.end);
    parts
}
