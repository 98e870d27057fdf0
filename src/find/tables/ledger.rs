//! Decides when a table has paid for itself.
//!
//! A table costs as much as solving hundreds of puzzles. So it is built only once that much has been
//! spent on puzzles that it would have answered. A small list therefore builds none, and no list
//! takes much more than twice as long as it would with the best choice made in advance.

use rustc_hash::FxHashMap;

use super::{Batch, Built, Pair, PatternTable, Steps, Tables};
use crate::error::Result;
use crate::runtime::Watch;

/// A thread forgets what it has spent when it has met so many patterns.
const MOST_ACCOUNTS: usize = 1 << 17;

static NO_PUZZLES: PatternTable = PatternTable { entries: Vec::new(), smallest: u64::MAX };

struct Account {
    built: Option<Built>,
    /// What is still to be spent before the batch is built.
    owing: Steps,
}

/// One thread's record of what each pattern has cost it.
pub(in crate::find) struct Ledger<'a> {
    tables: &'a Tables,
    accounts: FxHashMap<Batch, Account>,
    watch: Watch,
}

impl<'a> Ledger<'a> {
    pub fn new(tables: &'a Tables, watch: &Watch) -> Self {
        Ledger { tables, accounts: FxHashMap::default(), watch: watch.clone() }
    }

    /// Whether a word of this length can be in a table.
    pub fn covers(&self, length: usize) -> bool {
        length <= self.tables.purpose.longest
    }

    /// The pair's table, if there is one or it has been paid for. If not, it calls `solve`, and
    /// charges the table with the steps that this took.
    pub fn table_or(
        &mut self,
        pair: Pair,
        solve: impl FnOnce() -> Result<Steps>,
    ) -> Result<Option<&PatternTable>> {
        let tables = self.tables;
        if self.accounts.len() > MOST_ACCOUNTS {
            self.accounts.clear();
        }
        let batch = tables.batch_of(pair);
        let open = || Account { built: None, owing: tables.cost(batch) };
        let account = self.accounts.entry(batch).or_insert_with(open);
        if account.built.is_none() {
            account.built = match account.owing {
                0 => tables.get_or_build(batch, &self.watch)?,
                _ => tables.get(batch),
            };
        }
        let Some(built) = &account.built else {
            account.owing = account.owing.saturating_sub(solve()?);
            return Ok(None);
        };
        Ok(Some(built.get(&pair).unwrap_or(&NO_PUZZLES)))
    }
}
