//! Work, counted in steps rather than seconds, so that a search which gives up does so alike on every machine.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

/// A step is some tens of nanoseconds.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

pub struct Effort<'a> {
    pub budget: &'a Budget,
    spent: u64,
    limit: u64,
    next_check: u64,
}

impl<'a> Effort<'a> {
    pub fn unlimited(budget: &'a Budget) -> Self {
        Self::at_most(u64::MAX, budget)
    }

    pub fn at_most(limit: u64, budget: &'a Budget) -> Self {
        Self { budget, spent: 0, limit, next_check: 0 }
    }

    /// Fails once the budget ends the search.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent += steps as u64;
        if self.spent >= self.next_check {
            self.next_check = self.spent + STEPS_BETWEEN_CHECKS;
            self.budget.check()?;
        }
        Ok(())
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// Runs a job that may spend only so much of what is left.
    pub fn share<T>(&mut self, steps: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.min(self.spent.saturating_add(steps));
        let result = job(self);
        self.limit = whole;
        result
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }
}
