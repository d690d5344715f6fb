//! One round of iterative-deepening A*: depth-first search for a route of a given length, in almost no memory.
//!
//! The route found is the first in the order of the moves, whatever the bound and the number of threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::Result;

/// Branches differ greatly in size, so threads need many to finish together.
const BRANCHES: usize = 1024;
const MOST_THREADS: usize = 64;
const PLACES_BETWEEN_CHECKS: u64 = 1 << 12;
const PLACES_BETWEEN_REPORTS: u64 = 1 << 20;

/// Moves between small states, with a lower bound that is 0 for goals alone.
pub trait Walk: Sync {
    type Place: Copy + Sync;

    /// Visits, in a fixed order, each move after which the bound is at most `left`.
    fn steps(
        &self,
        place: &Self::Place,
        left: u32,
        visit: impl FnMut(u32, &Self::Place) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

pub enum Round {
    Found(Vec<u32>),
    /// There is no such route, and the proof expanded so many places.
    Exhausted(u64),
}

/// Looks for a route of `length` moves, given that none is shorter and that `length` is at least the start's bound.
pub fn round<W: Walk>(walk: &W, start: &W::Place, length: u32, threads: usize, budget: &Budget) -> Result<Round> {
    budget.check()?;
    let (mut branches, mut left, mut places) = (vec![(Vec::new(), *start)], length, 0);
    while threads > 1 && left > 0 && (1..BRANCHES).contains(&branches.len()) {
        (left, places) = (left - 1, places + branches.len() as u64);
        for (moves, place) in std::mem::take(&mut branches) {
            _ = walk.steps(&place, left, |id, after| {
                branches.push(([&moves[..], &[id]].concat(), *after));
                Continue(())
            });
        }
    }
    let (next, first_found) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let shared = Shared { walk, budget, branches, left, next, first_found, places: AtomicU64::new(places) };
    let found = std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || shared.work()).ok();
        let helpers: Vec<_> = (1..threads.min(MOST_THREADS)).map_while(spawn).collect();
        let own = shared.work();
        let theirs = helpers.into_iter().map(|helper| helper.join().expect("a search does not panic"));
        theirs.chain([own]).flatten().min()
    });
    match found {
        Some((_, moves)) => Ok(Round::Found(moves)),
        None => budget.check().map(|()| Round::Exhausted(shared.places.into_inner())),
    }
}

struct Shared<'a, W: Walk> {
    walk: &'a W,
    budget: &'a Budget,
    branches: Vec<(Vec<u32>, W::Place)>,
    /// The moves that each branch has left.
    left: u32,
    next: AtomicUsize,
    first_found: AtomicUsize,
    places: AtomicU64,
}

impl<W: Walk> Shared<'_, W> {
    /// Takes branches until one holds a route, and gives its number and the route.
    fn work(&self) -> Option<(usize, Vec<u32>)> {
        let mut diver = Diver { shared: self, branch: 0, places: 0, trail: None };
        loop {
            diver.branch = self.next.fetch_add(1, Relaxed);
            let wanted = self.branches.get(diver.branch).filter(|_| diver.branch < self.first_found.load(Relaxed));
            let Some((moves, place)) = wanted else {
                self.places.fetch_add(diver.places, Relaxed);
                return None;
            };
            if diver.dive(place, self.left).is_break() {
                let trail = diver.trail?;
                self.first_found.fetch_min(diver.branch, Relaxed);
                return Some((diver.branch, moves.iter().chain(trail.iter().rev()).copied().collect()));
            }
        }
    }
}

struct Diver<'a, W: Walk> {
    shared: &'a Shared<'a, W>,
    branch: usize,
    /// Those that the shared count still lacks.
    places: u64,
    /// Once a goal is met, the moves back from it.
    trail: Option<Vec<u32>>,
}

impl<W: Walk> Diver<'_, W> {
    fn dive(&mut self, place: &W::Place, left: u32) -> ControlFlow<()> {
        let Some(left) = left.checked_sub(1) else {
            self.trail = Some(Vec::new());
            return Break(());
        };
        self.places += 1;
        if self.places == PLACES_BETWEEN_CHECKS {
            self.surface()?;
        }
        let walk = self.shared.walk;
        walk.steps(place, left, |id, after| {
            self.dive(after, left).map_break(|()| self.trail.iter_mut().for_each(|trail| trail.push(id)))
        })
    }

    #[cold]
    fn surface(&mut self) -> ControlFlow<()> {
        let Shared { budget, first_found, places, .. } = self.shared;
        let done = places.fetch_add(std::mem::take(&mut self.places), Relaxed) + PLACES_BETWEEN_CHECKS;
        if done % PLACES_BETWEEN_REPORTS < PLACES_BETWEEN_CHECKS {
            budget.report(Progress::Working { task: "positions", done, total: None });
        }
        if budget.check().is_err() || first_found.load(Relaxed) < self.branch { Break(()) } else { Continue(()) }
    }
}
