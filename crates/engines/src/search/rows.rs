//! A list that grows a chunk at a time, so that growing never copies much and never holds two copies.

use unstuck_base::budget::{Budget, Reservation};
use unstuck_base::error::Result;

const CHUNK_BYTES: usize = 1 << 16;

/// Rows of equal width.
pub struct Rows<T> {
    width: usize,
    /// A chunk holds two to the power of this many rows.
    shift: u32,
    chunks: Vec<Vec<T>>,
    len: usize,
    reservation: Reservation,
}

impl<T: Copy> Rows<T> {
    pub fn new(width: usize, budget: &Budget) -> Result<Self> {
        let shift = (CHUNK_BYTES / (width * size_of::<T>())).max(1).ilog2();
        Ok(Self { width, shift, chunks: Vec::new(), len: 0, reservation: budget.reserve(0)? })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, row: &[T]) -> Result<()> {
        let chunk = self.len >> self.shift;
        if chunk == self.chunks.len() {
            let items = self.width << self.shift;
            self.reservation.resize((chunk + 1) * items * size_of::<T>())?;
            self.chunks.push(Vec::with_capacity(items));
        }
        append(&mut self.chunks[chunk], row);
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        let first = (index & ((1 << self.shift) - 1)) * self.width;
        &self.chunks[index >> self.shift][first..first + self.width]
    }

    /// Sets a row that is one item wide.
    #[inline]
    pub fn set(&mut self, index: usize, item: T) {
        self.chunks[index >> self.shift][index & ((1 << self.shift) - 1)] = item;
    }
}

/// Spares the usual short rows a call to `memcpy`.
#[inline]
pub fn append<T: Copy>(list: &mut Vec<T>, row: &[T]) {
    match *row {
        [only] => list.push(only),
        [first, second] => list.extend([first, second]),
        _ => list.extend_from_slice(row),
    }
}
