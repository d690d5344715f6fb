//! Where one block can go, as sets of anchors.

use std::ops::Range;

use super::bits::Bits;

/// One block's place in a state.
pub struct Slot<B> {
    /// Which block stands here at first.
    pub block: usize,
    pub twins: Range<usize>,
    /// The block's cells with its anchor at bit 0, and all but that one as a list.
    pub shape: B,
    pub offsets: Vec<usize>,
    /// A step across and a step down, in bits; 0 where the block may not go that way.
    pub across: usize,
    pub down: usize,
    /// The anchors that it could reach on a board without other blocks.
    pub range: B,
    pub goal: Option<usize>,
    /// Steps to the goal from each anchor, on a board without other blocks.
    pub distances: Vec<u16>,
    pub word: usize,
    pub shift: u32,
}

impl<B: Bits> Slot<B> {
    /// The anchors at which the block lies within `room`.
    #[inline]
    pub fn fits(&self, room: B) -> B {
        self.offsets.iter().fold(room, |fits, &offset| fits & room >> offset)
    }

    #[inline]
    pub fn widen(&self, cells: B) -> B {
        cells | cells << self.across | cells >> self.across | cells << self.down | cells >> self.down
    }

    /// The anchors that are at most 0, 1, 2 and more steps from `anchor`, for as long as they grow.
    #[inline]
    pub fn flood(&self, anchor: usize, room: B) -> impl Iterator<Item = B> {
        let fits = self.fits(room);
        std::iter::successors(Some(B::only(anchor)), move |&near| {
            Some(self.widen(near) & fits).filter(|&it| it != near)
        })
    }

    /// False where the block surely cannot take a step. It has no branch, since the outcome cannot be predicted.
    #[inline]
    pub fn may_move(&self, anchor: usize, free: B) -> bool {
        let body = self.shape << anchor;
        let is_open = |moved: B| !moved.meets(!(free | body)) & moved.meets(free);
        is_open(body << self.across)
            | is_open(body >> self.across)
            | is_open(body << self.down)
            | is_open(body >> self.down)
    }

    pub fn distances_to(&self, goal: usize, floor: B, bits: usize) -> Vec<u16> {
        let (mut distances, mut nearer) = (vec![u16::MAX; bits], B::NONE);
        for (distance, near) in (0..).zip(self.flood(goal, floor)) {
            (near & !nearer).each().for_each(|anchor| distances[anchor] = distance);
            nearer = near;
        }
        distances
    }
}
