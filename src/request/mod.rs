//! What the program, the page and Python ask of the library, and what they are told.
//!
//! A front end parses its own input into a request, and draws the reply. All that lies between is
//! here, so the three cannot drift apart.
//!
//! | To | Use |
//! |---|---|
//! | take rules from users | [`fields`](crate::fields), or a [`Form`] of typed texts |
//! | read a puzzle under them | [`Reading`] |
//! | solve, list, count or check it | [`Task`], which gives a [`Reply`] |
//! | search for new puzzles | the request in [`find`](crate::find) |
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use cryptarith::Options;
//! use cryptarith::request::{Reading, Task};
//!
//! let mut options = Options::default();
//! let puzzle = Reading::default().text("TWO + TWO = FOUR", &mut options)?;
//! let task: Task = serde_json::from_str(r#"{"task": "check", "unique": true}"#)?;
//! let reply = task.run(&puzzle, &mut options, &mut |_| ControlFlow::Continue(()))?;
//! assert_eq!(reply.passed, Some(false));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod form;
mod reading;
mod sentences;
mod task;

pub use form::Form;
pub use reading::Reading;
pub use task::{Repair, Reply, Task};
