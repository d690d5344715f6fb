//! Sets of questions, letters or counts.

use std::ops::{BitAnd, BitOr, Not};

/// Of the numbers below [`Set::END`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set([u128; 2]);

impl Set {
    pub const END: usize = 256;
    pub const ALL: Self = Self([u128::MAX; 2]);

    pub fn of(member: usize) -> Self {
        Self::from_iter([member])
    }

    /// Both ends included.
    pub fn span(low: usize, high: usize) -> Self {
        let below = |end: usize| {
            Self([end, end.saturating_sub(128)].map(|bits| !u128::MAX.unbounded_shl(bits.min(128) as u32)))
        };
        below(high.saturating_add(1)) & !below(low)
    }

    pub fn such_that(test: impl Fn(usize) -> bool) -> Self {
        (0..Self::END).filter(|&member| test(member)).collect()
    }

    pub fn has(&self, member: usize) -> bool {
        member < Self::END && self.0[member / 128] >> (member % 128) & 1 == 1
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        let end = if self.0[1] == 0 { 128 - self.0[0].leading_zeros() as usize } else { Self::END };
        (0..end).filter(move |&member| self.has(member))
    }

    /// The member, where there is exactly one.
    pub fn single(self) -> Option<usize> {
        self.iter().next().filter(|&first| self == Self::of(first))
    }
}

/// Leaves out what is too large, which no count or question reaches.
impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().filter(|&member| member < Self::END).for_each(|it| set.0[it / 128] |= 1 << (it % 128));
        set
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}
