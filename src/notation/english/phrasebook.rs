//! Reads `phrases.txt`, the one table of English.
//!
//! A line `name:` opens a kind of phrase, and each indented line under it is one way to word it:
//! `PATTERN => MEANING`. A line `@name` opens a plain list of words. `meaning.rs` describes meanings.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `digit~` | `digit` or `digits` |
//! | `is/are` | one of those words |
//! | `(a b\|c)`, `[a b\|c]` | one of the choices; in square brackets, perhaps none |
//! | `"("` | a bracket |
//! | `<term>`, `<term2>` | a phrase of the kind `term`, whose value the meaning can use by that name |
//!
//! Kinds that the table does not define, such as `<letter>`, are in `matcher.rs`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(super) const PHRASES: &str = include_str!("phrases.txt");

/// The wordings of each kind of phrase.
type Wordings = FxHashMap<&'static str, Vec<Wording>>;

/// The words of each list, by their first letters.
type Lists = FxHashMap<(&'static str, Option<char>), Vec<&'static str>>;

pub(super) static WORDINGS: LazyLock<Wordings> = LazyLock::new(read_wordings);
static LISTS: LazyLock<Lists> = LazyLock::new(read_lists);

pub(super) enum Pattern {
    /// Any one of these words.
    Word(Vec<&'static str>),
    /// A phrase of a kind, under the name that the meaning knows it by.
    Phrase { kind: &'static str, name: &'static str },
    /// Any one of these rows.
    Choice(Vec<Vec<Pattern>>),
}

pub(super) struct Wording {
    pub pattern: Pattern,
    pub meaning: &'static str,
    /// It is tried only at one of these words, which spares most wordings at most places.
    pub first_words: WordFilter,
}

/// A set of words, with a bit for each by its hash. So it may hold a few more than were put in.
pub(super) type WordFilter = u128;

pub(super) const ANY_WORD: WordFilter = WordFilter::MAX;

/// The filter that holds a word and its plural.
pub(super) fn filter_of(word: &str) -> WordFilter {
    let stem = word.trim_end_matches(['s', '~']);
    1 << stem.bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % WordFilter::BITS)
}

/// Each indented line, with the heading that it stands under.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    PHRASES.lines().filter_map(move |line| {
        let entry = line.trim();
        if entry.is_empty() || entry.starts_with('#') || entry.starts_with("e.g. ") {
            return None;
        }
        if !line.starts_with(' ') {
            heading = entry.trim_end_matches(':');
            return None;
        }
        Some((heading, entry))
    })
}

fn read_lists() -> Lists {
    let mut lists = Lists::default();
    for (heading, entry) in entries() {
        let Some(list) = heading.strip_prefix('@') else { continue };
        for word in entry.split(' ') {
            lists.entry((list, word.chars().next())).or_default().push(word);
        }
    }
    lists
}

fn read_wordings() -> Wordings {
    let mut wordings = Wordings::default();
    for (kind, entry) in entries().filter(|(heading, _)| !heading.starts_with('@')) {
        let (pattern, meaning) = entry.split_once(" => ").unwrap_or((entry, ""));
        let pattern = Pattern::Choice(rows(&mut pieces(pattern).into_iter()));
        let first_words = first_words(&pattern, ANY_WORD, &wordings);
        wordings.entry(kind).or_default().push(Wording { pattern, meaning, first_words });
    }
    wordings
}

/// The words with which a pattern can start, if what follows it starts with one of `after`.
/// A phrase that is built in, or is not among the `earlier` ones, may start with any.
fn first_words(pattern: &Pattern, after: WordFilter, earlier: &Wordings) -> WordFilter {
    match pattern {
        Pattern::Word(words) => words.iter().fold(0, |all, word| all | filter_of(word)),
        Pattern::Phrase { kind, .. } => earlier.get(kind).map_or(ANY_WORD, |wordings| {
            wordings.iter().fold(0, |all, wording| all | wording.first_words)
        }),
        Pattern::Choice(rows) => rows.iter().fold(0, |all, row| {
            all | row.iter().rfold(after, |after, one| first_words(one, after, earlier))
        }),
    }
}

/// Whether a list of the table has this word, which is in small letters.
pub(in crate::notation) fn is_listed(list: &'static str, word: &str) -> bool {
    let matches = |entry: &&str| match entry.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == *entry,
    };
    LISTS.get(&(list, word.chars().next())).is_some_and(|entries| entries.iter().any(matches))
}

/// Whether a word of a pattern, such as `digit~`, matches a word of the text.
pub(super) fn matches_word(pattern: &str, word: &str) -> bool {
    match pattern.strip_suffix('~') {
        Some(singular) => word == singular || word.strip_suffix('s') == Some(singular),
        None => word == pattern,
    }
}

/// Cuts a pattern into its brackets, bars and words.
fn pieces(mut pattern: &'static str) -> Vec<&'static str> {
    let mut pieces = Vec::new();
    while !pattern.is_empty() {
        let mut is_quoted = false;
        let ends_word = |symbol| {
            is_quoted ^= symbol == '"';
            !is_quoted && " ()[]|".contains(symbol)
        };
        let length = pattern.find(ends_word).unwrap_or(pattern.len()).max(1);
        pieces.push(&pattern[..length]);
        pattern = pattern[length..].trim_start();
    }
    pieces
}

/// The choices up to the closing bracket, or to the end.
fn rows(pieces: &mut std::vec::IntoIter<&'static str>) -> Vec<Vec<Pattern>> {
    let mut choices = Vec::new();
    let mut row = Vec::new();
    while let Some(piece) = pieces.next() {
        match piece {
            ")" | "]" => break,
            "|" => choices.push(std::mem::take(&mut row)),
            "(" => row.push(Pattern::Choice(rows(pieces))),
            "[" => {
                row.push(Pattern::Choice(rows(pieces).into_iter().chain([Vec::new()]).collect()))
            }
            _ => row.push(word_or_phrase(piece)),
        }
    }
    choices.push(row);
    choices
}

fn word_or_phrase(piece: &'static str) -> Pattern {
    match piece.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        Some(name) => Pattern::Phrase { kind: name.trim_end_matches(char::is_numeric), name },
        None => Pattern::Word(piece.split('/').map(|word| word.trim_matches('"')).collect()),
    }
}
