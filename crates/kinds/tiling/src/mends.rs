//! Tries the slips that a player may have made, and offers those that tile.

use unstuck_base::budget::Budget;
use unstuck_base::edit::Mend;
use unstuck_base::error::{Error, Status};
use unstuck_engines::cover::Effort;

use super::slips::{self, Slip};
use super::{Tiling, solve};

/// The steps for a first try at one slip, for a second try, and for all of them: a second or two.
const QUICK_STEPS: u64 = 300_000;
const THOROUGH_STEPS: u64 = 20_000_000;
const ALL_STEPS: u64 = 80_000_000;
/// Slips that are kept for a second try, and that are offered. Each may hold a whole board.
const MOST_WAITING: usize = 64;
const MOST_OFFERED: usize = 500;

/// Adds to a proof of failure every single slip that tiles, the likeliest first, or else pairs of slips.
pub fn mending(error: Error, tiling: &Tiling, budget: &Budget) -> Error {
    if error.status() != Status::Unsolvable {
        return error;
    }
    let mut trials = Trials { effort: Effort::at_most(ALL_STEPS, budget), is_complete: true };
    let mut mends = trials.tiling_ones(slips::singles(tiling));
    // A rule loosened is the least likely slip, and no reason to pass over two misread pieces.
    let loosened = trials.tiling_ones(slips::rule_slips(tiling));
    if mends.is_empty() {
        mends = trials.tiling_ones(slips::pairs(tiling));
    }
    let error = error.offering(mends).offering(loosened);
    if trials.is_complete { error } else { error.with_mends_cut() }
}

struct Trials<'a> {
    effort: Effort<'a>,
    is_complete: bool,
}

impl Trials<'_> {
    fn tiling_ones(&mut self, slips: impl Iterator<Item = Slip>) -> Vec<Mend> {
        let (mut mends, mut waiting) = (Vec::new(), Vec::new());
        for (rank, (mended, mend)) in slips.enumerate() {
            if self.is_spent() || mends.len() == MOST_OFFERED {
                self.is_complete = false;
                break;
            }
            match self.tiles(&mended, QUICK_STEPS) {
                Some(tiles) => mends.extend(tiles.then_some((rank, mend))),
                None if waiting.len() < MOST_WAITING => waiting.push((rank, mended, mend)),
                None => self.is_complete = false,
            }
        }
        // The hard ones have waited, so that none of them spends the steps that an easy one needs.
        for (rank, mended, mend) in waiting {
            let tiles = if self.is_spent() { None } else { self.tiles(&mended, THOROUGH_STEPS) };
            self.is_complete &= tiles.is_some();
            mends.extend((tiles == Some(true)).then_some((rank, mend)));
        }
        mends.sort_by_key(|&(rank, _)| rank);
        mends.into_iter().map(|(_, mend)| mend).collect()
    }

    fn is_spent(&self) -> bool {
        self.effort.is_spent() || self.effort.budget.check().is_err()
    }

    /// `None` where so many steps do not tell.
    fn tiles(&mut self, tiling: &Tiling, steps: u64) -> Option<bool> {
        // Wording a slip is work too.
        self.effort.spend(16 * (tiling.pieces.len() + 8 * tiling.placed.len())).ok()?;
        match self.effort.share(steps, |effort| solve::search(tiling, effort)) {
            Ok(cover) => cover.map(|_| true),
            Err(error) => (error.status() != Status::Stopped).then_some(false),
        }
    }
}
