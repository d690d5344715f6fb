//! The ways to choose a swap.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::picture::Cell;

use super::bits::Bits;
use super::rules::{Board, Rules};
use super::search::Start;
use super::worth::Weights;
use super::{baselines, lookahead};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Greedy,
    MonteCarlo,
    Lookahead,
}

/// How long `lookahead` thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Time(Duration),
    /// Boards to expand, each by two swaps.
    Work(u32),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Time(Duration::from_millis(100))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub swap: Cell,
    /// The points that it is expected to cost, against the best swap.
    pub behind: f64,
    /// The swaps that it sets up among the known pieces, ending in a strike.
    pub then: Vec<Cell>,
}

impl Strategy {
    pub const NAMED: [(&str, Self); 3] =
        [("greedy", Self::Greedy), ("monte-carlo", Self::MonteCarlo), ("lookahead", Self::Lookahead)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// Every allowed swap, best first, with ties in random order.
    pub fn rank(self, board: &Board, rules: Rules, effort: Effort, budget: &Budget) -> Result<Vec<Ranked>> {
        let mut swaps: Vec<Cell> = board.swaps().collect();
        if swaps.is_empty() {
            return Err(Error::unsolvable("No swap is possible, since every pair has a crab in it."));
        }
        let (board, mut random) = (Bits::of(board), Xoshiro256PlusPlus::seed_from_u64(budget.seed()));
        swaps.shuffle(&mut random);
        let mut ranking = match self {
            Self::Greedy => swaps.iter().map(|&swap| baselines::greedy(board, swap, rules)).collect(),
            Self::MonteCarlo => {
                let rate = |&swap| budget.check().map(|()| baselines::monte_carlo(board, swap, rules, &mut random));
                swaps.iter().map(rate).collect::<Result<_>>()?
            }
            Self::Lookahead => {
                lookahead::rate(Start { board, rules, weights: Weights::of(rules) }, &swaps, effort, budget)?
            }
        };
        ranking.sort_by(|a: &Ranked, b| a.behind.total_cmp(&b.behind));
        let best = ranking[0].behind;
        ranking.iter_mut().for_each(|ranked| ranked.behind -= best);
        Ok(ranking)
    }
}
