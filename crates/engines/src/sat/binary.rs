//! Arithmetic in binary, for sums with too many values for a table or a diagram.

use std::collections::VecDeque;

use num_bigint::BigInt;
use num_traits::{One, Signed};
use unstuck_base::error::Error;

use super::diagram::Test;
use super::sums::Sum;
use super::{Lit, Model, Worked};

const MOST_BITS: u64 = 512;

impl Model {
    /// `low` plus the number with these binary digits, the lowest first.
    pub(super) fn in_digits(&mut self, low: BigInt, digits: &[Lit]) -> Sum {
        let places = digits.iter().enumerate();
        places.fold(Sum::of(low), |sum, (place, &digit)| sum.plus(&self.indicator(digit), &(BigInt::one() << place)))
    }

    /// The inverse of [`Self::in_digits`].
    fn digits(&mut self, sum: &Sum) -> Worked<(BigInt, Vec<Lit>)> {
        let (low, high) = self.bounds(sum)?;
        let digits = self.digits_above(sum, &low, narrow((high - &low).bits())?)?;
        Ok((low, digits))
    }

    /// The lowest `width` digits of the sum less `base`.
    fn digits_above(&mut self, sum: &Sum, base: &BigInt, width: usize) -> Worked<Vec<Lit>> {
        let least = self.bounds(sum)?.0 - base;
        let column = |place: usize| VecDeque::from_iter(least.bit(place as u64).then_some(Self::constant(true)));
        let mut columns: Vec<VecDeque<Lit>> = (0..=width).map(column).collect();
        for term in self.terms(sum)? {
            let rises: Vec<(BigInt, Lit)> = term.iter().map(|(value, case)| (value - &term[0].0, *case)).collect();
            for (place, column) in columns.iter_mut().enumerate() {
                let digit = self.any(rises.iter().filter(|(rise, _)| rise.bit(place as u64)).map(|rise| rise.1));
                column.extend((digit != Self::constant(false)).then_some(digit));
            }
            self.account()?;
        }
        let mut digits = Vec::new();
        for place in 0..width {
            while columns[place].len() > 1 {
                let [one, other, third] = [(); 3].map(|()| columns[place].pop_front().unwrap_or(Self::constant(false)));
                let differ = self.xor(one, other);
                columns[place].push_back(self.xor(differ, third));
                columns[place + 1].push_back(self.select(differ, third, one));
            }
            digits.push(columns[place].pop_front().unwrap_or(Self::constant(false)));
        }
        Ok(digits)
    }

    /// For a sum whose bounds leave the test open.
    pub(super) fn test_in_binary(&mut self, sum: &Sum, test: Test) -> Worked<Lit> {
        let (low, digits) = self.digits(sum)?;
        let zero = -low;
        let digits = digits.into_iter().enumerate().map(|(place, digit)| (zero.bit(place as u64), digit));
        Ok(match test {
            Test::Zero => self.all(digits.map(|(set, digit)| if set { digit } else { !digit })),
            Test::Negative => {
                digits.fold(
                    Self::constant(false),
                    |less, (set, digit)| {
                        if set { self.or(!digit, less) } else { self.and(!digit, less) }
                    },
                )
            }
        })
    }

    pub(super) fn long_product(&mut self, one: &Sum, other: &Sum) -> Worked<Sum> {
        let ((one_low, ones), (other_low, others)) = (self.digits(one)?, self.digits(other)?);
        let mut product = Sum::of(-&one_low * &other_low).plus(one, &other_low).plus(other, &one_low);
        for (place, &digit) in ones.iter().enumerate() {
            let row: Vec<Lit> = others.iter().map(|&other| self.and(digit, other)).collect();
            product = product.plus(&self.in_digits(BigInt::ZERO, &row), &(BigInt::one() << place));
            self.account()?;
        }
        Ok(product)
    }

    /// Long division, as a circuit: the quotient follows from its inputs without any search.
    pub(super) fn long_quotient(&mut self, dividend: &Sum, divisor: &Sum) -> Worked<Sum> {
        let flipped = self.test(divisor, Test::Negative)?;
        let (mut digits, by) = (self.signed_digits(dividend, flipped)?, self.signed_digits(divisor, flipped)?);
        // Below zero, a // b is the complement of (the complement of a) // b.
        let negative = digits.pop().expect("there is a sign digit");
        let defined = self.any(by.iter().copied());
        let mut remainder = vec![Self::constant(false); by.len()];
        for digit in digits.iter_mut().rev() {
            remainder.rotate_right(1);
            remainder[0] = self.xor(*digit, negative);
            let (mut borrow, mut lessened) = (Self::constant(false), Vec::new());
            for (&one, &other) in remainder.iter().zip(&by) {
                let differ = self.xor(one, other);
                lessened.push(self.xor(differ, borrow));
                borrow = self.select(differ, other, borrow);
            }
            remainder = remainder.iter().zip(lessened).map(|(&kept, less)| self.select(borrow, kept, less)).collect();
            let fits = self.xor(!borrow, negative);
            *digit = self.and(defined, fits);
            self.account()?;
        }
        let sign = self.and(defined, negative);
        Ok(self.in_digits(BigInt::ZERO, &digits).plus(&self.indicator(sign), &-(BigInt::one() << digits.len())))
    }

    /// The sum in two's complement, negated where `flipped` holds. The last digit is the sign.
    fn signed_digits(&mut self, sum: &Sum, flipped: Lit) -> Worked<Vec<Lit>> {
        let (low, high) = self.bounds(sum)?;
        let width = narrow(low.bits().max(high.bits()))? + 1;
        let mut digits = self.digits_above(sum, &BigInt::ZERO, width)?;
        if !low.is_negative() {
            digits[width - 1] = Self::constant(false);
        }
        let mut any_lower = Self::constant(false);
        for digit in &mut digits {
            let turns = self.and(flipped, any_lower);
            any_lower = self.or(any_lower, *digit);
            *digit = self.xor(*digit, turns);
        }
        Ok(digits)
    }
}

fn narrow(width: u64) -> Worked<usize> {
    if width > MOST_BITS {
        return Err(Error::invalid("A number that depends on unknowns may have at most 150 digits.").into());
    }
    Ok(width as usize)
}
