//! Looks at the budget and reports progress often enough, but not on every state.

use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::Result;

use super::Successors;

/// An expansion counts as this many words, since it takes time even where it finds no move.
const EXPANSION: usize = 256;
const WORDS_BETWEEN_CHECKS: usize = 32 * EXPANSION;
const CHECKS_BETWEEN_REPORTS: u64 = 256;

pub struct Pace<'a> {
    budget: &'a Budget,
    words: usize,
    checks: u64,
    /// The effort so far, which is counted in moves tried. A long state counts as several.
    pub spent: u64,
}

impl<'a> Pace<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, words: WORDS_BETWEEN_CHECKS, checks: 0, spent: 0 }
    }

    #[inline]
    pub fn after(&mut self, expansions: usize, next: &Successors, reached: usize) -> Result<()> {
        self.spent += (expansions + next.moves.len() + next.words.len() / 4) as u64;
        self.words += expansions * EXPANSION + next.words.len();
        if self.words < WORDS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.words = 0;
        self.checks += 1;
        if self.checks.is_multiple_of(CHECKS_BETWEEN_REPORTS) {
            self.budget.report(Progress::Working { task: "positions", done: reached as u64, total: None });
        }
        self.budget.check()
    }
}
