//! States that are known to lead to no cover. The table may forget one, but keeps whole keys and so invents none.

use unstuck_base::budget::{Budget, MEGABYTE, Reservation};
use unstuck_base::error::Result;

const MOST_BYTES: usize = 32 * MEGABYTE;

pub struct DeadEnds {
    /// The words of one key. No key is all zeros, which marks an empty slot.
    width: usize,
    /// There are two to this power of slots.
    bits: u32,
    words: Vec<u64>,
    added: usize,
    memory: Reservation,
}

impl DeadEnds {
    pub fn new(width: usize, budget: &Budget) -> Result<Self> {
        Ok(Self { width, bits: 6, words: vec![0; width << 6], added: 0, memory: budget.reserve(0)? })
    }

    #[inline]
    pub fn contains(&self, key: &[u64]) -> bool {
        self.words[self.slot(key)..].iter().zip(key).all(|(kept, word)| kept == word)
    }

    #[inline]
    pub fn insert(&mut self, key: &[u64]) {
        self.added += 1;
        if self.added == 1 << (self.bits - 1) {
            self.grow();
        }
        self.write(key);
    }

    fn write(&mut self, key: &[u64]) {
        let slot = self.slot(key);
        self.words[slot..slot + key.len()].copy_from_slice(key);
    }

    fn grow(&mut self) {
        let words = 4 * self.words.len();
        if 8 * words <= MOST_BYTES && self.memory.resize(10 * words).is_ok() {
            self.bits += 2;
            let old = std::mem::replace(&mut self.words, vec![0; words]);
            old.chunks(self.width).filter(|key| key.iter().any(|&word| word != 0)).for_each(|key| self.write(key));
        }
    }

    /// The hash is fixed, since what the table forgets decides how far a bounded search gets.
    #[inline]
    fn slot(&self, key: &[u64]) -> usize {
        let hash =
            key.iter().fold(0u64, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (hash >> (64 - self.bits)) as usize * self.width
    }
}
