//! Feeds libFuzzer's inputs to the reader that `READER` names. `docs/architecture.md` has the command.
#![no_main]

#[path = "../tests/suite/readers/exercise.rs"]
mod exercise;

static READER: std::sync::LazyLock<fn(&[u8])> = std::sync::LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let known = exercise::READERS.iter().find(|reader| reader.0 == name);
    known.expect("READER must be puzzles, words, cnf or answer").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
