//! The sweep: always cover the first free cell.
//!
//! All cells before that one are covered and all far beyond it are untouched, so a state is a cell, a short window
//! of bits and the pieces left. Seen from their first cells, placements repeat a few *patterns*. Tables, indexed by
//! bytes of the state, strike out the patterns that cannot fit, 64 at a time.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use num_bigint::BigUint;
use unstuck_base::budget::{Budget, Reservation};
use unstuck_base::error::Result;

use super::bits::Bits;
use super::dead_ends::DeadEnds;
use super::lists::Lists;
use super::{Anchor, Effort, Problem, Supply, Takes};

/// A sweep of whichever width the problem needs.
pub trait AnySweep {
    /// Gives `found` every cover until it breaks or the effort is spent. True if there are no more.
    fn each(&mut self, effort: &mut Effort<'_>, found: &mut dyn FnMut(&[u32]) -> ControlFlow<()>) -> Result<bool>;
    fn count_one_by_one(&self, anchors: &[Anchor], budget: &Budget) -> Result<BigUint>;
    fn count_by_layers(&self, budget: &Budget) -> Result<BigUint>;
}

/// `None` where a state would be too wide.
pub fn sweep<'a>(problem: &'a Problem, effort: &mut Effort<'_>) -> Result<Option<Box<dyn AnySweep + 'a>>> {
    let spans =
        problem.placements().map(|placement| problem.cells(placement)).map(|cells| cells[cells.len() - 1] - cells[0]);
    let stock: usize = problem.supply.iter().map(field_width).sum();
    Ok(match stock.max(spans.max().unwrap_or(0) as usize + 1).div_ceil(64) {
        1 => Some(Box::new(Sweep::<1>::new(problem, effort)?)),
        2 => Some(Box::new(Sweep::<2>::new(problem, effort)?)),
        3..=8 => Some(Box::new(Sweep::<8>::new(problem, effort)?)),
        _ => None,
    })
}

/// The bits that count the copies left, and one guard bit above them, which a borrow clears.
fn field_width(piece: &Supply) -> usize {
    if piece.most == Supply::UNLIMITED { 0 } else { (usize::BITS - piece.most.leading_zeros()) as usize + 1 }
}

#[derive(Clone, Copy)]
pub struct State<const N: usize> {
    /// The first free cell, or a number past the last.
    pub cell: usize,
    /// Which cells, from that one on, are not free.
    pub window: Bits<N>,
    /// A field for each limited piece.
    pub left: Bits<N>,
}

#[derive(Clone, Copy)]
pub struct Pattern<const N: usize> {
    cells: Bits<N>,
    cost: Bits<N>,
}

/// Up to 64 patterns.
pub struct Group<const N: usize> {
    pub patterns: [Pattern<N>; 64],
    /// Which patterns survive each value of the window's first four bytes, and of the first four of `left`.
    survivors: [[u64; 256]; 8],
}

/// The patterns of one group that may begin at some cell.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub group: usize,
    pub patterns: u64,
}

pub struct Sweep<'a, const N: usize> {
    pub problem: &'a Problem,
    pub groups: Vec<Group<N>>,
    pub shelves: Vec<Shelf>,
    /// Where each cell's shelves begin. Every cell has at least one.
    pub first_shelf: Vec<usize>,
    pub dead_ends: Option<DeadEnds>,
    by_first_cell: Lists,
    pattern_of: Vec<u32>,
    /// Where each piece's field begins.
    fields: Vec<usize>,
    pub guards: Bits<N>,
    /// The most that may be left at the end.
    spare: Bits<N>,
    /// Set where a free cell with no free neighbour can never be covered.
    stride: Option<usize>,
    _memory: Reservation,
}

impl<'a, const N: usize> Sweep<'a, N> {
    fn new(problem: &'a Problem, effort: &mut Effort<'_>) -> Result<Self> {
        let cells = problem.open.len();
        let widths = problem.supply.iter().map(field_width);
        let mut sweep = Self {
            problem,
            groups: Vec::new(),
            shelves: Vec::new(),
            first_shelf: vec![0],
            dead_ends: None,
            by_first_cell: Lists::inverting(cells, problem.len(), |placement| &problem.cells(placement)[..1], effort)?,
            pattern_of: vec![0; problem.len()],
            fields: widths.scan(0, |next, width| Some(std::mem::replace(next, *next + width))).collect(),
            guards: Bits::ZERO,
            spare: Bits::ZERO,
            stride: problem.stride.filter(|_| problem.supply.iter().all(|piece| piece.size > 1 || piece.most == 0)),
            _memory: effort.budget.reserve(0)?,
        };
        sweep.guards = sweep.packed(|piece| 1 << (field_width(piece) - 1));
        sweep.spare = sweep.packed(|piece| piece.most - piece.least);

        let patterns = sweep.number_patterns(effort)?;
        let groups = patterns.len().div_ceil(64).max(1);
        sweep._memory.resize(groups.saturating_mul(size_of::<Group<N>>()))?;
        sweep.groups.reserve_exact(groups);
        for group in 0..groups {
            effort.spend(512)?;
            sweep.groups.push(sweep.group(&patterns[64 * group..patterns.len().min(64 * group + 64)]));
        }
        for cell in 0..cells {
            effort.spend(sweep.by_first_cell.get(cell).len())?;
            sweep.shelve(cell);
        }
        Ok(sweep)
    }

    fn number_patterns(&mut self, effort: &mut Effort<'_>) -> Result<Vec<(Bits<N>, Takes)>> {
        let (mut numbers, mut patterns, mut last_cell) = (HashMap::new(), Vec::new(), Vec::new());
        for cell in self.problem.open_cells() {
            for &placement in self.by_first_cell.get(cell as usize) {
                let covered = self.problem.cells(placement);
                effort.spend(covered.len())?;
                let mut bits = Bits::<N>::ZERO;
                covered.iter().for_each(|other| bits.set((other - cell) as usize));
                let pattern = (bits, self.problem.takes[placement as usize]);
                // Placements that are alike in all still make different covers, so each gets a pattern of its own.
                for repeat in 0u32.. {
                    let number = *numbers.entry((pattern, repeat)).or_insert_with(|| {
                        patterns.push(pattern);
                        last_cell.push(None);
                        patterns.len() - 1
                    });
                    if last_cell[number].replace(cell) != Some(cell) {
                        self.pattern_of[placement as usize] = number as u32;
                        break;
                    }
                }
            }
        }
        Ok(patterns)
    }

    fn packed(&self, value: impl Fn(&Supply) -> usize) -> Bits<N> {
        let limited = self.problem.supply.iter().zip(&self.fields).filter(|(piece, _)| field_width(piece) > 0);
        limited.fold(Bits::ZERO, |all, (piece, &field)| all | Bits::of(value(piece) as u64) << field)
    }

    fn cost(&self, takes: Takes) -> Bits<N> {
        let piece = usize::from(takes.piece);
        let copies = if field_width(&self.problem.supply[piece]) == 0 { 0 } else { takes.copies };
        Bits::of(copies.into()) << self.fields[piece]
    }

    fn group(&self, patterns: &[(Bits<N>, Takes)]) -> Group<N> {
        let none = Pattern { cells: Bits::ZERO, cost: Bits::ZERO };
        let mut group = Group { patterns: [none; 64], survivors: [[u64::MAX; 256]; 8] };
        let mut covering = [0u64; 32];
        let mut users = vec![0u64; self.fields.len()];
        for (index, &(cells, takes)) in patterns.iter().enumerate() {
            group.patterns[index] = Pattern { cells, cost: self.cost(takes) };
            covering.iter_mut().enumerate().for_each(|(bit, set)| *set |= (cells.0[0] >> bit & 1) << index);
            users[usize::from(takes.piece)] |= 1 << index;
        }
        for (byte, table) in group.survivors[..4].iter_mut().enumerate() {
            for value in 1..256usize {
                table[value] = table[value & (value - 1)] & !covering[8 * byte + value.trailing_zeros() as usize];
            }
        }
        for ((piece, &field), users) in self.problem.supply.iter().zip(&self.fields).zip(users) {
            let digits = field_width(piece).saturating_sub(1);
            if digits > 0 && field < 32 && field % 8 + digits <= 8 {
                let table = group.survivors[4 + field / 8].iter_mut().enumerate();
                table
                    .filter(|(value, _)| value >> (field % 8) & ((1 << digits) - 1) == 0)
                    .for_each(|(_, set)| *set &= !users);
            }
        }
        group
    }

    fn shelve(&mut self, cell: usize) {
        let first = self.shelves.len();
        for &placement in self.by_first_cell.get(cell) {
            let pattern = self.pattern_of[placement as usize] as usize;
            let (group, patterns) = (pattern / 64, 1 << (pattern % 64));
            match self.shelves[first..].iter_mut().rfind(|shelf| shelf.group == group) {
                Some(shelf) => shelf.patterns |= patterns,
                None => self.shelves.push(Shelf { group, patterns }),
            }
        }
        if self.shelves.len() == first {
            self.shelves.push(Shelf { group: 0, patterns: 0 });
        }
        self.first_shelf.push(self.shelves.len());
    }

    /// The first state, with one placement perhaps made, and for each cell the window of what is closed from the start.
    pub fn start(&self, made: Option<u32>) -> (State<N>, Vec<Bits<N>>) {
        let taken = made.map_or(&[][..], |placement| self.problem.cells(placement));
        let mut closed = vec![!Bits::ZERO; self.problem.open.len() + 1];
        for (cell, &open) in self.problem.open.iter().enumerate().rev() {
            let is_closed = !open || taken.binary_search(&(cell as u32)).is_ok();
            closed[cell] = closed[cell + 1] << 1 | Bits::of(is_closed.into());
        }
        let cost = made.map_or(Bits::ZERO, |placement| self.cost(self.problem.takes[placement as usize]));
        let left = (self.packed(|piece| piece.most) | self.guards).wrapping_sub(cost);
        let window = closed[0];
        closed.pop();
        (State { cell: 0, window, left }.advanced(&closed), closed)
    }

    /// The shelf's patterns that may fit; [`Self::put`] has the last word.
    #[inline(always)]
    pub fn candidates(&self, state: &State<N>, shelf: Shelf) -> u64 {
        let bytes = state.window.0[0] & 0xffff_ffff | state.left.0[0] << 32;
        let tables = self.groups[shelf.group].survivors.iter().enumerate();
        tables.fold(shelf.patterns, |patterns, (byte, table)| patterns & table[(bytes >> (8 * byte)) as usize & 255])
    }

    #[inline(always)]
    pub fn put(&self, state: &State<N>, pattern: &Pattern<N>, closed: &[Bits<N>]) -> Option<State<N>> {
        let left = state.left.wrapping_sub(pattern.cost);
        if (state.window & pattern.cells) | (!left & self.guards) != Bits::ZERO {
            return None;
        }
        Some(State { cell: state.cell, window: state.window | pattern.cells, left }.advanced(closed))
    }

    /// Whether a free cell in the window is walled in, where no piece could cover it.
    #[inline(always)]
    pub fn has_pocket(&self, &State { window, .. }: &State<N>) -> bool {
        self.stride.is_some_and(|stride| {
            !(window | !window << 1 | !window << stride) & window >> 1 & window >> stride != Bits::ZERO
        })
    }

    /// Adds to `states` each state that one more placement leads to.
    #[inline(always)]
    pub fn successors(&self, state: &State<N>, closed: &[Bits<N>], states: &mut Vec<State<N>>) {
        for &shelf in &self.shelves[self.first_shelf[state.cell]..self.first_shelf[state.cell + 1]] {
            let mut candidates = self.candidates(state, shelf);
            while candidates != 0 {
                let pattern = &self.groups[shelf.group].patterns[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                if let Some(next) = self.put(state, pattern, closed) {
                    // Pockets are too irregular to predict, so the state is taken back without a branch.
                    let is_dead = (next.cell < closed.len()) & self.has_pocket(&next);
                    states.push(next);
                    states.truncate(states.len() - usize::from(is_dead));
                }
            }
        }
    }

    /// Whether all pieces that must be used are.
    pub fn has_used_enough(&self, left: Bits<N>) -> bool {
        (self.spare | self.guards).wrapping_sub(left & !self.guards) & self.guards == self.guards
    }

    pub fn placement(&self, cell: usize, pattern: usize) -> u32 {
        let mut placements = self.by_first_cell.get(cell).iter().copied();
        placements.find(|&placement| self.pattern_of[placement as usize] as usize == pattern).expect("it was shelved")
    }
}

impl<const N: usize> State<N> {
    #[inline(always)]
    fn advanced(mut self, closed: &[Bits<N>]) -> Self {
        loop {
            let run = self.window.trailing_ones();
            self.cell += run;
            let Some(&ahead) = closed.get(self.cell) else { return self };
            self.window = self.window >> run | ahead;
            if self.window.0[0] & 1 == 0 {
                return self;
            }
        }
    }
}
