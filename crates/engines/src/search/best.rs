//! What several methods have found between them: the shortest route so far, and the greatest lower bound.

use unstuck_base::error::{Error, Result, Status};
use unstuck_base::route::Route;

use super::at_least;

pub struct Best<'a> {
    moves: Option<Vec<u32>>,
    bound: u64,
    better: &'a mut dyn FnMut(Route<u32>),
}

impl<'a> Best<'a> {
    /// `better` hears of each route that is the shortest so far, but not proven.
    pub fn new(better: &'a mut dyn FnMut(Route<u32>)) -> Self {
        Self { moves: None, bound: 0, better }
    }

    /// How many moves a route must stay below to be news.
    pub fn to_beat(&self) -> u64 {
        self.moves.as_ref().map_or(u64::MAX, |moves| moves.len() as u64)
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    pub fn has_route(&self) -> bool {
        self.moves.is_some()
    }

    pub fn is_proven(&self) -> bool {
        self.bound >= self.to_beat()
    }

    /// No route has fewer moves than this.
    pub fn prove(&mut self, bound: u64) {
        self.bound = self.bound.max(bound);
    }

    pub fn offer(&mut self, moves: Vec<u32>) {
        if (moves.len() as u64) < self.to_beat() {
            if moves.len() as u64 > self.bound {
                (self.better)(Route::new(moves.clone(), false, Some(self.bound)));
            }
            self.moves = Some(moves);
        }
    }

    /// Takes a route that is proven to be a shortest one.
    pub fn settle(&mut self, moves: Vec<u32>) {
        self.bound = moves.len() as u64;
        self.moves = Some(moves);
    }

    /// The answer, given how the search ended. A limit is an error only where there is no route.
    pub fn conclude(self, ended: Result<()>) -> Result<Route<u32>> {
        let shortest = self.is_proven();
        match (self.moves, ended) {
            (_, Err(error)) if error.status() != Status::Stopped => Err(error),
            (Some(moves), _) => Ok(Route::new(moves, shortest, (!shortest).then_some(self.bound))),
            (None, ended) => {
                let error = ended.err().unwrap_or_else(|| Error::stopped("The puzzle is too large to search."));
                Err(at_least(error, self.bound))
            }
        }
    }
}
