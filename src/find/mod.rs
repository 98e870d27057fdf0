//! Find and compose new puzzles.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use cryptarith::Options;
//! use cryptarith::find::{self, Event, Query, WordList};
//!
//! let words = WordList::new(["send", "more", "money", "cash"])?;
//! let mut found = Vec::new();
//! find::sums(&words, &Query::default(), &Options::default(), |event| {
//!     if let Event::Found(one) = event {
//!         found.push(one.to_string());
//!     }
//!     ControlFlow::Continue(())
//! })?;
//! assert!(found.contains(&"MORE + SEND = MONEY".to_string()));
//! # Ok::<(), cryptarith::Error>(())
//! ```
//!
//! | To make | Call | With |
//! |---|---|---|
//! | sums, products or shapes | [`sums`], [`products`], [`shapes`] | [`Query`] |
//! | puzzles that are true under a key | [`from_keys`] | [`KeyQuery`] |
//! | doubly-true sums | [`doubly_true`] | [`ValueQuery`] |
//! | products of many factors | [`factors`] | [`FactorQuery`] |
//! | grids | [`grids`] | [`GridQuery`] |
//! | any of these, as the program does: by theme too, and without slurs | [`Request::run`] | [`Request`] |
//!
//! The searches use the timeout, cancellation and threads of their [`Options`](crate::Options). One
//! that stops early fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).

mod candidate;
mod compose;
mod doubly_true;
mod found;
mod from_keys;
mod grids;
mod key;
mod key_phrases;
mod lettering;
mod lexicon;
mod named;
mod pattern;
mod products;
mod query;
mod request;
mod run;
mod shapes;
mod sums;
mod tables;
mod words;
pub(crate) mod working;

pub use compose::{Composed, Style, compose};
pub use doubly_true::{Language, NumberWords, ValueQuery, doubly_true};
pub use found::{Event, Found};
pub use from_keys::{KeyForm, KeyQuery, from_keys};
pub use grids::{GridQuery, grids};
pub use key::Key;
pub use key_phrases::{KeyPhrase, keys};
pub use pattern::Pattern;
pub use products::{FactorQuery, factors, products};
pub use query::{Query, Selection, Sort, WordUse};
pub use request::{Kind, Request, WordSource};
pub use shapes::shapes;
pub use sums::sums;
pub use words::{WordList, is_everyday};

// What `generate` and `sheet` build on, besides `working`.
pub(crate) use candidate::{Candidate, search_alone, searched};
pub(crate) use found::Likeness;
pub(crate) use words::whole_text;
