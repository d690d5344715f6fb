//! A list of moves, with what is proven about it.

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<M> {
    pub moves: Vec<M>,
    /// Proven: no answer is better.
    pub shortest: bool,
    /// Proven: no answer costs less than this. Shown only where `shortest` is false.
    pub lower_bound: Option<u64>,
    /// What else a limit left unproven.
    pub caveat: Option<&'static str>,
}

impl<M> Route<M> {
    pub fn shortest(moves: Vec<M>) -> Self {
        Self::new(moves, true, None)
    }

    pub fn new(moves: Vec<M>, shortest: bool, lower_bound: Option<u64>) -> Self {
        Self { moves, shortest, lower_bound, caveat: None }
    }

    pub fn map<N>(self, convert: impl FnMut(M) -> N) -> Route<N> {
        Route {
            moves: self.moves.into_iter().map(convert).collect(),
            shortest: self.shortest,
            lower_bound: self.lower_bound,
            caveat: self.caveat,
        }
    }
}
