//! Small integers with a literal for each value, and functions of them as tables of clauses.

use std::collections::BTreeMap;

use super::order::Circuit;
use crate::error::Result;
use crate::sat::cnf::Lit;

/// Exactly one of the literals is true.
#[derive(Clone)]
pub(super) struct OneHot(pub BTreeMap<i64, Lit>);

impl OneHot {
    pub fn constant(value: i64) -> OneHot {
        OneHot([(value, Lit::TRUE)].into())
    }

    pub fn is(&self, value: i64) -> Lit {
        self.0.get(&value).copied().unwrap_or(Lit::FALSE)
    }
}

impl Circuit {
    /// `f(a, b)`.
    pub(super) fn table(
        &mut self,
        a: &OneHot,
        b: &OneHot,
        f: impl Fn(i64, i64) -> i64,
    ) -> Result<OneHot> {
        let mut result = OneHot(BTreeMap::new());
        // For each result and value of `b`, the values of `a` that lead to it.
        let mut causes: BTreeMap<(i64, i64), Vec<Lit>> = BTreeMap::new();
        for (&x, &is_x) in &a.0 {
            for (&y, &is_y) in &b.0 {
                let value = f(x, y);
                let is_value = *result.0.entry(value).or_insert_with(|| self.cnf.fresh());
                self.cnf.add([!is_x, !is_y, is_value]);
                causes.entry((value, y)).or_default().push(is_x);
            }
            self.check()?;
        }
        // These keep the other results false, in far fewer clauses than pairwise exclusion would.
        for (&value, &is_value) in &result.0 {
            for (&y, &is_y) in &b.0 {
                let causes = causes.remove(&(value, y)).unwrap_or_default();
                self.cnf.add([!is_value, !is_y].into_iter().chain(causes));
            }
            self.check()?;
        }
        self.cnf.add(result.0.values().copied());
        Ok(result)
    }
}
