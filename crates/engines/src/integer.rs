//! Which whole multiples of some rows add up to a target.
//!
//! Euclid's algorithm on whole rows brings them to echelon form without a division, so it finds every solution.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

pub enum Solution {
    /// One way to reach the target. Adding multiples of the `idle` combinations, which sum to nothing, gives all.
    Counts { counts: Vec<BigInt>, idle: Vec<Vec<BigInt>> },
    /// The weighted sum of every row is a multiple of `modulus`, which may be 0, and that of the target is not.
    Invariant { weights: Vec<BigInt>, modulus: BigInt },
}

pub fn solve(rows: &[Vec<i8>], target: &[i64], budget: &Budget) -> Result<Solution> {
    let width = target.len();
    // Behind its own columns, a row records which combination of the given rows it is.
    let augmented = |(index, row): (usize, &Vec<i8>)| {
        row.iter().copied().chain((0..rows.len()).map(|i| i8::from(i == index))).map(BigInt::from).collect()
    };
    let mut pool: Vec<Vec<BigInt>> = rows.iter().enumerate().map(augmented).collect();
    let mut rest: Vec<BigInt> = target.iter().copied().chain(rows.iter().map(|_| 0)).map(BigInt::from).collect();
    let mut pivots: Vec<(usize, Vec<BigInt>)> = Vec::new();
    for column in 0..width {
        let pivot = take_pivot(&mut pool, column, budget)?;
        if let Some(pivot) = &pivot {
            reduce(&mut rest, pivot, column);
        }
        if !rest[column].is_zero() {
            let step = pivot.map_or_else(BigInt::zero, |pivot| pivot[column].abs());
            return Ok(invariant(&pivots, column, step, width));
        }
        pivots.extend(pivot.map(|pivot| (column, pivot)));
    }
    let mut idle: Vec<Vec<BigInt>> = Vec::new();
    for column in width..width + rows.len() {
        if let Some(pivot) = take_pivot(&mut pool, column, budget)? {
            idle.iter_mut().chain([&mut rest]).for_each(|row| reduce(row, &pivot, column));
            idle.push(pivot);
        }
    }
    let counts = rest[width..].iter().map(|count| -count).collect();
    Ok(Solution::Counts { counts, idle: idle.into_iter().map(|mut row| row.split_off(width)).collect() })
}

/// Leaves the column empty in the pool, and gives the row that holds its greatest common divisor.
fn take_pivot(pool: &mut Vec<Vec<BigInt>>, column: usize, budget: &Budget) -> Result<Option<Vec<BigInt>>> {
    loop {
        let filled = (0..pool.len()).filter(|&row| !pool[row][column].is_zero());
        let Some(least) = filled.min_by_key(|&row| pool[row][column].magnitude()) else { return Ok(None) };
        let pivot = pool.swap_remove(least);
        pool.iter_mut().for_each(|row| reduce(row, &pivot, column));
        if pool.iter().all(|row| row[column].is_zero()) {
            return Ok(Some(pivot));
        }
        budget.check()?;
        pool.push(pivot);
    }
}

fn reduce(row: &mut [BigInt], pivot: &[BigInt], column: usize) {
    if row[column].magnitude() >= pivot[column].magnitude() {
        let times = &row[column] / &pivot[column];
        row.iter_mut().zip(pivot).filter(|(_, by)| !by.is_zero()).for_each(|(entry, by)| *entry -= &times * by);
    }
}

/// `column` can only change by multiples of `step` once the columns before it are settled. Weights that cancel each
/// earlier pivot row turn that into a statement about all rows.
fn invariant(pivots: &[(usize, Vec<BigInt>)], column: usize, step: BigInt, width: usize) -> Solution {
    let mut weights = vec![BigInt::zero(); width];
    weights[column] = 1.into();
    for (at, row) in pivots.iter().rev() {
        let sum: BigInt = weights.iter().zip(row).map(|(weight, entry)| weight * entry).sum();
        let scale = row[*at].abs() / sum.gcd(&row[*at]);
        weights.iter_mut().for_each(|weight| *weight *= &scale);
        weights[*at] = -sum * scale / &row[*at];
    }
    let modulus = step * &weights[column];
    if !modulus.is_zero() {
        let half: BigInt = (&modulus - 1) / 2;
        weights.iter_mut().for_each(|weight| *weight = (&*weight + &half).mod_floor(&modulus) - &half);
    }
    Solution::Invariant { weights, modulus }
}
