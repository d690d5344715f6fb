//! Covers a large board a patch at a time.
//!
//! Backtracking undoes its latest choice, which on a large board is seldom the wrong one. This search lifts the
//! pieces *near* the trouble and covers that patch again. It works towards one cell, so that what is free stays in one
//! lump. Pieces that keep being left over grow urgent, and are traded for others in patches that were done long ago.
//! It finds covers, but cannot prove that there is none.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::error::Result;

use super::corner::Corner;
use super::find::first;
use super::lists::Lists;
use super::position::Position;
use super::{Effort, Problem, Verdict, neighbours};

const PATCH_STEPS: u64 = 40_000;

pub struct Repair<'a> {
    position: Position<'a>,
    stride: usize,
    by_cell: Lists,
    /// The placement on each cell.
    on: Vec<Option<u32>>,
    /// The open cells, farthest from the last one first.
    order: Vec<u32>,
    urgency: Vec<f32>,
    /// The cells of a usual piece.
    size: usize,
    /// Patches that failed since the last that succeeded, and how many may before all begins again.
    failures: usize,
    patience: usize,
    random: Xoshiro256PlusPlus,
}

impl<'a> Repair<'a> {
    pub fn new(
        problem: &'a Problem,
        stride: usize,
        random: Xoshiro256PlusPlus,
        effort: &mut Effort<'_>,
    ) -> Result<Self> {
        let mut order = Vec::new();
        let mut unseen = problem.open.clone();
        for cell in problem.open_cells().rev() {
            order.extend(spread(cell, stride, usize::MAX, &mut unseen));
        }
        order.reverse();
        Ok(Self {
            position: Position::new(problem),
            stride,
            by_cell: Lists::inverting(problem.open.len(), problem.len(), |placement| problem.cells(placement), effort)?,
            on: vec![None; problem.open.len()],
            order,
            urgency: vec![1.0; problem.supply.len()],
            size: problem.cells.total().div_ceil(problem.len().max(1)),
            failures: 0,
            patience: 30,
            random,
        })
    }

    /// Goes on from where it last stopped.
    pub fn run(&mut self, effort: &mut Effort<'_>) -> Result<Option<Vec<u32>>> {
        while let Some(&focus) = self.order.iter().find(|&&cell| self.position.free[cell as usize]) {
            if effort.is_spent() {
                return Ok(None);
            }
            let pieces = if self.failures == 0 { 3 } else { self.random.random_range(2..5 + self.failures.min(14)) };
            if self.cover_around(focus, pieces, self.failures > 0, effort)? {
                self.failures = 0;
                continue;
            }
            self.failures += 1;
            if self.failures > 3 {
                self.trade(effort)?;
            }
            if self.failures > self.patience {
                self.placed().into_iter().for_each(|placement| self.lift(placement));
                (self.failures, self.patience) = (0, self.patience + self.patience / 4);
            }
        }
        Ok(Some(self.placed()))
    }

    fn placed(&self) -> Vec<u32> {
        let on_first_cell = |cell: u32| self.on[cell as usize].filter(|&on| self.position.problem.cells(on)[0] == cell);
        self.position.problem.open_cells().filter_map(on_first_cell).collect()
    }

    /// Makes the pieces that lag most urgent, and covers a few finished patches again to be rid of them.
    fn trade(&mut self, effort: &mut Effort<'_>) -> Result<()> {
        let supply = &self.position.problem.supply;
        let lag = |piece: usize| self.position.due(piece) as f32 / supply[piece].least.max(1) as f32;
        let worst = (0..supply.len()).map(lag).fold(f32::MIN_POSITIVE, f32::max);
        for (piece, urgency) in self.urgency.iter_mut().enumerate() {
            *urgency = 0.95 * *urgency + 0.05 + 0.3 * lag(piece) / worst;
        }
        for _ in 0..4 {
            let cell = self.order[self.random.random_range(0..self.order.len())];
            if !self.position.free[cell as usize] {
                self.cover_around(cell, 4, true, effort)?;
            }
        }
        Ok(())
    }

    /// Covers the cells near `focus`, about so many pieces' worth, or leaves all as it was.
    fn cover_around(&mut self, focus: u32, pieces: usize, lifting: bool, effort: &mut Effort<'_>) -> Result<bool> {
        let problem = self.position.problem;
        let mut wanted = spread(focus, self.stride, pieces * self.size, &mut problem.open.clone());
        wanted.retain(|&cell| lifting || self.position.free[cell as usize]);
        let mut lifted = Vec::new();
        for index in 0..wanted.len() {
            if let Some(placement) = self.on[wanted[index] as usize] {
                self.lift(placement);
                lifted.push(placement);
                wanted.extend(problem.cells(placement));
            }
        }
        wanted.sort_unstable();
        wanted.dedup();

        let mut seen = vec![false; problem.len()];
        let mut placements = self.fitting(&wanted, &mut seen, effort)?;
        let mut unseen = self.position.free.clone();
        wanted.iter().for_each(|&cell| unseen[cell as usize] = false);
        let overhung = placements.iter().flat_map(|&placement| problem.cells(placement));
        let watched: Vec<u32> = overhung.copied().filter(|&cell| std::mem::take(&mut unseen[cell as usize])).collect();
        placements.extend(self.fitting(&watched, &mut seen, effort)?);

        let mut corner = Corner::patch(self.position.clone(), placements, wanted, watched, effort)?;
        let mut rank = |position: &Position<'_>, placement| {
            position.promise(placement, self.urgency[problem.piece(placement)]) + 0.2 * self.random.random::<f32>()
        };
        let steps = PATCH_STEPS * (1 + self.failures as u64 / 8);
        let verdict = effort.share(steps, |effort| first(|found| corner.each(effort, &mut rank, found)))?;
        let (cover, is_new) = if let Verdict::Found(cover) = verdict { (cover, true) } else { (lifted, false) };
        for placement in cover {
            self.position.put(placement);
            problem.cells(placement).iter().for_each(|&cell| self.on[cell as usize] = Some(placement));
        }
        Ok(is_new)
    }

    /// The placements on these cells that fit and have not been seen.
    fn fitting(&self, cells: &[u32], seen: &mut [bool], effort: &mut Effort<'_>) -> Result<Vec<u32>> {
        let mut fitting = Vec::new();
        for &cell in cells {
            let placements = self.by_cell.get(cell as usize);
            effort.spend(placements.len() / 4)?;
            let unseen =
                placements.iter().filter(|&&placement| !std::mem::replace(&mut seen[placement as usize], true));
            fitting.extend(unseen.filter(|&&placement| self.position.fits(placement)));
        }
        Ok(fitting)
    }

    fn lift(&mut self, placement: u32) {
        self.position.lift(placement);
        self.position.problem.cells(placement).iter().for_each(|&cell| self.on[cell as usize] = None);
    }
}

/// About `most` of the unseen cells that are joined to `from`, nearest first. They are then seen.
fn spread(from: u32, stride: usize, most: usize, unseen: &mut [bool]) -> Vec<u32> {
    let mut see = |cell: &usize| unseen.get_mut(*cell).is_some_and(std::mem::take);
    let mut cells = if see(&(from as usize)) { vec![from] } else { Vec::new() };
    let mut done = 0;
    while done < cells.len() && cells.len() < most {
        cells.extend(neighbours(cells[done], stride).into_iter().filter(&mut see).map(|cell| cell as u32));
        done += 1;
    }
    cells
}
