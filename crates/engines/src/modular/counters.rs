//! Counts as the branch and bound holds them: one to a word, or 32 where each is only 0 or 1, as in Lights Out.

pub enum Counters {
    Bits,
    Wheels { orders: Vec<u32>, reversible: bool },
}

impl Counters {
    /// For counts that come full circle at these orders.
    pub fn new(orders: Vec<u32>, reversible: bool) -> Self {
        if orders.iter().all(|&order| order == 2) { Self::Bits } else { Self::Wheels { orders, reversible } }
    }

    pub fn to_a_word(&self) -> usize {
        if let Self::Bits = self { u32::BITS as usize } else { 1 }
    }

    /// The word that holds the counts at these places.
    pub fn pack(&self, places: &[usize], counts: &[u32]) -> u32 {
        places.iter().enumerate().map(|(bit, &at)| counts[at] << bit).sum()
    }

    pub fn unpack(&self, word: u32, places: &[usize], counts: &mut [u32]) {
        let mask = if let Self::Bits = self { 1 } else { u32::MAX };
        places.iter().enumerate().for_each(|(bit, &at)| counts[at] = word >> bit & mask);
    }

    /// Adds `row` to the words that begin at word `first`.
    #[inline]
    pub fn turn(&self, first: usize, words: &mut [u32], row: &[u32]) {
        let Self::Wheels { orders, .. } = self else {
            return words.iter_mut().zip(row).for_each(|(word, by)| *word ^= by);
        };
        for ((count, by), order) in words.iter_mut().zip(row).zip(&orders[first..]) {
            let over = count.wrapping_add(*by).wrapping_sub(*order);
            *count = if over.cast_signed() < 0 { over.wrapping_add(*order) } else { over };
        }
    }

    /// The total of the counts in the words that begin at word `first`.
    #[inline]
    pub fn weight(&self, first: usize, words: &[u32]) -> u64 {
        match self {
            Self::Bits => words.iter().map(|word| u64::from(word.count_ones())).sum(),
            Self::Wheels { reversible: false, .. } => words.iter().map(|&count| u64::from(count)).sum(),
            Self::Wheels { orders, .. } => {
                let shorter_way = |(&count, order): (&u32, &u32)| u64::from(count.min(order.wrapping_sub(count)));
                words.iter().zip(&orders[first..]).map(shorter_way).sum()
            }
        }
    }
}
