//! The forms in which word lists come, and how the first lines of a file show which it has.

use itertools::Itertools;

use super::spreadsheet::{Spreadsheet, is_number};
use crate::notation::line::Line;

/// So many lines are enough to tell the form.
pub(super) const TELLING_LINES: usize = 200;

pub(super) enum ListForm {
    /// Words between spaces, commas or semicolons.
    Plain,
    /// A spelling dictionary: the number of entries, and then lines such as `send/SZGR`.
    Hunspell,
    Spreadsheet(Spreadsheet),
}

impl ListForm {
    pub fn of(first_lines: &[Line]) -> ListForm {
        let lines = first_lines.iter().filter(|line| has_content(&line.text)).collect_vec();
        if is_hunspell(&lines) {
            return ListForm::Hunspell;
        }
        Spreadsheet::among(&lines).map_or(ListForm::Plain, ListForm::Spreadsheet)
    }
}

fn has_content(line: &str) -> bool {
    !line.trim_start().starts_with('#') && line.contains(char::is_alphanumeric)
}

/// A filter such as `grep` may have dropped the count, and then the flags alone must show it.
fn is_hunspell(lines: &[&Line]) -> bool {
    let parts = || lines.iter().filter_map(|line| line.text.split_once('/'));
    if lines.first().is_some_and(|line| is_number(&line.text)) {
        return parts().next().is_some();
    }
    let has_flags = |(stem, flags): &(&str, &str)| {
        stem.contains(char::is_lowercase) && flags.contains(char::is_uppercase)
    };
    parts().filter(has_flags).count() * 3 > lines.len()
}

/// The entry on a line of a Hunspell dictionary. Indented lines are comments, and what follows a
/// slash, a tab or a tag such as ` po:` describes the word.
pub(super) fn hunspell_stem(line: &str) -> &str {
    if line.starts_with(char::is_whitespace) {
        return "";
    }
    let entry = line.split(['/', '\t', '#']).next().unwrap_or_default();
    let tag = entry.find(':').and_then(|colon| entry[..colon].rfind(' '));
    entry[..tag.unwrap_or(entry.len())].trim_end()
}
