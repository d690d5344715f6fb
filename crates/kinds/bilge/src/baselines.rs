//! The two usual strategies, to measure `lookahead` against. Each rates one swap; `behind` is its worth, negated.

use multiversion::multiversion;
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::picture::Cell;

use super::bits::Bits;
use super::mask::Spot;
use super::rules::{Board, Rules};
use super::strategy::Ranked;

const REFILLS: u32 = 100;

/// What the swap earns from the known pieces.
pub fn greedy(mut board: Bits, swap: Cell, rules: Rules) -> Ranked {
    Ranked { swap, behind: -f64::from(board.swap(Spot::of(swap), rules)), then: Vec::new() }
}

/// That, and the mean over random refills, left to settle, of the best greedy score that follows.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn monte_carlo(board: Bits, swap: Cell, rules: Rules, random: &mut Xoshiro256PlusPlus) -> Ranked {
    let mut known = board;
    let now = known.swap(Spot::of(swap), rules);
    // Nothing comes in after a quiet swap, so all its refills are the same.
    let (refills, mut later) = (if now == 0 { 1 } else { REFILLS }, 0);
    for _ in 0..refills {
        let mut after = board;
        after.swap_at_random(Spot::of(swap), rules, random);
        later += best_strike(&after, rules).map_or(0, |(points, _)| points);
    }
    let then = best_strike(&known, rules).map(|(_, next)| next.cell()).into_iter().collect();
    Ranked { swap, behind: -f64::from(now) - f64::from(later) / f64::from(refills), then }
}

#[inline(always)]
fn best_strike(board: &Bits, rules: Rules) -> Option<(u32, Spot)> {
    let mut best = None;
    for swap in board.strikes().spots() {
        best = best.max(Some(({ *board }.swap(swap, rules), swap)));
    }
    best
}

/// For the benchmark: a job that makes each allowed swap of these boards in full, and adds up their points.
pub fn resolve_all(boards: &[Board], rules: Rules) -> impl Fn() -> u64 {
    #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
    fn resolve(boards: &[Bits], rules: Rules) -> u64 {
        let mut points = 0;
        for board in boards {
            for swap in board.swaps().spots() {
                points += u64::from({ *board }.swap(swap, rules));
            }
        }
        points
    }
    let boards: Vec<Bits> = boards.iter().map(Bits::of).collect();
    move || resolve(&boards, rules)
}
