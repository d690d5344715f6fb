//! A count of any size that takes no allocation while it is small.

use num_bigint::BigUint;

#[derive(Clone)]
pub enum Ways {
    Few([u64; 2]),
    Many(BigUint),
}

impl Ways {
    #[inline]
    pub fn few(ways: u128) -> Self {
        Self::Few([ways as u64, (ways >> 64) as u64])
    }

    #[inline]
    fn small(&self) -> Option<u128> {
        match *self {
            Self::Few([low, high]) => Some(u128::from(high) << 64 | u128::from(low)),
            Self::Many(_) => None,
        }
    }

    pub fn big(&self) -> BigUint {
        match self {
            Self::Many(ways) => ways.clone(),
            Self::Few(_) => self.small().unwrap_or(0).into(),
        }
    }

    #[inline]
    pub fn add(&mut self, more: &Self) {
        if let (Some(ways), Some(more)) = (self.small(), more.small())
            && let Some(sum) = ways.checked_add(more)
        {
            *self = Self::few(sum);
        } else if let (Self::Many(ways), Self::Many(more)) = (&mut *self, more) {
            *ways += more;
        } else {
            *self = Self::Many(self.big() + more.big());
        }
    }

    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Few(_) => 0,
            Self::Many(ways) => ways.bits() as usize / 4 + 32,
        }
    }
}

impl Default for Ways {
    fn default() -> Self {
        Self::few(0)
    }
}
