//! Finds the fewest rows that make a target by meeting in the middle.
//!
//! Rows commute, so one breadth-first search from zero serves both ends: the target is one known sum plus another.

use hashbrown::HashMap;
use unstuck_base::budget::Budget;

use super::{Lightest, Sparse, System, negated};

/// Past this many sums or additions, branch and bound takes over.
const MOST_SUMS: usize = 3_000_000;
const MOST_ADDITIONS: usize = 100_000_000;
const BYTES_A_SUM: usize = 100;

/// A sum as one number, each coordinate in a field of bits.
struct Packing<'a> {
    moduli: &'a [u32],
    /// Where each field begins, and where the last ends.
    bits: Vec<u32>,
}

impl Packing<'_> {
    fn add(&self, mut sum: u128, row: &[(usize, u32)]) -> u128 {
        for &(at, entry) in row {
            let old = self.entry(sum, at);
            sum ^= u128::from(old ^ ((old + entry) % self.moduli[at])) << self.bits[at];
        }
        sum
    }

    fn entry(&self, sum: u128, at: usize) -> u32 {
        (sum >> self.bits[at]) as u32 & ((1 << (self.bits[at + 1] - self.bits[at])) - 1)
    }

    fn difference(&self, target: &[u32], sum: u128) -> u128 {
        let field = |(at, modulus): (usize, &u32)| {
            u128::from((target[at] + modulus - self.entry(sum, at)) % modulus) << self.bits[at]
        };
        self.moduli.iter().enumerate().map(field).sum()
    }
}

/// `None` where the sums are too many, or a limit ends the search.
pub fn lightest(system: &System, target: &[u32], reversible: bool, budget: &Budget) -> Option<Lightest> {
    let moduli = &system.moduli[..system.width];
    let mut bits = vec![0];
    moduli.iter().for_each(|modulus| bits.push(bits[bits.len() - 1] + modulus.next_power_of_two().ilog2()));
    let packing = (bits[moduli.len()] < u128::BITS).then_some(Packing { moduli, bits })?;
    let mut rows: Vec<Sparse> = system.rows.clone();
    if reversible {
        rows.extend(system.rows.iter().map(|row| negated(row, moduli)));
    }
    let mut memory = budget.reserve(0).ok()?;
    // Each sum, with the row that was added last and its place in `sums`.
    // The tables are small, so that growing one never holds up a cancel.
    let mut known: Vec<HashMap<u128, (usize, usize)>> = vec![HashMap::new(); 61];
    let shard = |sum: u128| (sum as u64 % 61) as usize;
    known[0].insert(0, (0, 0));
    let (mut sums, mut expanded) = (vec![0u128], 0);
    // The sums of the length that is being made begin here.
    let mut longest = 0;
    let mut meeting = (packing.difference(target, 0) == 0).then_some(0);
    // A new sum that meets a shorter one is best. One that meets its own length is best once that length is complete.
    'search: while meeting.is_none() || expanded < longest {
        if expanded == longest {
            longest = sums.len();
        }
        let from = *sums.get(expanded)?;
        expanded += 1;
        if sums.len() > MOST_SUMS || expanded * rows.len() > MOST_ADDITIONS {
            return None;
        }
        budget.check().and_then(|()| memory.resize(sums.len() * BYTES_A_SUM)).ok()?;
        for (index, row) in rows.iter().enumerate() {
            let sum = packing.add(from, row);
            if known[shard(sum)].try_insert(sum, (index, sums.len())).is_ok() {
                sums.push(sum);
                let other = packing.difference(target, sum);
                if let Some(&(_, place)) = known[shard(other)].get(&other) {
                    meeting = Some(sum);
                    if place < longest {
                        break 'search;
                    }
                }
            }
        }
    }
    let mut counts = vec![0; system.rows.len()];
    for mut sum in [meeting?, packing.difference(target, meeting?)] {
        while sum != 0 {
            let (index, _) = known[shard(sum)][&sum];
            counts[index % system.rows.len()] += if index < system.rows.len() { 1 } else { -1 };
            sum = packing.add(sum, &negated(&rows[index], moduli));
        }
    }
    Some(Lightest { least: counts.iter().map(|count: &i64| count.unsigned_abs()).sum(), counts })
}
