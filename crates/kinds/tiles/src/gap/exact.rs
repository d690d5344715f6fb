//! Shortest routes by iterative deepening, with pattern databases that grow as the board proves harder.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_engines::search::deepening::{Round, Walk, round};
use unstuck_engines::search::{Best, unless_full};

use super::board::Board;
use super::improve::Improver;
use super::layout::{Layout, View};
use super::patterns::Patterns;

const MOST_CELLS: usize = 25;
/// Cells and groups are padded to powers of two, so that a mask does for a bounds check.
const CELLS: usize = 32;
const GROUPS: usize = 16;

/// Tables for groups of this size take a moment to build.
const SMALL_GROUP: usize = 3;
/// Efforts, in places expanded: what is spent before loading large tables, and before building them.
const BEFORE_LOADING: u64 = 1 << 16;
const BEFORE_BUILDING: u64 = 1 << 22;
/// A round is about this many times the one before it.
const GROWTH: u64 = 6;
/// A smaller round is over before threads would help.
const WORTH_SHARING: u64 = 1 << 14;

/// Breadth-first search is quicker on smaller boards, and on the corridors that holes make.
pub fn suits_patterns(board: &Board) -> bool {
    (if board.is_rectangle() { 12 } else { 14 }..=MOST_CELLS).contains(&board.floor().count())
}

/// Works on `best`, which has a route, until it is proven or the board's share of effort is spent.
pub fn prove(improver: &mut Improver, budget: &Budget, best: &mut Best) -> Result<()> {
    let (layout, views) = Layout::of(improver.board());
    // The group size, the last effort where there is no time limit, and how many times the beams' effort that is.
    let (group, last_effort, share) = match layout.len() {
        16 if improver.board().is_rectangle() && improver.board().rows == 4 => (6, u64::MAX, 256),
        ..=16 => (6, 1 << 29, 256),
        17..=20 => (4, 1 << 27, 32),
        _ => (4, 1 << 23, 4),
    };
    let last_effort = budget.time_left().map_or(last_effort, |_| u64::MAX);
    let is_stored = group == 6;
    let mut proof = Proof { improver, budget, best, views, last_round: 0, to_the_end: is_stored };
    let plan = || Patterns::plan(&layout, group);
    let room = budget.reserve(plan().size());
    let patterns = match plan().recall().filter(|_| room.is_ok()) {
        Some(patterns) => patterns,
        None => {
            let small = Patterns::plan(&layout, SMALL_GROUP).build(&layout, budget)?;
            if proof.deepen(&small, BEFORE_LOADING)? {
                return Ok(());
            }
            let mut large = if is_stored && room.is_ok() { plan().load(budget)? } else { None };
            if large.is_none() {
                proof.improver.improve(BEFORE_BUILDING / 16, budget, proof.best)?;
                if proof.deepen(&small, BEFORE_BUILDING / if is_stored { 1 } else { 8 })? {
                    return Ok(());
                }
                let built = room.as_ref().map_err(Clone::clone).and_then(|_| plan().build(&layout, budget));
                let kept = built.and_then(|built| if is_stored { built.save(budget) } else { Ok(Arc::new(built)) });
                unless_full(kept.map(|kept| large = Some(kept)), budget)?;
            }
            proof.last_round /= if large.is_some() { GROWTH } else { 1 };
            large.unwrap_or(Arc::new(small))
        }
    };
    let mut effort = 1 << 19;
    while effort <= last_effort {
        proof.improver.improve(effort / share, budget, proof.best)?;
        if proof.deepen(&patterns, effort)? {
            break;
        }
        effort = effort.saturating_mul(4);
    }
    Ok(())
}

struct Proof<'a, 'task, 'best> {
    improver: &'a mut Improver<'task>,
    budget: &'a Budget,
    best: &'a mut Best<'best>,
    views: [View; 2],
    last_round: u64,
    /// Go on to the search's own route even where a beam's is proven, so that the cache does not change the answer.
    to_the_end: bool,
}

impl Proof<'_, '_, '_> {
    /// Runs rounds while they promise to take at most `effort`. True once a route is proven.
    fn deepen(&mut self, patterns: &Patterns, effort: u64) -> Result<bool> {
        let (walk, start) = Guided::new(self.improver.board(), patterns, &self.views);
        // Every route to the goal has the parity of the tables' sum.
        self.best.prove(start.sums[0].max(start.sums[1]).into());
        while self.last_round.saturating_mul(GROWTH) <= effort {
            if self.best.is_proven() && !self.to_the_end {
                return Ok(true);
            }
            let threads = if self.last_round * GROWTH < WORTH_SHARING { 1 } else { self.budget.threads() };
            match round(&walk, &start, self.best.bound() as u32, threads, self.budget)? {
                Round::Found(path) => {
                    self.best.settle(self.improver.route(path.into_iter().map(|cell| walk.cells[cell as usize])));
                    return Ok(true);
                }
                Round::Exhausted(places) => self.last_round = places,
            }
            self.best.prove(self.best.bound() + 2);
        }
        Ok(false)
    }
}

/// Cells are numbered as in the first view, and a tile by its home.
#[derive(Clone, Copy)]
struct Place {
    tiles: [u8; CELLS],
    /// Each group's entry in the tables, for both views.
    entries: [[u32; GROUPS]; 2],
    sums: [u32; 2],
    gap: u8,
    came_from: u8,
}

#[derive(Clone, Copy, Default)]
struct Field {
    group: u8,
    shift: u8,
}

/// A neighbour of the gap, and the bits that change in its tile's field in each view when it slides there.
#[derive(Clone, Copy)]
struct Slide {
    from: u8,
    change: [u8; 2],
}

struct Guided<'a> {
    tables: &'a [u8],
    fields: [[Field; 2]; CELLS],
    slides: [Vec<Slide>; CELLS],
    /// The board's cell for each of ours.
    cells: [usize; CELLS],
}

impl<'a> Guided<'a> {
    fn new(board: &Board, patterns: &'a Patterns, views: &[View; 2]) -> (Self, Place) {
        let own = |cell: usize| views[0][cell];
        let (fields, slides, cells) = Default::default();
        let mut walk = Self { tables: &patterns.bytes, fields, slides, cells };
        let (gap, entries) = (own(board.gap) as u8, [[0; GROUPS]; 2]);
        let mut start = Place { tiles: [0; CELLS], entries, sums: [0; 2], gap, came_from: u8::MAX };
        for cell in board.floor() {
            let change = |from: usize| [0, 1].map(|view| (views[view][from] ^ views[view][cell]) as u8);
            let slides =
                board.neighbours[cell].iter().map(|&from| Slide { from: own(from) as u8, change: change(from) });
            (walk.cells[own(cell)], walk.slides[own(cell)]) = (cell, slides.collect());
            start.tiles[own(cell)] = own(board.homes[cell]) as u8;
        }
        for (side, view) in views.iter().enumerate() {
            for (group, (tiles, first)) in patterns.groups.iter().enumerate() {
                let mut index = 0;
                for cell in board.floor() {
                    let home = board.homes[cell];
                    let Some(field) = tiles.iter().position(|&tile| tile == view[home]) else { continue };
                    let shift = field * patterns.field_bits;
                    walk.fields[own(home)][side] = Field { group: group as u8, shift: shift as u8 };
                    index |= view[cell] << shift;
                }
                start.entries[side][group] = (first + index) as u32;
                start.sums[side] += u32::from(patterns.bytes[first + index]);
            }
        }
        (walk, start)
    }
}

impl Walk for Guided<'_> {
    type Place = Place;

    #[inline]
    fn steps(
        &self,
        place: &Place,
        left: u32,
        mut visit: impl FnMut(u32, &Place) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let gap = usize::from(place.gap) % CELLS;
        // All entries are read before any is judged, so that their cache misses overlap.
        let (mut children, mut count) = ([(0, [(0, 0, 0); 2]); 4], 0);
        for slide in self.slides[gap].iter().filter(|slide| slide.from != place.came_from) {
            let tile = usize::from(place.tiles[usize::from(slide.from) % CELLS]) % CELLS;
            let look = |side: usize| {
                let Field { group, shift } = self.fields[tile][side];
                let before = place.entries[side][usize::from(group) % GROUPS];
                let after = before ^ u32::from(slide.change[side]) << shift;
                let sum = place.sums[side] + u32::from(self.tables[after as usize]);
                (group, after, sum - u32::from(self.tables[before as usize]))
            };
            let looks = [look(0), look(1)];
            children[count % 4] = (slide.from, looks);
            count += usize::from(looks[0].2.max(looks[1].2) <= left);
        }
        for &(from, looks) in &children[..count] {
            let mut after = *place;
            (after.gap, after.came_from) = (from, place.gap);
            after.tiles[gap] = place.tiles[usize::from(from) % CELLS];
            for (side, (group, entry, sum)) in looks.into_iter().enumerate() {
                (after.entries[side][usize::from(group) % GROUPS], after.sums[side]) = (entry, sum);
            }
            visit(from.into(), &after)?;
        }
        Continue(())
    }
}
