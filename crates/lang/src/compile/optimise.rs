//! Tidies one routine.
//!
//! The compiler writes every variable and flag as it goes, and leaves each block by a jump. Most of that is never
//! needed, and an interpreter pays for every step alike.

use hashbrown::{HashMap, HashSet};

use super::Compiler;
use super::values::Nature;
use crate::ops::{Address, Op, Slot};

/// How many copies are remembered at once.
const MOST_COPIES: usize = 16;

impl Compiler {
    pub(super) fn optimise(&mut self) {
        for _ in 0..2 {
            self.shorten_jumps();
            self.propagate_copies();
            self.drop_dead_writes();
        }
        self.shorten_jumps();
    }

    fn is_scratch(&self, slot: Slot) -> bool {
        matches!(self.natures[slot as usize], Nature::Temporary | Nature::Variable)
    }

    /// For each place in the code, whether a jump lands there.
    fn landings(&self) -> Vec<bool> {
        let mut landings = vec![false; self.code.len() + 1];
        self.code.iter().filter_map(|(op, _)| op.target()).for_each(|target| landings[target as usize] = true);
        landings
    }

    fn keep(&mut self, kept: &[bool]) {
        let moved: Vec<Address> =
            kept.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + Address::from(kept)))).collect();
        let mut kept = kept.iter();
        self.code.retain(|_| kept.next() == Some(&true));
        self.code.iter_mut().filter_map(|(op, _)| op.target_mut()).for_each(|target| *target = moved[*target as usize]);
    }

    fn shorten_jumps(&mut self) {
        let (landings, mut kept) = (self.landings(), vec![true; self.code.len()]);
        // Backwards, so that a jump's target is already as short as it gets.
        for at in (0..self.code.len()).rev() {
            let mut op = self.code[at].0;
            let Some(target) = op.target().filter(|&target| target as usize > at) else { continue };
            let after = self.code[at + 1].0;
            match (op, self.code[target as usize].0) {
                _ if target as usize == at + 1 => kept[at] = false,
                (Op::Jump { .. }, done @ Op::Done { .. }) => op = done,
                _ if let (Op::Jump { target: far }, true) = (after, target as usize == at + 2 && !landings[at + 1])
                    && let Some(opposite) = op.opposite(far) =>
                {
                    (op, kept[at + 1]) = (opposite, false);
                }
                (_, Op::Jump { target: far }) => op.target_mut().into_iter().for_each(|target| *target = far),
                _ => {}
            }
            self.code[at].0 = op;
        }
        self.keep(&kept);
    }

    /// After `a = b`, reads `b` in place of `a`.
    fn propagate_copies(&mut self) {
        let mut copies: Vec<(Slot, Slot)> = Vec::new();
        // What holds on every jump to a place. At the top of a loop, nothing is taken to.
        let mut arriving: Vec<Option<Vec<(Slot, Slot)>>> = vec![None; self.code.len() + 1];
        for (op, _) in &self.code {
            if let Op::Repeat { target } = op {
                arriving[*target as usize] = Some(Vec::new());
            }
        }
        for at in 0..self.code.len() {
            match arriving[at].take() {
                Some(by_jump) if at > 0 && self.code[at - 1].0.ends_path() => copies = by_jump,
                Some(by_jump) => copies.retain(|copy| by_jump.contains(copy)),
                None => {}
            }
            let op = &mut self.code[at].0;
            for input in op.inputs() {
                *input = copies.iter().find(|(copy, _)| copy == input).map_or(*input, |(_, original)| *original);
            }
            if let Some(&mut written) = op.output() {
                copies.retain(|&(copy, original)| copy != written && original != written);
            }
            match self.code[at].0 {
                Op::Store { .. } | Op::Copy { .. } => copies.clear(),
                Op::Move { to, from } if copies.len() < MOST_COPIES && self.is_scratch(to) => copies.push((to, from)),
                op if let Some(target) = op.target() => match &mut arriving[target as usize] {
                    Some(by_jump) => by_jump.retain(|copy| copies.contains(copy)),
                    first => *first = Some(copies.clone()),
                },
                _ => {}
            }
        }
    }

    /// Drops writes that nothing reads, and has a result that is only copied written straight to its place.
    fn drop_dead_writes(&mut self) {
        let mut reads: HashMap<Slot, u32> = HashMap::new();
        self.code.iter_mut().flat_map(|(op, _)| op.inputs()).for_each(|input| *reads.entry(*input).or_default() += 1);
        let (landings, mut kept) = (self.landings(), vec![true; self.code.len()]);
        let mut overwritten = HashSet::new();
        for at in (0..self.code.len()).rev() {
            let mut op = self.code[at].0;
            if op.target().is_some() && !overwritten.is_empty() {
                overwritten = HashSet::new();
            }
            if let Some(&mut output) = op.output().filter(|output| self.is_scratch(**output)) {
                let is_dead = !overwritten.insert(output) || reads.get(&output).is_none_or(|&count| count == 0);
                if is_dead && matches!(op, Op::Move { .. } | Op::Load { .. }) {
                    op.inputs().for_each(|input| *reads.entry(*input).or_default() -= 1);
                    kept[at] = false;
                    continue;
                }
            }
            if let Op::Move { to, from } = op
                && !landings[at]
                && self.is_scratch(from)
                && reads[&from] == 1
                && let Some(output) = at.checked_sub(1).and_then(|before| self.code[before].0.output())
                && *output == from
            {
                (*output, kept[at]) = (to, false);
                overwritten.remove(&to);
                continue;
            }
            op.inputs().for_each(|input| _ = overwritten.remove(input));
        }
        self.keep(&kept);
    }
}
