//! An unsigned number of `N` words, low word first.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const ZERO: Self = Self([0; N]);

    #[inline(always)]
    pub fn of(low: u64) -> Self {
        Self(from_fn(|word| if word == 0 { low } else { 0 }))
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn trailing_ones(self) -> usize {
        let word = self.0[..N - 1].iter().take_while(|&&word| word == u64::MAX).count();
        64 * word + self.0[word].trailing_ones() as usize
    }

    #[inline(always)]
    pub fn wrapping_sub(self, other: Self) -> Self {
        let mut borrow = false;
        Self(from_fn(|word| {
            let difference;
            (difference, borrow) = self.0[word].borrowing_sub(other.0[word], borrow);
            difference
        }))
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        (0..N).fold(false, |borrow, word| self.0[word].borrowing_sub(other.0[word], borrow).1)
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> std::hash::Hash for Bits<N> {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        if N == 1 {
            return Self::of(self.0[0].unbounded_shr(by as u32));
        }
        let (words, bits) = (by / 64, by as u32 % 64);
        Self(from_fn(|at| self.word(at + words) >> bits | self.word(at + words + 1).unbounded_shl(64 - bits)))
    }
}

impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        if N == 1 {
            return Self::of(self.0[0].unbounded_shl(by as u32));
        }
        let (words, bits) = (by / 64, by as u32 % 64);
        let below = |at: usize, words: usize| self.word(at.wrapping_sub(words));
        Self(from_fn(|at| below(at, words) << bits | below(at, words + 1).unbounded_shr(64 - bits)))
    }
}

/// As `std::array::from_fn`, which is not inlined without link-time optimisation.
#[inline(always)]
fn from_fn<const N: usize>(mut word: impl FnMut(usize) -> u64) -> [u64; N] {
    let mut words = [0; N];
    for (index, slot) in words.iter_mut().enumerate() {
        *slot = word(index);
    }
    words
}
