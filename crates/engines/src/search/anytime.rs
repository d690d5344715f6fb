//! Chooses the method by running them in turn, with four times the effort each round.
//!
//! Breadth-first search gets the most, and ends every small puzzle in the first round. The others have a route
//! ready for when a limit ends it. Effort is counted in moves tried, so the result does not depend on the clock.

use unstuck_base::budget::Budget;
use unstuck_base::error::{Result, Status};

use super::breadth::Breadth;
use super::guided::Ladder;
use super::{Best, Guided};

const FIRST_EFFORT: u64 = 1 << 19;
/// The last round, where there is no time limit.
const LAST_EFFORT: u64 = 1 << 31;
/// Breadth-first search gets this many times the effort of the others.
const SHARE: u64 = 16;
/// What the others get after breadth-first search has run out of memory.
const PARTING_EFFORT: u64 = 1 << 24;

/// A kind's own way to find a good route with about so much effort.
pub type Improvise<'a> = &'a mut dyn FnMut(u64, &mut Best) -> Result<()>;

/// Works on `best` until it is proven or a limit comes. Where there is no route, gives the number of states seen.
pub fn fewest(
    space: &mut dyn Guided,
    start: &[u64],
    budget: &Budget,
    best: &mut Best,
    improvise: Improvise,
) -> Result<Option<usize>> {
    let last_effort = budget.time_left().map_or(LAST_EFFORT, |_| u64::MAX);
    fewest_within(space, start, last_effort, budget, best, improvise)
}

/// [`fewest`], which gives up after the round of `last_effort`.
pub fn fewest_within(
    space: &mut dyn Guided,
    start: &[u64],
    last_effort: u64,
    budget: &Budget,
    best: &mut Best,
    improvise: Improvise,
) -> Result<Option<usize>> {
    best.prove(space.bound(start).into());
    let (mut breadth, mut ladder) = (Breadth::new(start, budget)?, Ladder::default());
    let mut others = |space: &mut dyn Guided, effort: u64, best: &mut Best| {
        unless_full(improvise(effort, best), budget)?;
        unless_full(ladder.climb(space, start, effort, budget, best), budget)
    };
    let mut effort = FIRST_EFFORT;
    while !best.is_proven() && effort <= last_effort {
        let advanced = breadth.advance(space, effort);
        best.prove(breadth.bound);
        match advanced {
            Ok(Some(outcome)) => match outcome.route {
                Some(route) => best.settle(route.moves),
                None => return Ok(Some(outcome.reached)),
            },
            Ok(None) => others(space, effort / SHARE, best)?,
            Err(error) => {
                unless_full(Err(error.clone()), budget)?;
                drop(breadth);
                others(space, if best.has_route() { PARTING_EFFORT / 8 } else { PARTING_EFFORT }, best)?;
                return Err(error);
            }
        }
        effort = effort.saturating_mul(4);
    }
    Ok(None)
}

/// One method's lack of memory does not end the others.
pub fn unless_full(ended: Result<()>, budget: &Budget) -> Result<()> {
    match ended {
        Err(error) if error.status() == Status::Stopped => budget.check(),
        ended => ended,
    }
}
