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
//! The searches use the timeout, cancellation and threads of their [`Options`](crate::Options). One
//! that stops early fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).

mod compose;
mod found;
mod keys;
mod lexicon;
mod pattern;
mod products;
mod query;
mod runner;
mod shapes;
mod smallest;
mod stoppable;
mod sums;
mod units;
mod words;

pub use compose::{Composed, Style, compose};
pub use found::Found;
pub use keys::{KeyPhrase, keys};
pub use pattern::Pattern;
pub use products::products;
pub use query::{Event, Query};
pub use shapes::shapes;
pub use sums::sums;
pub use words::WordList;
