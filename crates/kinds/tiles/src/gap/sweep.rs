//! Takes a beam over a board that may be too large for it, from the far side to the gap's home.
//!
//! Both ways tell how many boards the beam expanded.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::beam::tidy;
use super::board::Board;
use super::peel::Peeler;

/// The beam works on this many cells at once.
const AT_ONCE: usize = 36;
/// Bringing a tile home needs room to move those just behind it, so they stay unlocked for so many rings.
const LAG: usize = 3;

/// Solves a rectangle. Whatever the beam leaves undone of a line is peeled by hand.
pub fn by_lines(board: &mut Board, width: usize, budget: &Budget) -> Result<u64> {
    let (mut peeler, mut expanded) = (Peeler::new(board), 0);
    loop {
        let is_large = peeler.cells_left() > AT_ONCE;
        let Some(line) = peeler.next_line(board) else { return peeler.finish(board, budget).map(|()| expanded) };
        expanded += tidy(board, &peeler.locked, if is_large { &line.homes } else { &[] }, width, budget)?;
        peeler.peel(board, &line, budget)?;
    }
}

/// For any shape, by the cells' distance from the gap's home. It may leave the board unsolved.
pub fn by_rings(board: &mut Board, width: usize, budget: &Budget) -> Result<u64> {
    let (mut rings, mut locked) = (rings(board), vec![false; board.homes.len()]);
    let (mut focus, mut expanded) = (Vec::<(usize, usize)>::new(), 0);
    while rings.len() > 1 && rings.iter().map(Vec::len).sum::<usize>() > AT_ONCE / 2 {
        let ring = rings.pop().unwrap_or_default();
        focus.extend(ring.into_iter().map(|home| (rings.len(), home)));
        let homes: Vec<usize> = focus.iter().map(|&(_, home)| home).collect();
        expanded += tidy(board, &locked, &homes, width, budget)?;
        if homes.iter().all(|&home| board.homes[home] == home) {
            focus.extract_if(.., |&mut (ring, _)| ring >= rings.len() + LAG).for_each(|(_, home)| locked[home] = true);
        }
    }
    Ok(expanded + tidy(board, &locked, &[], width, budget)?)
}

/// The cells that are 0, 1, 2 and more steps from the gap's home.
fn rings(board: &Board) -> Vec<Vec<usize>> {
    let (home, mut seen) = (board.homes[board.gap], vec![false; board.homes.len()]);
    seen[home] = true;
    let next = |ring: &Vec<usize>| {
        let beside = ring.iter().flat_map(|&cell| &board.neighbours[cell]).copied();
        let ring: Vec<usize> = beside.filter(|&cell| !std::mem::replace(&mut seen[cell], true)).collect();
        (!ring.is_empty()).then_some(ring)
    };
    std::iter::successors(Some(vec![home]), next).collect()
}
