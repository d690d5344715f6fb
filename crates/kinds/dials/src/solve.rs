//! The fewest moves from the linear system, or the sum of dials that no move changes.

use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::moves::Route;
use unstuck_base::words::listed;
use unstuck_engines::modular::{Invariant, Lightest, Sparse, System};

use super::{Dials, Goal, Move};

const MOST_MOVES: u64 = 100_000;
/// A longer sum is no help in words; the picture marks its dials.
const MOST_NAMED: usize = 24;

pub fn fewest_moves(dials: &Dials, from: &[u32], budget: &Budget) -> Result<Route<Move>> {
    let goal = |dial: usize, same: u32| if let Goal::Each(goals) = &dials.goal { goals[dial] } else { Some(same) };
    // A free dial is one whose positions are all alike.
    let moduli: Vec<u32> = (0..from.len()).map(|dial| goal(dial, 0).map_or(1, |_| dials.positions[dial])).collect();
    let bound = |effect: &Sparse| effect.iter().copied().filter(|&(dial, _)| moduli[dial] > 1).collect();
    let mut rows: Vec<Sparse> = dials.controls.iter().map(|control| bound(&control.effect)).collect();
    let target = |same: u32| -> Vec<u32> {
        let owed = |dial: usize| (goal(dial, same).unwrap_or(0) + dials.positions[dial] - from[dial]) % moduli[dial];
        (0..from.len()).map(owed).collect()
    };
    let system = System::new(rows.clone(), &moduli, budget)?;
    let endings = if let Goal::Same = dials.goal { moduli.iter().copied().min().unwrap_or(1) } else { 1 };
    let (mut best, mut least, mut spent): (Option<Lightest>, u64, u64) = (None, u64::MAX, 0);
    for same in 0..endings {
        if let (Err(limit), true) = (budget.check(), same > 0) {
            (best, least) = (Some(best.ok_or(limit)?), 0);
            break;
        }
        if let Some(found) = system.lightest(&target(same), dials.reversible, &mut spent, budget) {
            least = least.min(found.least);
            best = best.filter(|best| best.total() <= found.total()).or(Some(found));
        }
    }
    let Some(best) = best else {
        let invariant = match dials.goal {
            Goal::Each(_) => system.invariant(&target(0), budget)?,
            // A sum that turning all dials together leaves alone is the same for every ending.
            Goal::Same => {
                rows.push(bound(&(0..from.len()).map(|dial| (dial, 1)).collect()));
                System::new(rows, &moduli, budget)?.invariant(&target(0), budget)?
            }
        };
        let end: Vec<u32> = (0..from.len()).map(|dial| goal(dial, 0).unwrap_or(0)).collect();
        let general = || Error::unsolvable("No combination of these moves brings all the dials to the same position.");
        return Err(invariant.map_or_else(general, |invariant| unchanging(dials, &invariant, from, &end)));
    };
    if best.total() > MOST_MOVES {
        return Err(Error::stopped(format!("The answer has {} moves, past the limit of {MOST_MOVES}.", best.total())));
    }
    let repeated = |(control, &count): (usize, &i64)| {
        std::iter::repeat_n(Move { control, back: count < 0 }, count.unsigned_abs() as usize)
    };
    let moves = best.counts.iter().enumerate().flat_map(repeated).collect();
    Ok(Route::new(moves, least == best.total(), Some(least)))
}

fn unchanging(dials: &Dials, invariant: &Invariant, from: &[u32], end: &[u32]) -> Error {
    let Invariant { weights, modulus } = invariant;
    let names: Vec<String> = weights.iter().map(|&(dial, _)| dials.dial(dial)).collect();
    let (now, wanted) = (invariant.of(from), invariant.of(end));
    let reason = if weights.len() == 1 && *modulus == dials.positions[weights[0].0] {
        format!("No move turns {}, and it is not at its goal.", names[0])
    } else if weights.len() == 1 {
        format!("Every move turns {} by a multiple of {modulus} positions, so it never reaches its goal.", names[0])
    } else if weights.iter().all(|&(dial, _)| dials.positions[dial] == 2) {
        let which =
            if names.len() > MOST_NAMED { format!("the {} marked ones", names.len()) } else { listed(&names, "and") };
        format!("Every move flips an even number of {which}, but an odd number of them must flip.")
    } else {
        let term = |(&(_, weight), name): (&(usize, u32), &String)| {
            let (sign, size) = if weight > modulus / 2 { ('−', modulus - weight) } else { ('+', weight) };
            if size == 1 { format!(" {sign} {name}") } else { format!(" {sign} {size} × {name}") }
        };
        let sum: String = weights.iter().zip(&names).map(term).collect();
        let sum =
            if names.len() > MOST_NAMED { "a sum of the marked dials" } else { sum.trim_start_matches([' ', '+']) };
        format!(
            "Count positions from 0 and work out {sum}. No move changes its remainder after dividing by {modulus}. \
             That is {now} now, and would have to be {wanted}."
        )
    };
    Error::unsolvable(reason).and("Check the start, and what each move does.").marking(names)
}
