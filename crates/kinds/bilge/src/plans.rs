//! Plans, and a record of the best that a search has found.

use std::cmp::Ordering;

use super::mask::Spot;

/// The swaps of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    swaps: [Spot; Self::LONGEST],
    length: u8,
}

impl Path {
    pub const LONGEST: usize = 11;
    pub const EMPTY: Self = Self { swaps: [Spot::FIRST; Self::LONGEST], length: 0 };

    #[inline]
    pub fn swaps(&self) -> &[Spot] {
        &self.swaps[..self.length.into()]
    }

    #[inline]
    pub fn then(mut self, swap: Spot) -> Self {
        self.swaps[usize::from(self.length)] = swap;
        self.length += 1;
        self
    }
}

impl<'a> FromIterator<&'a Spot> for Path {
    fn from_iter<I: IntoIterator<Item = &'a Spot>>(swaps: I) -> Self {
        swaps.into_iter().fold(Self::EMPTY, |path, &swap| path.then(swap))
    }
}

/// Ordered by worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub worth: f32,
    pub path: Path,
}

impl Plan {
    pub const NONE: Self = Self { worth: f32::NEG_INFINITY, path: Path::EMPTY };
}

impl Eq for Plan {}

impl Ord for Plan {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.worth.total_cmp(&other.worth).then_with(|| self.path.cmp(&other.path))
    }
}

impl PartialOrd for Plan {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub trait Record {
    fn add(&mut self, plan: Plan);
}

/// Keeps the one best plan.
impl Record for Plan {
    #[inline]
    fn add(&mut self, plan: Plan) {
        if plan.worth > self.worth {
            *self = plan;
        }
    }
}

/// Keeps the best plans of all, and the best that begins with each swap.
pub struct Found {
    by_first_swap: [Plan; Spot::COUNT],
    best: Vec<Plan>,
    /// No plan that is worth this or less can be among the best.
    floor: f32,
}

impl Found {
    pub const KEPT: usize = 128;

    pub fn new() -> Self {
        Self { by_first_swap: [Plan::NONE; Spot::COUNT], best: Vec::new(), floor: Plan::NONE.worth }
    }

    /// Best first.
    pub fn best(&mut self) -> &[Plan] {
        self.best.sort_unstable_by(|a, b| b.cmp(a));
        // Plans of one worth, but for rounding, are nearly always the same swaps in another order.
        self.best.dedup_by(|next, kept| kept.worth - next.worth < 1e-4);
        self.best.truncate(Self::KEPT);
        &self.best
    }

    pub fn by_first_swap(&self) -> impl Iterator<Item = Plan> {
        self.by_first_swap.into_iter().filter(|&plan| plan != Plan::NONE)
    }
}

impl Record for Found {
    #[inline]
    fn add(&mut self, plan: Plan) {
        self.by_first_swap[plan.path.swaps[0].index()].add(plan);
        if plan.worth > self.floor {
            self.best.push(plan);
            if self.best.len() == 2 * Self::KEPT {
                self.floor = self.best().get(Self::KEPT - 1).unwrap_or(&Plan::NONE).worth;
            }
        }
    }
}
