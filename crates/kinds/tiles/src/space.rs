//! Tiles as the search sees them: a few bits a cell, and each move as a handful of masks and rotations.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_engines::search::{Space, Successors};

use super::rules::Label;
use super::shifts::Shift;
use super::task::Task;

/// The fields that go from one word to another by the same rotation.
struct Carry {
    from: usize,
    to: usize,
    mask: u64,
    rotation: u32,
}

struct Packed {
    /// Words, and the bits of them that must be 0: an empty cell's label.
    room: Vec<(usize, u64)>,
    carries: Vec<Carry>,
}

pub struct Board<'a> {
    task: &'a Task<'a>,
    budget: &'a Budget,
    /// Each cell's word, and how far up it stands there.
    fields: Vec<(usize, u32)>,
    mask: u64,
    forth: Vec<Packed>,
    back: Vec<Packed>,
    /// The bits of a state that the goal fixes, and their values.
    goal: Vec<(u64, u64)>,
    after: Vec<u64>,
}

impl<'a> Board<'a> {
    pub fn new(task: &'a Task, budget: &'a Budget) -> Self {
        let bits = (task.labels.max(2) - 1).ilog2() + 1;
        let (mask, per_word) = ((1 << bits) - 1, (u64::BITS / bits) as usize);
        let width = task.cells().count().div_ceil(per_word);
        let (mut fields, mut goal) = (vec![(0, 0); task.start.len()], vec![(0, 0); width]);
        for (index, cell) in task.cells().enumerate() {
            let (word, shift) = (index / per_word, (index % per_word) as u32 * bits);
            fields[cell] = (word, shift);
            if let Some(label) = task.goal[cell] {
                goal[word] = (goal[word].0 | mask << shift, goal[word].1 | u64::from(label) << shift);
            }
        }
        let forth = task.shifts.iter().map(|shift| Packed::new(shift, &fields, mask)).collect();
        let back = task.shifts.iter().map(|shift| Packed::new(&shift.reversed(String::new()), &fields, mask)).collect();
        Self { task, budget, fields, mask, forth, back, goal, after: vec![0; width] }
    }

    pub fn pack(&self, labels: &[Label]) -> Vec<u64> {
        let mut state = vec![0; self.after.len()];
        for cell in self.task.cells() {
            let (word, shift) = self.fields[cell];
            state[word] |= u64::from(labels[cell]) << shift;
        }
        state
    }

    #[inline]
    pub fn label(&self, state: &[u64], cell: usize) -> Label {
        let (word, shift) = self.fields[cell];
        (state[word] >> shift & self.mask) as Label
    }
}

impl Packed {
    fn new(shift: &Shift, fields: &[(usize, u32)], mask: u64) -> Self {
        let carry = |(from, to): (usize, usize)| {
            let ((from, low), (to, high)) = (fields[from], fields[to]);
            Carry { from, to, mask: mask << low, rotation: high.wrapping_sub(low) % u64::BITS }
        };
        let mut carries: Vec<Carry> = shift.arrows().map(carry).collect();
        let route = |carry: &Carry| (carry.from, carry.to, carry.rotation);
        carries.sort_unstable_by_key(route);
        carries.dedup_by(|carry, kept| {
            let together = route(carry) == route(kept);
            kept.mask |= if together { carry.mask } else { 0 };
            together
        });
        Self { room: shift.room().map(|cell| (fields[cell].0, mask << fields[cell].1)).collect(), carries }
    }
}

fn expand(moves: &[Packed], state: &[u64], after: &mut [u64], next: &mut Successors) {
    for (id, packed) in (0..).zip(moves).filter(|(_, it)| it.room.iter().all(|&(word, mask)| state[word] & mask == 0)) {
        if let [word] = *state {
            let carry = |after, it: &Carry| after ^ (word & it.mask) ^ (word & it.mask).rotate_left(it.rotation);
            after[0] = packed.carries.iter().fold(word, carry);
        } else {
            after.copy_from_slice(state);
            for carry in &packed.carries {
                let lifted = state[carry.from] & carry.mask;
                after[carry.from] ^= lifted;
                after[carry.to] ^= lifted.rotate_left(carry.rotation);
            }
        }
        if after.iter().ne(state) {
            next.push(id, after);
        }
    }
}

impl Space for Board<'_> {
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<()> {
        expand(&self.forth, state, &mut self.after, next);
        Ok(())
    }

    fn expand_back(&mut self, state: &[u64], earlier: &mut Successors) -> Result<()> {
        expand(&self.back, state, &mut self.after, earlier);
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool> {
        Ok(state.iter().zip(&self.goal).all(|(word, &(mask, value))| word & mask == value))
    }

    fn goals(&mut self, most: usize) -> Option<Vec<u64>> {
        let mut words = Vec::new();
        for (index, goal) in self.task.goals(most)?.enumerate() {
            if index % 256 == 0 {
                self.budget.check().ok()?;
            }
            words.extend(self.pack(&goal));
        }
        Some(words)
    }
}
