//! Linear algebra where every coordinate wraps around at a modulus of its own, prime or not.
//!
//! Plain elimination divides by pivots, which is wrong for a composite modulus. Here rows are combined by Euclid's
//! algorithm, and the multiple of each pivot row that wraps its pivot to zero goes back among the others (Howell's
//! form), so no combination is lost.

mod counters;
mod lightest;
mod meet;

use num_integer::Integer;

pub use lightest::Lightest;

use unstuck_base::budget::{Budget, Reservation};
use unstuck_base::error::Result;

/// No common multiple of the moduli may be larger, so that a sum of two entries fits 31 bits.
pub const MOST_PERIOD: u64 = 1_000_000_000;

/// Pairs of a coordinate and an entry that is not zero and is below that coordinate's modulus.
pub type Sparse = Vec<(usize, u32)>;

/// The sums that multiples of some rows can make.
pub struct System {
    rows: Vec<Sparse>,
    width: usize,
    /// The moduli of the `width` coordinates, then the order of each row: the count at which it comes full circle.
    moduli: Vec<u32>,
    /// Echelon form. Past `width`, a row holds how often each given row is in it.
    pivots: Vec<Sparse>,
    _memory: Reservation,
}

/// The weighted sum of the coordinates, taken modulo `modulus`, is zero for every row.
pub struct Invariant {
    pub weights: Sparse,
    pub modulus: u32,
}

impl Invariant {
    pub fn of(&self, vector: &[u32]) -> u32 {
        let add = |sum: u64, &(at, weight): &(usize, u32)| {
            (sum + u64::from(weight) * u64::from(vector[at])) % u64::from(self.modulus)
        };
        self.weights.iter().fold(0, add) as u32
    }
}

impl System {
    pub fn new(rows: Vec<Sparse>, moduli: &[u32], budget: &Budget) -> Result<Self> {
        let order = |row: &Sparse| {
            row.iter().fold(1, |order: u32, &(at, entry)| order.lcm(&(moduli[at] / entry.gcd(&moduli[at]))))
        };
        let orders: Vec<u32> = rows.iter().map(order).collect();
        Self::with_orders(rows, moduli, &orders, budget)
    }

    /// Each of `orders` is any multiple of its row's true order.
    fn with_orders(rows: Vec<Sparse>, moduli: &[u32], orders: &[u32], budget: &Budget) -> Result<Self> {
        let (width, moduli) = (moduli.len(), [moduli, orders].concat());
        let _pool = budget.reserve(rows.len() * moduli.len() * size_of::<u32>())?;
        let mut pool: Vec<Vec<u32>> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            budget.check()?;
            let mut dense = vec![0; moduli.len()];
            add(&mut dense, row, 1, &moduli);
            add(&mut dense, &[(width + index, 1)], 1, &moduli);
            pool.push(dense);
        }
        let (mut pivots, mut memory, mut kept) = (Vec::new(), budget.reserve(0)?, 0);
        for (column, &modulus) in moduli.iter().enumerate() {
            let filled: Vec<usize> = (0..pool.len()).filter(|&row| pool[row][column] != 0).collect();
            let Some(&first) = filled.iter().min_by_key(|&&row| pool[row][column].gcd(&modulus)) else { continue };
            let mut pivot = sparse(&pool[first]);
            for &row in filled.iter().filter(|&&row| row != first) {
                budget.check()?;
                while !cancel(&mut pool[row], &pivot, &moduli) {
                    // The pivot does not divide this entry, so their remainder takes its place.
                    let times = pool[row][column] / pivot[0].1;
                    add(&mut pool[row], &negated(&pivot, &moduli), times, &moduli);
                    pool.swap(row, first);
                    pivot = sparse(&pool[first]);
                }
            }
            pool[first].fill(0);
            add(&mut pool[first], &pivot, cycle(&pivot, &moduli), &moduli);
            if pool[first].iter().all(|&entry| entry == 0) {
                pool.swap_remove(first);
            }
            kept += size_of_val(&pivot[..]);
            memory.resize(kept)?;
            pivots.push(pivot);
        }
        Ok(Self { rows, width, moduli, pivots, _memory: memory })
    }

    /// How often to take each row to make `target`, in any one way.
    pub fn counts(&self, target: &[u32]) -> Option<Vec<u32>> {
        let mut rest: Vec<u32> =
            target.iter().zip(&self.moduli).map(|(entry, modulus)| (modulus - entry) % modulus).collect();
        rest.resize(self.moduli.len(), 0);
        self.reaching().iter().for_each(|pivot| _ = cancel(&mut rest, pivot, &self.moduli));
        let counts = rest.split_off(self.width);
        rest.iter().all(|&entry| entry == 0).then_some(counts)
    }

    fn reaching(&self) -> &[Sparse] {
        &self.pivots[..self.pivots.partition_point(|pivot| pivot[0].0 < self.width)]
    }

    /// Counts of the rows that sum to nothing, in echelon form.
    fn idle(&self) -> Vec<Sparse> {
        let shifted = |pivot: &Sparse| pivot.iter().map(|&(at, count)| (at - self.width, count)).collect();
        self.pivots[self.reaching().len()..].iter().map(shifted).collect()
    }

    fn orders(&self) -> &[u32] {
        &self.moduli[self.width..]
    }

    /// A short proof that no sum of rows makes `target`. There is one whenever [`Self::counts`] finds no way.
    pub fn invariant(&self, target: &[u32], budget: &Budget) -> Result<Option<Invariant>> {
        let moduli = &self.moduli[..self.width];
        let period = moduli.iter().fold(1, |period: u32, modulus| period.lcm(modulus));
        let mut columns: Vec<Sparse> = vec![Vec::new(); self.width];
        for (index, row) in self.rows.iter().enumerate() {
            row.iter().for_each(|&(at, entry)| columns[at].push((index, entry * (period / moduli[at]))));
        }
        let transposed = Self::with_orders(columns, &vec![period; self.rows.len()], moduli, budget)?;
        let invariants = transposed.idle().into_iter().map(|mut weights| {
            weights.iter_mut().for_each(|(at, weight)| *weight *= period / moduli[*at]);
            let common = weights.iter().fold(period, |common, (_, weight)| common.gcd(weight));
            weights.iter_mut().for_each(|(_, weight)| *weight /= common);
            let modulus = period / common;
            // A sum reads best when it begins with a plus.
            if weights[0].1 > modulus / 2 {
                weights.iter_mut().for_each(|(_, weight)| *weight = modulus - *weight);
            }
            Invariant { weights, modulus }
        });
        Ok(invariants.filter(|found| found.of(target) != 0).min_by_key(|found| (found.weights.len(), found.modulus)))
    }
}

fn sparse(dense: &[u32]) -> Sparse {
    dense.iter().copied().enumerate().filter(|&(_, entry)| entry != 0).collect()
}

fn negated(row: &[(usize, u32)], moduli: &[u32]) -> Sparse {
    row.iter().map(|&(at, entry)| (at, moduli[at] - entry)).collect()
}

/// How many different entries the multiples of `row` put in its first column.
fn cycle(row: &[(usize, u32)], moduli: &[u32]) -> u32 {
    let (column, entry) = row[0];
    moduli[column] / entry.gcd(&moduli[column])
}

fn add(dense: &mut [u32], row: &[(usize, u32)], times: u32, moduli: &[u32]) {
    for &(at, entry) in row {
        dense[at] = ((u64::from(dense[at]) + u64::from(times) * u64::from(entry)) % u64::from(moduli[at])) as u32;
    }
}

/// Adds the multiple of `pivot` that clears its first column in `dense`. False, with no change, where none does.
fn cancel(dense: &mut [u32], pivot: &[(usize, u32)], moduli: &[u32]) -> bool {
    let (column, entry) = pivot[0];
    let (modulus, standing) = (i64::from(moduli[column]), i64::from(dense[column]));
    let bezout = i64::from(entry).extended_gcd(&modulus);
    let divides = standing % bezout.gcd == 0;
    if divides && standing != 0 {
        add(dense, pivot, (-bezout.x * (standing / bezout.gcd)).rem_euclid(modulus) as u32, moduli);
    }
    divides
}
