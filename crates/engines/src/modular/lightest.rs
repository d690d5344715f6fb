//! Of all the counts that make a target, finds those with the least total.
//!
//! They differ by idle combinations, which branch and bound tries in echelon order: choosing a multiple of one settles
//! some counts for good. The problem is NP-hard, so the search can end before it has its proof.

use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::{Error, Result};

use super::counters::Counters;
use super::{Sparse, System, add, cycle, meet, negated, sparse};
use crate::parts::connected;

/// Where the budget has no time limit, the search ends after adding this many words of counts: several seconds' work.
const EFFORT: u64 = 20_000_000_000;
/// What a node costs beside its additions, in the same unit.
const NODE_EFFORT: u64 = 64;
const EFFORT_BETWEEN_CHECKS: u64 = 2_000_000;

pub struct Lightest {
    /// Below zero where a row is taken backwards.
    pub counts: Vec<i64>,
    /// Proven: no counts have a smaller total. It equals their total unless a limit ended the search.
    pub least: u64,
}

impl Lightest {
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|count| count.unsigned_abs()).sum()
    }
}

impl System {
    /// `None` where nothing makes the target. `reversible` rows may be taken backwards. `spent` carries the effort
    /// from one call to the next.
    pub fn lightest(&self, target: &[u32], reversible: bool, spent: &mut u64, budget: &Budget) -> Option<Lightest> {
        let mut counts = self.counts(target)?;
        let (orders, mut idle) = (self.orders(), self.idle());
        let choices =
            |rows: &[Sparse], moduli| rows.iter().map(|row| f64::from(cycle(row, moduli)).log2()).sum::<f64>();
        // With many rows and few sums, it is quicker to search the sums than the ways to make one.
        if choices(&idle, orders) > (choices(self.reaching(), &self.moduli) / 2.0 + 4.0).max(16.0)
            && let Some(lightest) = meet::lightest(self, target, reversible, budget)
        {
            return Some(lightest);
        }
        _ = separate(&mut idle, orders, budget);
        let ties = idle.iter().map(|row| row.iter().map(|&(at, _)| at));
        let mut least = 0;
        for part in connected(orders.len(), ties) {
            let rows: Vec<&Sparse> = idle.iter().filter(|row| part.binary_search(&row[0].0).is_ok()).collect();
            least += Search::improve(&mut counts, part, &rows, orders, reversible, spent, budget);
        }
        let signed = |(&count, &order): (&u32, &u32)| {
            i64::from(count) - if reversible && count > order / 2 { i64::from(order) } else { 0 }
        };
        Some(Lightest { counts: counts.iter().zip(orders).map(signed).collect(), least })
    }
}

/// Clears what it can above each pivot, which pulls apart the combinations that have nothing to do with each other.
fn separate(idle: &mut [Sparse], orders: &[u32], budget: &Budget) -> Result<()> {
    for index in (0..idle.len()).rev() {
        budget.check()?;
        let mut dense = vec![0; orders.len()];
        add(&mut dense, &idle[index], 1, orders);
        for later in &idle[index + 1..] {
            let times = dense[later[0].0] / later[0].1;
            if times > 0 {
                add(&mut dense, &negated(later, orders), times, orders);
            }
        }
        idle[index] = sparse(&dense);
    }
    Ok(())
}

/// One idle combination, over the words that are not settled before it.
struct Level {
    row: Vec<u32>,
    cycle: u32,
    /// No later level changes this many of its first words.
    settles: usize,
}

struct Search<'a> {
    levels: &'a [Level],
    counters: &'a Counters,
    counts: Vec<u32>,
    best: Vec<u32>,
    /// Only totals below this are of interest.
    limit: u64,
    spent: &'a mut u64,
    budget: &'a Budget,
}

impl Search<'_> {
    /// Makes the counts of `part` as light as the budget allows, and gives a lower bound of their total.
    fn improve(
        counts: &mut [u32],
        mut part: Vec<usize>,
        rows: &[&Sparse],
        orders: &[u32],
        reversible: bool,
        spent: &mut u64,
        budget: &Budget,
    ) -> u64 {
        let counters = |part: &[usize]| Counters::new(part.iter().map(|&at| orders[at]).collect(), reversible);
        if rows.is_empty() {
            return counters(&part).weight(0, &[counts[part[0]]]);
        }
        let mut last_level = vec![0; orders.len()];
        rows.iter().enumerate().for_each(|(level, row)| row.iter().for_each(|&(at, _)| last_level[at] = level));
        part.sort_by_key(|&at| last_level[at]);
        let counters = &counters(&part);
        // The counts of one word are settled together.
        let settled = part.chunk_by(|&one, &other| last_level[one] == last_level[other]);
        let words: Vec<&[usize]> = settled.flat_map(|places| places.chunks(counters.to_a_word())).collect();
        let packed = |words: &[&[usize]], counts: &[u32]| -> Vec<u32> {
            words.iter().map(|places| counters.pack(places, counts)).collect()
        };
        let level = |(level, row): (usize, &&Sparse)| {
            let open = &words[words.partition_point(|places| last_level[places[0]] < level)..];
            let mut dense = vec![0; orders.len()];
            add(&mut dense, row, 1, orders);
            let settles = open.partition_point(|places| last_level[places[0]] == level);
            Level { row: packed(open, &dense), cycle: cycle(row, orders), settles }
        };
        let levels: Vec<Level> = rows.iter().enumerate().map(level).collect();
        let best = packed(&words, counts);
        let mut search = Search { levels: &levels, counters, counts: best.clone(), best, limit: 0, spent, budget };
        let least = search.deepen();
        words.iter().zip(search.best).for_each(|(places, word)| counters.unpack(word, places, counts));
        least
    }

    /// A low limit prunes well, so light answers are looked for first.
    fn deepen(&mut self) -> u64 {
        let mut least = 0;
        loop {
            self.descend_greedily();
            let total = self.counters.weight(0, &self.best);
            if least >= total {
                return total;
            }
            self.limit = (least + 1 + if least < 8 { 0 } else { least / 2 }).min(total);
            if self.branch().is_err() {
                self.descend_greedily();
                return least;
            }
            least = self.limit;
        }
    }

    fn descend_greedily(&mut self) {
        for Level { row, cycle, .. } in self.levels {
            let from = self.best.len() - row.len();
            let mut trial = self.best[from..].to_vec();
            for _ in 1..(*cycle).min(16) {
                self.counters.turn(from, &mut trial, row);
                if self.counters.weight(from, &trial) < self.counters.weight(from, &self.best[from..]) {
                    self.best[from..].copy_from_slice(&trial);
                }
            }
        }
    }

    fn branch(&mut self) -> Result<()> {
        let mut path = vec![(0, 0)];
        while !path.is_empty() {
            self.budget.check()?;
            let total = self.budget.time_left().is_none().then_some(EFFORT);
            self.budget.report(Progress::Working { task: "combinations", done: *self.spent, total });
            if total.is_some_and(|total| *self.spent > total) {
                return Err(Error::stopped("The search has had its share of work."));
            }
            *self.spent += self.branch_a_while(&mut path);
        }
        Ok(())
    }

    /// Gives its effort. For each level on the way, `path` has the weight that is settled above it, and how many of its
    /// multiples were tried. Any `cycle` multiples in a row cover a level's choices, so `counts` is never put back.
    ///
    /// A browser optimises a function only between calls of it, so this one must be called again and again.
    #[inline(never)]
    fn branch_a_while(&mut self, path: &mut Vec<(u64, u32)>) -> u64 {
        let mut effort = 0;
        while effort < EFFORT_BETWEEN_CHECKS
            && let Some((above, tried)) = path.pop()
        {
            let Level { row, cycle, settles } = &self.levels[path.len()];
            if tried == *cycle || above >= self.limit {
                continue;
            }
            let from = self.counts.len() - row.len();
            let counts = &mut self.counts[from..];
            if tried > 0 {
                self.counters.turn(from, counts, row);
            }
            let total = above + self.counters.weight(from, &counts[..*settles]);
            path.push((above, tried + 1));
            if total < self.limit && path.len() == self.levels.len() {
                self.limit = total;
                self.best.copy_from_slice(&self.counts);
            } else if total < self.limit {
                path.push((total, 0));
            }
            effort += row.len() as u64 + NODE_EFFORT;
        }
        effort
    }
}
