//! Dijkstra's search: states are expanded in order of cost, which may be 0.
//!
//! A goal counts as an answer from the moment it is seen, so a limit leaves the best one so far.

use std::cmp::Reverse;

use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result, Status};
use unstuck_base::route::Route;

use super::pace::Pace;
use super::queue::Queue;
use super::rows::Rows;
use super::visited::Visited;
use super::{Outcome, Space, Successors, at_least, moves_along};

/// Least total cost. `better` hears of routes that are not yet proven.
pub fn cheapest(
    space: &mut dyn Space,
    start: &[u64],
    budget: &Budget,
    better: &mut dyn FnMut(Route<u32>),
) -> Result<Outcome> {
    search(space, start, false, budget, better)
}

/// The goal of the greatest [`Space::value`], at the least cost. The proof takes every state that can be reached.
pub fn maximize(
    space: &mut dyn Space,
    start: &[u64],
    budget: &Budget,
    better: &mut dyn FnMut(Route<u32>),
) -> Result<Outcome> {
    search(space, start, true, budget, better)
}

fn search(
    space: &mut dyn Space,
    start: &[u64],
    valued: bool,
    budget: &Budget,
    better: &mut dyn FnMut(Route<u32>),
) -> Result<Outcome> {
    let (visited, costs) = (Visited::new(start, budget)?, Rows::new(1, budget)?);
    let queue = Queue::new(budget)?;
    let mut search = Search { space, valued, visited, costs, queue, settled: 0, best: None };
    let shortest = match search.run(start, budget, better) {
        Ok(()) => true,
        Err(error) if error.status() == Status::Stopped && search.best.is_some() => false,
        Err(error) => return Err(at_least(error, search.settled)),
    };
    // That leaves room to retrace a long route.
    (search.costs, search.queue) = (Rows::new(1, budget)?, Queue::new(budget)?);
    Ok(Outcome { route: search.route(shortest)?, reached: search.visited.len() })
}

struct Search<'a> {
    space: &'a mut dyn Space,
    valued: bool,
    visited: Visited<'a>,
    costs: Rows<u64>,
    queue: Queue,
    /// Every state that costs less than this has been expanded.
    settled: u64,
    /// The best goal's value and cost, and its number.
    best: Option<((i64, Reverse<u64>), usize)>,
}

impl Search<'_> {
    fn run(&mut self, start: &[u64], budget: &Budget, better: &mut dyn FnMut(Route<u32>)) -> Result<()> {
        let (mut next, mut pace) = (Successors::default(), Pace::new(budget));
        let (mut told, mut tell_at) = (None, 0);
        self.costs.push(&[0])?;
        self.arrive(0, 0)?;
        while let Some((cost, node)) = self.queue.pop_oldest() {
            self.settled = cost;
            if !self.valued && self.best.is_some_and(|((_, Reverse(least)), _)| least <= cost) {
                break;
            }
            next.clear();
            if self.costs.row(node)[0] == cost {
                self.space.expand(self.visited.state(node), &mut next)?;
            }
            self.visited.warm(&next);
            for (_, price, state) in next.iter(start.len()) {
                let total = cost.checked_add(price).ok_or_else(|| Error::invalid("The costs add up past 64 bits."))?;
                match self.visited.insert(state, node)? {
                    (found, true) => self.costs.push(&[total]).and_then(|()| self.arrive(found, total))?,
                    (found, false) if total < self.costs.row(found)[0] => {
                        self.costs.set(found, total);
                        self.visited.set_parent(found, node);
                        self.arrive(found, total)?;
                    }
                    _ => {}
                }
            }
            // Retracing takes as long as the route, so news gets rarer as the search grows.
            if told != self.best && self.visited.len() >= tell_at {
                (told, tell_at) = (self.best, self.visited.len() / 4 * 5);
                match self.route(false) {
                    Ok(route) => route.into_iter().for_each(&mut *better),
                    // A shorter and better one may follow one that is too long for the memory.
                    Err(error) if error.status() == Status::Stopped => budget.check()?,
                    Err(error) => return Err(error),
                }
            }
            pace.after(1, &next, self.visited.len())?;
        }
        Ok(())
    }

    fn arrive(&mut self, node: usize, cost: u64) -> Result<()> {
        let state = self.visited.state(node);
        if self.space.is_goal(state)? {
            let merit = (if self.valued { self.space.value(state)? } else { 0 }, Reverse(cost));
            if self.best.is_none_or(|(best, _)| merit > best) {
                self.best = Some((merit, node));
            }
        }
        self.queue.push(cost, node)
    }

    fn route(&mut self, shortest: bool) -> Result<Option<Route<u32>>> {
        let Some((_, node)) = self.best else { return Ok(None) };
        let mut trail = self.visited.trail(node)?;
        trail.states.reverse();
        let lower_bound = (!shortest && !self.valued).then_some(self.settled);
        Ok(Some(Route::new(moves_along(self.space, &trail.states)?, shortest, lower_bound)))
    }
}
