//! A route for any moves, found in stages: each wants a few more of the goal's cells, and is a small search.
//!
//! A stage is the same puzzle with more `?` in its goal, so the tiles that it does not want yet are all alike.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_engines::search::{Best, shortest_within};

use super::rules::NOTHING;
use super::space::Board;
use super::task::Task;

/// Offers routes with stages of one cell, two cells and so on, for as long as the effort is enough for them.
pub struct Stages {
    stride: usize,
}

impl Stages {
    pub fn new() -> Self {
        Self { stride: 1 }
    }

    pub fn improve(&mut self, task: &Task, effort: u64, budget: &Budget, best: &mut Best) -> Result<()> {
        let mut wanted: Vec<usize> = task.cells().filter(|&cell| task.goal[cell].is_some()).collect();
        wanted.sort_by_key(|&cell| task.needs_room && task.goal[cell] == Some(NOTHING));
        while self.stride < wanted.len() / 2 {
            let Some(route) = route(task, wanted.chunks(self.stride), effort, budget)? else { break };
            best.offer(route);
            self.stride += 1;
        }
        Ok(())
    }
}

fn route<'a>(
    task: &Task,
    stages: impl Iterator<Item = &'a [usize]>,
    effort: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let (mut labels, mut goal, mut route) = (task.start.clone(), vec![None; task.goal.len()], Vec::new());
    for cells in stages {
        budget.check()?;
        cells.iter().for_each(|&cell| goal[cell] = task.goal[cell]);
        let stage = Task::new(task.shifts, &labels, &goal);
        let mut board = Board::new(&stage, budget);
        let start = board.pack(&stage.start);
        // The stage's own error would tell of a bound that holds for it alone.
        let Ok(Some(outcome)) = shortest_within(&mut board, &start, effort, budget) else {
            return budget.check().map(|()| None);
        };
        let Some(found) = outcome.route else { return Ok(None) };
        found.moves.iter().for_each(|&shift| task.shifts[shift as usize].turn(&mut labels));
        route.extend(found.moves);
    }
    Ok(Some(route))
}
