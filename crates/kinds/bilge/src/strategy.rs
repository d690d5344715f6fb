//! The ways to choose a swap.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::picture::Cell;

use super::bits::Bits;
use super::plans::Plan;
use super::progress::{Measure, Progress};
use super::rules::{Board, Rules};
use super::search::{Search, Start};
use super::worth::Weights;
use super::{baselines, lookahead};

/// A swap that is passed over is at least this far behind the one that is advised.
const PASSED_OVER: f64 = 0.1;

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

    /// Every allowed swap, best first, with ties in random order. The first always makes progress.
    pub fn rank(self, board: &Board, rules: Rules, effort: Effort, budget: &Budget) -> Result<Vec<Ranked>> {
        let mut swaps: Vec<Cell> = board.swaps().collect();
        if swaps.is_empty() {
            return Err(Error::unsolvable("No swap is possible, since every pair has a crab in it."));
        }
        let plain = *board;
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
        let (measure, bytes) = match (self, lookahead::boards_to_measure(effort)) {
            (Self::Lookahead, boards) => (Measure::Plan { boards }, Search::<Plan>::bytes(boards)),
            _ => (Measure::Strike, 0),
        };
        let _tables = budget.reserve(bytes)?;
        led_by_progress(ranking, &plain, Progress::new(plain, rules, measure))
    }
}

/// Puts first the best swap that makes progress, and last those that change nothing.
fn led_by_progress(ranking: Vec<Ranked>, board: &Board, mut progress: Progress) -> Result<Vec<Ranked>> {
    let (mut idle, mut ranking): (Vec<_>, Vec<_>) = ranking.into_iter().partition(|ranked| board.is_idle(ranked.swap));
    let first = ranking.iter().position(|ranked| progress.is_made_by(ranked.swap)).ok_or_else(|| {
        let error = Error::unsolvable("No swaps can ever bring three of a colour into a line.");
        error.and("Check the board: pieces stay in their rows, and pass no crab.")
    })?;
    let best = ranking[first].behind;
    for (place, ranked) in ranking.iter_mut().enumerate() {
        ranked.behind -= best;
        // Where nothing scores, the simple strategies rate all swaps alike, but only some lead anywhere.
        let is_false_tie = ranked.behind == 0.0 && progress.is_cheap() && !progress.is_made_by(ranked.swap);
        if place < first || is_false_tie {
            ranked.behind = PASSED_OVER;
        }
    }
    ranking.sort_by(|a, b| a.behind.total_cmp(&b.behind));
    let last = ranking[ranking.len() - 1].behind + PASSED_OVER;
    idle.iter_mut().for_each(|ranked| ranked.behind = last);
    ranking.append(&mut idle);
    Ok(ranking)
}
