//! How many of some literals hold.

use super::{Lit, Model};

/// Up to this many literals, a clause for each pair is smaller and faster than a chain.
const MOST_PAIRWISE: usize = 32;
/// Up to this many, the pairs are too few to be worth putting off.
const MOST_AT_ONCE: usize = 4;
/// Up to this many, a clause for each subset is smaller than a totalizer.
const MOST_BY_SUBSETS: usize = 6;

impl Model {
    pub fn at_most_one(&mut self, literals: &[Lit]) {
        if (MOST_AT_ONCE + 1..=MOST_PAIRWISE).contains(&literals.len()) {
            return self.note_exclusion(literals);
        }
        if literals.len() <= MOST_AT_ONCE {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.require([!one, !other]));
            }
            return;
        }
        let mut earlier = Self::constant(false);
        for &literal in literals {
            self.require([!earlier, !literal]);
            earlier = self.or(earlier, literal);
        }
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) {
        self.require(literals.iter().copied());
        self.at_most_one(literals);
    }

    /// Requires that at least `least` and at most `most` of the literals hold.
    pub fn count_within(&mut self, literals: &[Lit], least: i64, most: i64) {
        let open: Vec<Lit> = literals.iter().copied().filter(|&literal| Self::fixed(literal).is_none()).collect();
        let held = literals.iter().filter(|&&literal| literal == Self::constant(true)).count() as i64;
        let (least, most) = (least.saturating_sub(held).max(0), most.saturating_sub(held).min(open.len() as i64));
        if least > most {
            return self.require([]);
        }
        let (least, most, opposites) = (least as usize, most as usize, Vec::from_iter(open.iter().map(|&it| !it)));
        let is_simple = |most: usize| most <= 1 || most + 1 >= open.len() || open.len() <= MOST_BY_SUBSETS;
        if is_simple(most) && is_simple(open.len() - least) {
            self.at_most_simply(&open, most);
            return self.at_most_simply(&opposites, open.len() - least);
        }
        // The shorter totalizer is that of whichever truth is the rarer.
        let (counted, least, most) = if least + most > open.len() {
            (&opposites, open.len() - most, open.len() - least)
        } else {
            (&open, least, most)
        };
        let totalizer = self.totalizer_up_to(counted, most + 1);
        self.require([at_least(&totalizer, least)]);
        self.require([!at_least(&totalizer, most + 1)]);
    }

    fn at_most_simply(&mut self, literals: &[Lit], most: usize) {
        match most {
            _ if most >= literals.len() => {}
            _ if most + 1 == literals.len() => self.require(literals.iter().map(|&literal| !literal)),
            0 => literals.iter().for_each(|&literal| self.require([!literal])),
            1 => self.at_most_one(literals),
            _ => {
                for subset in (0..1_u32 << literals.len()).filter(|subset| subset.count_ones() as usize == most + 1) {
                    self.require((0..literals.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| !literals[bit]));
                }
            }
        }
    }

    /// Counts in unary: item `n` of the result says that more than `n` of the literals hold.
    pub fn totalizer(&mut self, literals: &[Lit]) -> Vec<Lit> {
        self.totalizer_up_to(literals, literals.len())
    }

    /// The first `length` items of the totalizer.
    pub fn totalizer_up_to(&mut self, literals: &[Lit], length: usize) -> Vec<Lit> {
        if literals.len() <= 1 || self.check().is_err() {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.totalizer_up_to(left, length), self.totalizer_up_to(right, length));
        let total: Vec<Lit> = (0..length.min(literals.len())).map(|_| self.literal()).collect();
        for (some, others) in (0..=left.len()).flat_map(|some| (0..=right.len()).map(move |others| (some, others))) {
            let sum = some + others;
            if (1..=total.len()).contains(&sum) {
                self.define([!at_least(&left, some), !at_least(&right, others), total[sum - 1]]);
            }
            if sum < total.len() {
                self.define([at_least(&left, some + 1), at_least(&right, others + 1), !total[sum]]);
            }
        }
        total
    }

    /// Whether exactly `count` of the literals hold.
    pub fn exactly(&mut self, count: usize, literals: &[Lit]) -> Lit {
        let totalizer = self.totalizer(literals);
        self.and(at_least(&totalizer, count), !at_least(&totalizer, count + 1))
    }
}

fn at_least(totalizer: &[Lit], count: usize) -> Lit {
    count
        .checked_sub(1)
        .map_or(Model::constant(true), |more| totalizer.get(more).copied().unwrap_or(Model::constant(false)))
}
