//! Sets of cells as bits: one machine number for the boards of games, and an array for larger ones.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;

    fn only(bit: usize) -> Self;

    /// Removes the lowest bit, and gives its number.
    fn take_first(&mut self) -> Option<usize>;

    fn of(bits: impl IntoIterator<Item = usize>) -> Self {
        bits.into_iter().fold(Self::NONE, |set, bit| set | Self::only(bit))
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    #[inline]
    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.take_first())
    }
}

macro_rules! number_as_bits {
    ($($number:ty)*) => { $(impl Bits for $number {
        const NONE: Self = 0;

        #[inline]
        fn only(bit: usize) -> Self {
            1 << bit
        }

        #[inline]
        fn take_first(&mut self) -> Option<usize> {
            let first = (*self != 0).then(|| self.trailing_zeros() as usize)?;
            *self &= *self - 1;
            Some(first)
        }
    })* };
}
number_as_bits!(u64 u128);

/// The lowest word first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }

    /// Words `low + 1` and `low` as one number, with zeros beyond both ends.
    fn pair(&self, low: usize) -> u128 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        word(low.wrapping_add(1)) << 64 | word(low)
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn only(bit: usize) -> Self {
        Self::from_fn(|index| u64::from(index == bit / 64) << (bit % 64))
    }

    fn take_first(&mut self) -> Option<usize> {
        self.0.iter_mut().enumerate().find_map(|(index, word)| Some(index * 64 + word.take_first()?))
    }
}

impl<const WORDS: usize> BitAnd for Wide<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl<const WORDS: usize> BitOr for Wide<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] | other.0[index])
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self::from_fn(|index| !self.0[index])
    }
}

impl<const WORDS: usize> Shl<usize> for Wide<WORDS> {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        Self::from_fn(|index| (self.pair(index.wrapping_sub(by / 64 + 1)) >> (64 - by % 64)) as u64)
    }
}

impl<const WORDS: usize> Shr<usize> for Wide<WORDS> {
    type Output = Self;

    fn shr(self, by: usize) -> Self {
        Self::from_fn(|index| (self.pair(index + by / 64) >> (by % 64)) as u64)
    }
}
