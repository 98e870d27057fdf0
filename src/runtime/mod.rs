//! Clocks and threads. No other part of the library reads the time or starts a thread.

pub(crate) mod ordered;
mod watch;
pub(crate) mod workers;

pub(crate) use watch::Watch;
