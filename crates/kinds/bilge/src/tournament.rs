//! Seeded games by the plain rules, to measure a strategy's points a move.

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::Result;

use super::rules::points;
use super::{Effort, Game, Setup, Strategy};

/// Moves that are not counted, since a new board is richer than one that has been played on.
const WARM_UP: u32 = 50;
/// A set-up and its strike go together, so single moves are no independent samples. Runs of this many nearly are.
const BATCH: usize = 25;

#[derive(Clone, Copy, Debug)]
pub struct Tournament {
    pub setup: Setup,
    pub effort: Effort,
    pub games: u32,
    /// Counted moves in each game.
    pub moves: u32,
}

/// The counted moves of one strategy.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub moves: u64,
    pub points: u64,
    pub thinking: Duration,
    /// The points of each full batch, and then of the one that is filling.
    batches: Vec<u32>,
}

/// A mean, and the half-width of its 95% confidence interval where there are enough moves for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub margin: Option<f64>,
}

impl Tournament {
    /// Adds to `tally` until the games or the budget end. One seed deals every strategy the same games.
    pub fn play(&self, strategy: Strategy, tally: &mut Tally, budget: &Budget) -> Result<()> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(budget.seed());
        let (task, length) = (format!("{}, {} colours", strategy.name(), self.setup.colours), WARM_UP + self.moves);
        let thinker = budget.clone().with_listener(|_| {});
        for played in 0..self.games {
            let mut game = Game::new(self.setup, seeds.next_u64())?;
            for made in 0..length {
                let (began, thinker) = (budget.now(), thinker.clone().with_seed(seeds.next_u64()));
                let swap = strategy.rank(&game.board, game.rules, self.effort, &thinker)?[0].swap;
                // A thought that a limit cut short is not counted.
                budget.check()?;
                let thinking = budget.now().saturating_sub(began);
                let points = points(&game.swap(swap));
                if made >= WARM_UP {
                    tally.add(points, thinking);
                }
                let done = u64::from(played) * u64::from(length) + u64::from(made);
                budget.report(Progress::Working {
                    task: &task,
                    done,
                    total: Some(u64::from(self.games) * u64::from(length)),
                });
            }
        }
        Ok(())
    }
}

impl Tally {
    pub(super) fn add(&mut self, points: u32, thinking: Duration) {
        self.batches.resize(self.moves as usize / BATCH + 1, 0);
        self.batches[self.moves as usize / BATCH] += points;
        self.moves += 1;
        self.points += u64::from(points);
        self.thinking += thinking;
    }

    /// Points a move, once there is one. The interval is Student's, over the batches' means.
    pub fn rate(&self) -> Option<Estimate> {
        let batches = &self.batches[..self.moves as usize / BATCH];
        let (means, count) = (batches.iter().map(|&points| f64::from(points) / BATCH as f64), batches.len() as f64);
        let (centre, freedom) = (means.clone().sum::<f64>() / count, count - 1.0);
        let variance = means.map(|mean| (mean - centre).powi(2)).sum::<f64>() / freedom;
        // Within 1% of the t distribution's 97.5% point, from 3 degrees of freedom on.
        let t = 1.96 + 2.37 / freedom + 3.9 / freedom.powi(2);
        let margin = (freedom >= 3.0).then(|| t * (variance / count).sqrt());
        (self.moves > 0).then(|| Estimate { mean: self.points as f64 / self.moves as f64, margin })
    }
}

impl Estimate {
    /// The ratio to an independent estimate, unless that is zero.
    pub fn over(self, other: Self) -> Option<Self> {
        let mean = self.mean / other.mean;
        let margin = self.margin.zip(other.margin).map(|(own, others)| own.hypot(mean * others) / other.mean);
        mean.is_finite().then_some(Self { mean, margin })
    }
}
