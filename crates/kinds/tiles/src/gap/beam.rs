//! Beam search: of the boards that are so many moves from the start, only the tidiest few go on.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::board::Board;
use super::disorder::Disorder;

const NODES_BETWEEN_CHECKS: usize = 1024;
/// The beam is stuck once the gap could have crossed the board this often with no gain.
const PATIENCE: usize = 5;

/// Disorder and hash are relative to the start, since a move changes them by one tile's share.
#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    disorder: i32,
    /// Lowest first.
    rank: i32,
    /// In the layer before.
    parent: u32,
    gap: u16,
    came_from: u16,
    astray: u16,
}

#[inline]
fn hash(tile: usize, cell: usize) -> u64 {
    let spread = ((tile << 16 | cell) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Brings home the tiles in `focus`, or all if it is empty, or else gets as near as a beam of this width can.
/// Tells how many boards it expanded.
pub fn tidy(board: &mut Board, locked: &[bool], focus: &[usize], width: usize, budget: &Budget) -> Result<u64> {
    let judge = Disorder::new(board, focus);
    let (mut layouts, mut next_layouts) = (judge.layout(board), Vec::new());
    let (length, slots) = (layouts.len(), (width * 16).next_power_of_two().max(1 << 12));
    let fixed = slots * size_of::<u64>() + width * (2 * size_of_val(&layouts[..]) + 6 * size_of::<Node>());
    let mut reservation = budget.reserve(fixed)?;
    [&mut layouts, &mut next_layouts].into_iter().for_each(|layouts| layouts.reserve_exact(width * length));
    // Hashes of boards met lately. One that is overwritten only costs a duplicate.
    let mut seen = vec![0_u64; slots];
    let astray = board.homes.iter().enumerate().filter(|&(cell, &tile)| judge.is_astray(tile, cell)).count() as u16;
    let root = Node { hash: 1, disorder: 0, rank: 0, parent: 0, gap: board.gap as u16, came_from: u16::MAX, astray };
    let (mut layer, mut children, mut history) = (vec![root], Vec::new(), Vec::<Vec<(u32, u16)>>::new());
    let (mut tidiest, mut tidiest_at, mut expanded) = (root, (0, 0), 0);
    while tidiest.astray > 0 && history.len() < tidiest_at.0 + PATIENCE * (2 + board.rows.min(board.columns)) {
        for (parent, (node, layout)) in layer.iter().zip(layouts.chunks_exact(length)).enumerate() {
            if parent % NODES_BETWEEN_CHECKS == 0 {
                budget.check()?;
            }
            let gap = usize::from(node.gap);
            for &from in board.neighbours[gap].iter().filter(|&&it| it != usize::from(node.came_from) && !locked[it]) {
                let tile = usize::from(layout[from]);
                let hash = node.hash ^ hash(tile, from) ^ hash(tile, gap);
                if std::mem::replace(&mut seen[(hash >> 32) as usize & (slots - 1)], hash) == hash {
                    continue;
                }
                let disorder = node.disorder + judge.change(layout, from, gap);
                let astray =
                    node.astray + u16::from(judge.is_astray(tile, gap)) - u16::from(judge.is_astray(tile, from));
                let rank = disorder + if astray == 0 { i32::MIN / 2 } else { judge.pull(layout, from, gap) };
                let (parent, gap) = (parent as u32, from as u16);
                children.push(Node { hash, disorder, rank, parent, gap, came_from: node.gap, astray });
            }
        }
        expanded += layer.len();
        if children.len() > width {
            children.select_nth_unstable_by_key(width, |child| child.rank);
            children.truncate(width);
        }
        reservation.resize(fixed + (expanded + width) * size_of::<(u32, u16)>())?;
        history.push(children.iter().map(|child| (child.parent, child.gap)).collect());
        next_layouts.clear();
        for (index, child) in children.iter().enumerate() {
            if index % NODES_BETWEEN_CHECKS == 0 {
                budget.check()?;
            }
            next_layouts.extend_from_slice(&layouts[child.parent as usize * length..][..length]);
            judge.slide(&mut next_layouts[index * length..], child.gap, child.came_from);
            if child.rank < tidiest.rank {
                (tidiest, tidiest_at) = (*child, (history.len(), index));
            }
        }
        std::mem::swap(&mut layouts, &mut next_layouts);
        std::mem::swap(&mut layer, &mut children);
        children.clear();
    }
    let (mut path, (depth, mut index)) = (Vec::new(), tidiest_at);
    for layer in history[..depth].iter().rev() {
        path.push(usize::from(layer[index].1));
        index = layer[index].0 as usize;
    }
    path.into_iter().rev().for_each(|cell| board.step(cell));
    Ok(expanded as u64)
}
