//! At most one of some literals holds.
//!
//! That is a clause for each pair, but what a puzzle gives usually settles most of the literals. So the model only notes
//! the list, and each solver writes the pairs that are still open.

use super::Lit;
use super::propagator::{Partial, Propagator};

#[derive(Clone)]
pub(super) struct Exclusion {
    pub literals: std::rc::Rc<[Lit]>,
    /// It need not hold where one of these does.
    pub excuses: Vec<Lit>,
}

impl Exclusion {
    /// Gives the clause of each pair of these literals, with these excuses.
    pub fn pairs(literals: &[Lit], excuses: &[Lit], mut write: impl FnMut(&[Lit])) {
        let mut clause = [&[Lit::UNDEF; 2], excuses].concat();
        for (index, &one) in literals.iter().enumerate() {
            for &other in &literals[..index] {
                (clause[0], clause[1]) = (!one, !other);
                write(&clause);
            }
        }
    }
}

impl Propagator for Exclusion {
    fn wakers(&self) -> Vec<Lit> {
        self.literals.to_vec()
    }

    fn propagate(&self, partial: Partial<'_>, forced: &mut Vec<Lit>) -> bool {
        let holding = self.literals.iter().filter(|&&literal| partial.holds(literal)).count();
        if holding == 1 {
            forced.extend(self.literals.iter().filter(|&&it| !partial.holds(it) && !partial.fails(it)).map(|&it| !it));
        }
        holding <= 1
    }

    fn refute(&self, partial: Partial<'_>, because: &mut Vec<Lit>) {
        because.extend(self.literals.iter().filter(|&&literal| partial.holds(literal)).take(2));
    }
}
