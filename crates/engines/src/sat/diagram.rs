//! Compares a sum with zero by a decision diagram, which propagates far better than an adder where it is small.
//!
//! The widest terms come first. A node is a partial sum whose outcome the remaining terms can still change.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::sums::{Cases, Sum};
use super::{Lit, Model, Worked};

const MOST_EDGES: usize = 30_000;
const MOST_EDGES_IN_COLUMNS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Zero,
    Negative,
}

/// What the terms from some level on can add: from `low` to `high`, in multiples of `stride` above `low`.
#[derive(Clone, Default)]
struct Reach {
    low: BigInt,
    high: BigInt,
    stride: BigInt,
}

impl Reach {
    fn with(&self, term: &Cases) -> Self {
        let (low, high) = (&term[0].0, &term[term.len() - 1].0);
        let stride =
            term.iter().fold(self.stride.clone(), |stride, (value, _)| super::number::gcd(&stride, &(value - low)));
        Self { low: &self.low + low, high: &self.high + high, stride }
    }

    fn decides(&self, partial: &BigInt, test: Test) -> Option<bool> {
        let (low, high) = (partial + &self.low, partial + &self.high);
        match test {
            Test::Negative => (low.is_negative() == high.is_negative()).then(|| low.is_negative()),
            Test::Zero if low == high => Some(low.is_zero()),
            Test::Zero => {
                (low.is_positive() || high.is_negative() || !low.is_multiple_of(&self.stride)).then_some(false)
            }
        }
    }
}

impl Model {
    pub(super) fn test(&mut self, sum: &Sum, test: Test) -> Worked<Lit> {
        let passes = |value: &BigInt| if test == Test::Zero { value.is_zero() } else { value.is_negative() };
        if let Some(value) = sum.fixed() {
            return Ok(Self::constant(passes(value)));
        }
        if self.sketch.is_some() {
            return Ok(self.sketched_test(sum, test));
        }
        let mut terms = self.terms(sum)?;
        if let [only] = &terms[..] {
            let passing = only.iter().filter(|(value, _)| passes(&(value + &sum.constant)));
            let passing: Vec<Lit> = passing.map(|case| case.1).collect();
            return Ok(if passing.len() == only.len() { Self::constant(true) } else { self.any(passing) });
        }
        terms.sort_by_cached_key(|term| Reverse(&term[term.len() - 1].0 - &term[0].0));
        if let Some(passes) = self.diagram(&terms, &sum.constant, test, MOST_EDGES)? {
            return Ok(passes);
        }
        if test == Test::Zero
            && let Some(columns) = self.in_columns(sum)
            && let Some(passes) = self.diagram(&columns, &sum.constant, test, MOST_EDGES_IN_COLUMNS)?
        {
            return Ok(passes);
        }
        self.test_in_binary(sum, test)
    }

    /// The terms split by decimal place, the units first. Each column must leave a multiple of ten, so the nodes of
    /// their diagram are only the carries of addition on paper.
    fn in_columns(&self, sum: &Sum) -> Option<Vec<Cases>> {
        let mut terms: Vec<(u32, Cases)> = Vec::new();
        for (&atom, weight) in &sum.terms {
            let cases = self.cases_of(atom).filter(|cases| cases.len() > 2)?;
            let (mut rest, mut place) = (weight.to_i64().filter(|_| sum.terms.len() < 100)? as i128, 0);
            while rest != 0 {
                let digit = (rest + 4).rem_euclid(10) - 4;
                let share = BigInt::from(digit * 10_i128.pow(place));
                let mut term: Vec<(BigInt, Lit)> = cases.iter().map(|(value, case)| (value * &share, *case)).collect();
                term.sort_unstable();
                terms.extend((digit != 0).then(|| (place, term.into())));
                (rest, place) = ((rest - digit) / 10, place + 1);
            }
        }
        terms.sort_by_key(|(place, term)| (*place, Reverse(term.len())));
        Some(terms.into_iter().map(|(_, term)| term).collect())
    }

    fn diagram(&mut self, terms: &[Cases], start: &BigInt, test: Test, most: usize) -> Worked<Option<Lit>> {
        let mut reach = vec![Reach::default(); terms.len() + 1];
        for (level, term) in terms.iter().enumerate().rev() {
            reach[level] = reach[level + 1].with(term);
            self.budget.check()?;
        }
        if let Some(truth) = reach[0].decides(start, test) {
            return Ok(Some(Self::constant(truth)));
        }
        let (mut levels, mut edges) = (vec![BTreeSet::from([start.clone()])], 0);
        for (level, term) in terms.iter().enumerate() {
            edges += levels[level].len() * term.len();
            if edges > most {
                return Ok(None);
            }
            let sums = levels[level].iter().flat_map(|partial| term.iter().map(move |(value, _)| partial + value));
            levels.push(sums.filter(|partial| reach[level + 1].decides(partial, test).is_none()).collect());
            self.budget.check()?;
        }
        let mut below: BTreeMap<&BigInt, Lit> = BTreeMap::new();
        for (level, term) in terms.iter().enumerate().rev() {
            let child = |partial: BigInt| {
                let decided = || Self::constant(reach[level + 1].decides(&partial, test) == Some(true));
                below.get(&partial).copied().unwrap_or_else(decided)
            };
            let nodes = levels[level].iter().map(|partial| {
                let cases: Vec<(Lit, Lit)> = term.iter().map(|(value, case)| (*case, child(partial + value))).collect();
                match cases[..] {
                    [(case, then), (_, otherwise)] => (partial, self.select(case, then, otherwise)),
                    _ => (partial, self.switch(&cases)),
                }
            });
            below = nodes.collect();
            self.account()?;
        }
        Ok(Some(below[start]))
    }
}

#[test]
fn columns_count_what_trying_everything_counts() {
    use rand::{RngExt, SeedableRng};

    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(4);
    for reach in [9, 30, 2000].repeat(10) {
        let weights: [i64; 3] = std::array::from_fn(|_| random.random_range(-reach..reach));
        let total = |code: i64| weights.iter().zip([0, 3, 6]).map(|(it, at)| it * ((code >> at & 7) - 3)).sum::<i64>();
        let goal = total(random.random_range(0..512));
        let (mut model, mut sum) = (Model::new(&unstuck_base::budget::Budget::default()).unwrap(), Sum::of(-goal));
        for weight in weights {
            sum = sum.plus(&model.between(&(-3).into(), &4.into()).unwrap().top, &weight.into());
        }
        let columns = model.in_columns(&sum).unwrap();
        let holds = model.diagram(&columns, &sum.constant, Test::Zero, usize::MAX).unwrap();
        model.require(holds);
        assert_eq!(model.count().unwrap(), (0..512).filter(|&code| total(code) == goal).count().into());
    }
}
