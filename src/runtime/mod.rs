//! Clocks and threads. No other part of the library reads the time or starts a thread.
//!
//! Invariant: everything here also works where no thread can be started, as in a browser. The
//! calling thread then does all the work.

pub(crate) mod ordered;
mod stoppable;
#[cfg(test)]
mod tests;
pub(crate) mod threads;
mod watch;
mod workers;

pub use ordered::in_order;
pub(crate) use stoppable::{Ticker, sorted_set};
pub(crate) use watch::{Guest, Watch};
/// `std::time::Instant`, except in a browser, where that one panics.
pub(crate) use web_time::Instant;
pub(crate) use workers::Workers;
