//! Multiplies and divides sums: by a table where they have few values, and else in binary.

use std::rc::Rc;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::sums::{Cases, MOST_PAIRS, Sum};
use super::{Lit, Model, Worked};

/// Sums of a few atoms with few values, such as the words of a cryptarithm, are multiplied out.
const MOST_DIGIT_VALUES: usize = 16;
const MOST_DIGIT_PAIRS: usize = 36;

impl Model {
    /// `work` as a table over the values of both sums, unless that is too large.
    fn table(&mut self, one: &Sum, other: &Sum, work: impl Fn(&BigInt, &BigInt) -> BigInt) -> Worked<Option<Sum>> {
        let (Some(ones), Some(others)) = (self.cases(one)?, self.cases(other)?) else { return Ok(None) };
        let table = if one.terms.len() == 1 && one.terms.keys().eq(other.terms.keys()) {
            let others: HashMap<Lit, &BigInt> = others.iter().map(|(value, literal)| (*literal, value)).collect();
            ones.iter().map(|(value, literal)| (work(value, others[literal]), *literal)).collect()
        } else if ones.len() * others.len() <= MOST_PAIRS {
            self.pairs(&ones, &others, work)
        } else {
            return Ok(None);
        };
        Ok(Some(self.tabled(table)))
    }

    pub(super) fn product(&mut self, one: Sum, other: &Sum) -> Worked<Sum> {
        if let Some(factor) = other.fixed() {
            return Ok(one.times(factor));
        }
        if let Some(factor) = one.fixed() {
            return Ok(other.clone().times(factor));
        }
        if self.sketch.is_some() {
            return Ok(self.sketched_product(one, other));
        }
        let is_digit =
            |&atom: &usize| self.cases_of(atom).is_some_and(|cases| (3..=MOST_DIGIT_VALUES).contains(&cases.len()));
        let pairs = one.terms.len() * other.terms.len();
        if (2..=MOST_DIGIT_PAIRS).contains(&pairs) && one.terms.keys().chain(other.terms.keys()).all(is_digit) {
            return self.digit_by_digit(&one, other);
        }
        match self.table(&one, other, |one, other| one * other)? {
            Some(product) => Ok(product),
            None => self.long_product(&one, other),
        }
    }

    /// Multiplies out, with a small table for each pair of atoms.
    fn digit_by_digit(&mut self, one: &Sum, other: &Sum) -> Worked<Sum> {
        let mut total = Sum::of(-&one.constant * &other.constant).plus(one, &other.constant).plus(other, &one.constant);
        for (&left, weight) in &one.terms {
            for (&right, factor) in &other.terms {
                let pair = (left.min(right), left.max(right));
                if !self.atoms.products.contains_key(&pair) {
                    let product = self.product(Sum::atom(left), &Sum::atom(right))?;
                    self.atoms.products.insert(pair, product);
                }
                total = total.plus(&self.atoms.products[&pair], &(weight * factor));
            }
        }
        Ok(total)
    }

    /// Rounded down, as in Python; 0 where the divisor is.
    pub(super) fn quotient(&mut self, dividend: &Sum, divisor: &Sum) -> Worked<Sum> {
        let divide = |one: &BigInt, other: &BigInt| if other.is_zero() { BigInt::zero() } else { one.div_floor(other) };
        match self.table(dividend, divisor, divide)? {
            Some(quotient) => Ok(quotient),
            None => self.long_quotient(dividend, divisor),
        }
    }

    /// Has the sign of the divisor, as in Python; the dividend where the divisor is 0.
    pub(super) fn remainder(&mut self, dividend: &Sum, divisor: &Sum) -> Worked<Sum> {
        let divide = |one: &BigInt, other: &BigInt| if other.is_zero() { one.clone() } else { one.mod_floor(other) };
        if let Some(remainder) = self.table(dividend, divisor, divide)? {
            return Ok(remainder);
        }
        let terms = self.terms(dividend)?;
        let is_small = |by: &&BigInt| terms.iter().all(|term| by.abs() * term.len() <= MOST_PAIRS.into());
        if let Some(by) = divisor.fixed().filter(|by| !by.is_zero()).filter(is_small) {
            let mut rests: Cases = Rc::new([(dividend.constant.mod_floor(by), Self::constant(true))]);
            for term in &terms {
                let sums = self.pairs(&rests, term, |rest, more| (rest + more).mod_floor(by));
                rests = self.merged(sums);
                self.account()?;
            }
            return Ok(self.tabled(rests.iter().cloned()));
        }
        let quotient = self.long_quotient(dividend, divisor)?;
        Ok(dividend.clone().minus(&self.product(quotient, divisor)?))
    }
}
