//! The names and numbers that puzzles are printed under: `12.`, `C-1.`, `(a)`, `Problem D-9`.

const HEADINGS: [&str; 12] = [
    "problem", "puzzle", "question", "exercise", "example", "task", "enigma", "teaser", "no.",
    "nr.", "q.", "ex.",
];

const LONGEST_CODE: usize = 10;

/// A label at the start of a text.
pub(super) struct Label<'a> {
    /// Without its punctuation.
    pub name: &'a str,
    /// What closes it, if anything does.
    pub closing: Option<char>,
    pub is_bracketed: bool,
    pub rest: &'a str,
}

pub(super) fn leading(text: &str) -> Option<Label<'_>> {
    let text = text.trim_start();
    let (first, after_first) = first_word(text);
    if first.contains(char::is_lowercase)
        && HEADINGS.iter().any(|one| first.eq_ignore_ascii_case(one))
    {
        let (word, rest) = first_word(after_first.trim_start());
        let code = word.trim_end_matches(['.', ':', ')']);
        let name = &text[..text.len() - rest.len() - (word.len() - code.len())];
        return Some(Label { name, closing: None, is_bracketed: false, rest })
            .filter(|_| is_code(code));
    }
    let closing = first.chars().next_back().filter(|last| matches!(last, '.' | ':' | ')' | ']'))?;
    let code = &first[..first.len() - 1];
    let (name, fits) = match code.strip_prefix(['(', '[']) {
        // `(A)` and `(1-0)` are no labels.
        Some(name) => {
            let is_plain = name.chars().all(|one| one.is_ascii_digit() || one.is_lowercase());
            (name, is_plain && matches!(closing, ')' | ']'))
        }
        None => (code, closing != ']'),
    };
    let is_bracketed = code.starts_with('(');
    let label = Label { name, closing: Some(closing), is_bracketed, rest: after_first };
    (fits && is_code(name)).then_some(label)
}

/// The name, if the text is a label and nothing else.
pub(super) fn whole(text: &str) -> Option<&str> {
    leading(text).filter(|label| label.rest.trim().is_empty()).map(|label| label.name)
}

/// As `whole`, for a text that a wide gap sets off from its puzzle. There `C-1` needs no full stop.
pub(super) fn in_margin(text: &str) -> Option<&str> {
    let text = text.trim();
    let is_series = text.split_once('-').is_some_and(|(series, number)| {
        series.starts_with(char::is_alphabetic) && number.parse::<u32>().is_ok() && is_code(text)
    });
    if is_series {
        return Some(text);
    }
    // `B.` may be the end of the puzzle.
    whole(text).filter(|_| !text.ends_with('.') || text.contains([' ', '-']))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// `12`, `3.1`, `C-1`, `Q4`, `a` or `iv`.
fn is_code(text: &str) -> bool {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || matches!(symbol, '-' | '.');
    let is_edge = |symbol: char| symbol.is_ascii_alphanumeric();
    if text.len() > LONGEST_CODE || !text.chars().all(is_part) {
        return false;
    }
    let letters = text.matches(char::is_alphabetic).count();
    let is_numbered = text.contains(|symbol: char| symbol.is_ascii_digit()) && letters <= 2;
    let is_roman = text.chars().all(|symbol| "ivxIVX".contains(symbol));
    text.starts_with(is_edge)
        && text.ends_with(is_edge)
        && (is_numbered || is_roman || text.len() == 1)
}
