//! A set of cells in one vector register: a 16-bit lane for each column, and a bit for each row, from the top.
//!
//! Everything here and in `bits` is inlined, so that it takes on the instruction set that its caller chose at run time.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use unstuck_base::picture::Cell;
use wide::u16x8;

use super::rules::{COLUMNS, ROWS};

/// A cell, as the number of its bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u8);

impl Spot {
    pub const COUNT: usize = 16 * COLUMNS;
    pub const FIRST: Self = Self(0);

    pub fn of(cell: Cell) -> Self {
        Self((16 * cell.column + cell.row) as u8)
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.index() % 16, self.index() / 16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn mask(self) -> Mask {
        static MASKS: [Mask; 128] = {
            let (mut masks, mut index) = ([Mask::EMPTY; 128], 0);
            while index < masks.len() {
                let mut lanes = [0; 8];
                lanes[index / 16] = 1 << (index % 16);
                masks[index] = Mask(u16x8::from_array(lanes));
                index += 1;
            }
            masks
        };
        MASKS[self.index() % 128]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(u16x8);

impl Mask {
    pub const EMPTY: Self = Self::top(0);
    pub const BOARD: Self = Self::top(ROWS);

    #[inline(always)]
    pub const fn top(rows: usize) -> Self {
        let lane = (1 << rows) - 1;
        Self(u16x8::from_array([lane, lane, lane, lane, lane, lane, 0, 0]))
    }

    /// Every cell for 1, and none for 0.
    #[inline(always)]
    pub fn all(bit: u8) -> Self {
        Self(u16x8::splat(u16::from(bit).wrapping_neg()))
    }

    /// The cells that have a cell of this set so many rows down and columns right of them. Some may be off the board.
    #[inline(always)]
    pub fn at(self, down: i32, right: isize) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0.to_array();
        let lanes = u16x8::from_array(match right {
            -2 => [0, 0, a, b, c, d, e, f],
            -1 => [0, a, b, c, d, e, f, g],
            0 => [a, b, c, d, e, f, g, h],
            1 => [b, c, d, e, f, g, h, 0],
            2 => [c, d, e, f, g, h, 0, 0],
            _ => unreachable!("no rule looks further"),
        });
        Self(if down < 0 { lanes << -down } else { lanes >> down })
    }

    /// In each column, the topmost cell of the set and all below it.
    #[inline(always)]
    pub fn and_below(self) -> Self {
        Self(self.0 | (u16x8::splat(0) - self.0))
    }

    /// `inside` within this set, and `outside` elsewhere.
    #[inline(always)]
    pub fn pick(self, inside: Self, outside: Self) -> Self {
        self & inside | !self & outside
    }

    #[inline(always)]
    pub fn halves(self) -> [u64; 2] {
        wide::bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let [left, right] = self.halves();
        left | right != 0
    }

    #[inline(always)]
    pub fn has(self, spot: Spot) -> bool {
        (self & spot.mask()).any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let [left, right] = self.halves();
        left.count_ones() + right.count_ones()
    }

    #[inline(always)]
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let mut left = wide::bytemuck::cast::<_, u128>(self.0);
        std::iter::from_fn(move || {
            let spot = (left != 0).then(|| Spot(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(spot)
        })
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
