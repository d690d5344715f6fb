//! A model that only notes its products and comparisons, so that they can be handed to [`crate::integers`].

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::diagram::Test;
use super::sums::Sum;
use super::units::Units;
use super::{Lit, Model};
use crate::integers::{Constraint, LARGEST, Problem, Relation};

#[derive(Default)]
pub(super) struct Sketch {
    /// A free atom, and its two factors.
    pub products: Vec<(usize, Sum, Sum)>,
    pub tests: Vec<(Lit, Sum, Test)>,
}

impl Model {
    /// Its numbers are all to be [free](Self::free), and made before anything else.
    pub fn sketch(budget: &Budget) -> Result<Self> {
        let mut model = Self::new(budget)?;
        model.sketch = Some(Sketch::default());
        Ok(model)
    }

    pub(super) fn sketched_product(&mut self, one: Sum, other: &Sum) -> Sum {
        let product = self.free_atom();
        if let (Some(sketch), Some(&atom)) = (&mut self.sketch, product.terms.keys().next()) {
            sketch.products.push((atom, one, other.clone()));
        }
        product
    }

    pub(super) fn sketched_test(&mut self, sum: &Sum, test: Test) -> Lit {
        let passes = self.literal();
        if let Some(sketch) = &mut self.sketch {
            sketch.tests.push((passes, sum.clone(), test));
        }
        passes
    }

    /// Given the range of each free number. `None` unless the clues just require some comparisons, of numbers that are
    /// not too large.
    pub fn integer_problem(&self, ranges: &[(i64, i64)]) -> Option<Problem> {
        let sketch = self.sketch.as_ref()?;
        let units = Units::new(self, std::iter::empty(), &Vec::from_iter(0..self.selectors.len())).ok()?;
        let is_decided = |literal: Lit| units.holds(literal) != units.holds(!literal);
        let is_met = |clause: &[Lit]| clause.iter().any(|&literal| units.holds(literal) && is_decided(literal));
        if !self.exclusions.is_empty()
            || !self.clauses().all(is_met)
            || !sketch.tests.iter().all(|test| is_decided(test.0))
        {
            return None;
        }
        let mut problem = Problem { ranges: ranges.to_vec(), unknowns: ranges.len(), constraints: Vec::new() };
        problem.ranges.resize(ranges.len() + sketch.products.len(), (0, 0));
        for (result, one, other) in &sketch.products {
            let (one, other) = (problem.variable_for(one)?, problem.variable_for(other)?);
            let ((a, b), (c, d)) = (problem.ranges[one], problem.ranges[other]);
            let corners = [a.checked_mul(c)?, a.checked_mul(d)?, b.checked_mul(c)?, b.checked_mul(d)?];
            *problem.ranges.get_mut(*result)? = (*corners.iter().min()?, *corners.iter().max()?);
            problem.constraints.push(Constraint::Product { one, other, result: *result });
        }
        for (literal, sum, test) in &sketch.tests {
            let (sign, shift, relation) = match (test, units.holds(*literal)) {
                (Test::Zero, true) => (1, 0, Relation::Zero),
                (Test::Zero, false) => (1, 0, Relation::NotZero),
                (Test::Negative, true) => (1, 1, Relation::AtMostZero),
                (Test::Negative, false) => (-1, 0, Relation::AtMostZero),
            };
            let terms =
                problem.terms_of(sum)?.into_iter().map(|(weight, variable)| (sign * weight, variable)).collect();
            problem.constraints.push(Constraint::Linear {
                terms,
                constant: sign * small(&sum.constant)? + shift,
                relation,
            });
        }
        problem.ranges.iter().all(|&(low, high)| -LARGEST <= low && high <= LARGEST).then_some(problem)
    }
}

fn small(number: &BigInt) -> Option<i64> {
    number.to_i64().filter(|number| (-LARGEST..=LARGEST).contains(number))
}

impl Problem {
    fn terms_of(&self, sum: &Sum) -> Option<Vec<(i64, usize)>> {
        sum.terms.iter().map(|(&atom, weight)| small(weight).zip((atom < self.ranges.len()).then_some(atom))).collect()
    }

    fn variable_for(&mut self, sum: &Sum) -> Option<usize> {
        let (mut terms, constant) = (self.terms_of(sum)?, small(&sum.constant)?);
        if let ([(1, variable)], 0) = (&terms[..], constant) {
            return Some(*variable);
        }
        let (mut least, mut most) = (constant, constant);
        for &(weight, variable) in &terms {
            let ends = [weight.checked_mul(self.ranges[variable].0)?, weight.checked_mul(self.ranges[variable].1)?];
            (least, most) = (least.checked_add(ends[0].min(ends[1]))?, most.checked_add(ends[0].max(ends[1]))?);
        }
        terms.push((-1, self.ranges.len()));
        self.ranges.push((least, most));
        self.constraints.push(Constraint::Linear { terms, constant, relation: Relation::Zero });
        Some(self.ranges.len() - 1)
    }
}
