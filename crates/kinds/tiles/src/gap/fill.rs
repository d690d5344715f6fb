//! Fills one pattern database, by breadth-first search from the goal over the group's placings and the gap's cell.
//!
//! The gap roams freely between the group's tiles, so its cells are handled as sets. Each layer is a sweep through the
//! table, in which a placing's neighbours lie at fixed distances, so memory is read in a few steady streams.

use unstuck_base::error::Result;

use super::layout::Layout;

/// What the search needs beside the table.
pub const BYTES_A_PLACING: usize = 9;
const WORDS_BETWEEN_TICKS: usize = 128;

/// `tick` hears how many more entries are filled, and may end the search.
pub fn fill(
    table: &mut [u8],
    tiles: &[usize],
    layout: &Layout,
    field_bits: usize,
    tick: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<()> {
    let neighbours = layout.neighbours();
    let beside = Beside::new(&neighbours);
    let cell_of = |index: usize, tile: usize| index >> (tile * field_bits) & ((1 << field_bits) - 1);
    // For each placing, the gap's cells that are done and those that have been reached. A move takes one tile to a
    // cell of the other colour on a chessboard, so a layer never adds to its own placings.
    let mut gaps = vec![[0_u32; 2]; table.len()];
    let [mut layer, mut next] = [(); 2].map(|()| vec![0_u64; table.len().div_ceil(64)]);
    let goal = tiles.iter().rev().fold(0, |index, &cell| index << field_bits | cell);
    (gaps[goal][1], layer[goal / 64]) = (1 << layout.gap(), 1 << (goal % 64));
    let (mut moves, mut filled) = (0_u8, 0);
    while layer.iter().any(|&word| word != 0) {
        for (word, placings) in layer.iter_mut().enumerate() {
            if word % WORDS_BETWEEN_TICKS == 0 {
                tick(std::mem::take(&mut filled))?;
            }
            for index in members(std::mem::take(placings)).map(|bit| word * 64 + bit) {
                let [done, reached] = gaps[index];
                if reached & !done == 0 {
                    continue;
                }
                if done == 0 {
                    (table[index], filled) = (moves, filled + 1);
                }
                let taken = (0..tiles.len()).fold(0_u32, |taken, tile| taken | 1 << cell_of(index, tile));
                let area = beside.flood(reached & !done, !taken);
                gaps[index][0] |= area;
                for tile in 0..tiles.len() {
                    let from = cell_of(index, tile);
                    for after in members(neighbours[from] & area).map(|to| index ^ (from ^ to) << (tile * field_bits)) {
                        gaps[after][1] |= 1 << from;
                        next[after / 64] |= 1 << (after % 64);
                    }
                }
            }
        }
        std::mem::swap(&mut layer, &mut next);
        // A count that sticks is still a bound, and this one keeps its parity.
        moves = moves.checked_add(1).unwrap_or(u8::MAX - 1);
    }
    tick(filled)
}

fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The cells beside any set of cells, a byte of the set at a time.
struct Beside([[u32; 256]; 4]);

impl Beside {
    fn new(neighbours: &[u32]) -> Self {
        let around = |set: u32| members(set).filter_map(|cell| neighbours.get(cell)).fold(0, |all, near| all | near);
        Self(std::array::from_fn(|byte| std::array::from_fn(|bits| around((bits as u32) << (8 * byte)))))
    }

    /// All of `free` that is connected with `area`.
    #[inline]
    fn flood(&self, mut area: u32, free: u32) -> u32 {
        loop {
            let near = self.0.iter().zip(area.to_le_bytes()).fold(0, |near, (of, bits)| near | of[usize::from(bits)]);
            if near & free & !area == 0 {
                return area;
            }
            area |= near & free;
        }
    }
}
