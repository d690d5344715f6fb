//! Many short lists of numbers in one allocation.

use unstuck_base::error::Result;

use super::Effort;

pub struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl Lists {
    /// For each key below `keys`, the items below `items` that have it.
    pub fn inverting<'a>(
        keys: usize,
        items: usize,
        keys_of: impl Fn(u32) -> &'a [u32],
        effort: &mut Effort<'_>,
    ) -> Result<Self> {
        let mut starts = vec![0; keys + 1];
        for item in 0..items as u32 {
            effort.spend(keys_of(item).len() / 4 + 1)?;
            keys_of(item).iter().for_each(|&key| starts[key as usize] += 1);
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut filed = vec![0; starts[keys] as usize];
        for item in (0..items as u32).rev() {
            effort.spend(keys_of(item).len() / 4 + 1)?;
            for &key in keys_of(item) {
                starts[key as usize] -= 1;
                filed[starts[key as usize] as usize] = item;
            }
        }
        Ok(Self { starts, items: filed })
    }

    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub fn total(&self) -> usize {
        self.items.len()
    }
}
