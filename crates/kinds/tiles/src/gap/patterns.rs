//! Additive pattern databases (Korf and Felner, 2002).
//!
//! The tiles are split into groups. For every placing of a group's tiles, a table holds how many moves of those tiles
//! it takes to bring them home, when the others move for free. No move counts in two tables, so their sum is a bound.

use std::sync::{Arc, Mutex, PoisonError};

use unstuck_base::budget::{Budget, MEGABYTE, Progress};
use unstuck_base::error::Result;

use super::fill::{BYTES_A_PLACING, fill};
use super::layout::Layout;

/// Part of a stored table's name. Raise it when the groups or the indexing change.
const VERSION: u32 = 1;

/// The tables that were stored or loaded last, so that a program which solves many boards reads them once.
static LATEST: Mutex<Option<Arc<Patterns>>> = Mutex::new(None);

pub struct Patterns {
    name: String,
    /// Each group's tiles, and where its table begins. An index has a field for each tile's cell, the first lowest.
    pub groups: Vec<(Vec<usize>, usize)>,
    pub field_bits: usize,
    /// The tables, and then their checksum.
    pub bytes: Vec<u8>,
    length: usize,
}

impl Patterns {
    /// Still without their tables.
    pub fn plan(layout: &Layout, group_size: usize) -> Self {
        let (field_bits, mut length) = ((layout.len() - 1).ilog2() as usize + 1, 0);
        let place = |tiles: Vec<usize>| {
            let first = length;
            length += 1 << (field_bits * tiles.len());
            (tiles, first)
        };
        // With the largest first, each table begins at a multiple of its length, and fields can be changed in place.
        let mut groups = layout.groups(group_size);
        groups.sort_by_key(|tiles| std::cmp::Reverse(tiles.len()));
        let groups = groups.into_iter().map(place).collect();
        let name = format!("tiles-v{VERSION}-{}-{group_size}", layout.name());
        Self { name, groups, field_bits, bytes: Vec::new(), length }
    }

    pub fn size(&self) -> usize {
        self.length + size_of::<u32>()
    }

    pub fn recall(&self) -> Option<Arc<Self>> {
        LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone().filter(|latest| latest.name == self.name)
    }

    fn remember(self) -> Arc<Self> {
        LATEST.lock().unwrap_or_else(PoisonError::into_inner).insert(Arc::new(self)).clone()
    }

    /// `None` where the store lacks the tables, or has damaged them.
    pub fn load(mut self, budget: &Budget) -> Result<Option<Arc<Self>>> {
        self.bytes = budget.store().and_then(|store| store.load(&self.name)).unwrap_or_default();
        let intact = self.bytes.len() == self.size() && self.bytes[self.length..] == self.checksum(budget)?;
        Ok(intact.then(|| self.remember()))
    }

    pub fn save(mut self, budget: &Budget) -> Result<Arc<Self>> {
        let (checksum, length) = (self.checksum(budget)?, self.length);
        self.bytes[length..].copy_from_slice(&checksum);
        budget.store().inspect(|store| store.save(&self.name, &self.bytes));
        Ok(self.remember())
    }

    /// It covers the name, since a sound table for another layout would be as wrong as a damaged one.
    fn checksum(&self, budget: &Budget) -> Result<[u8; 4]> {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.name.as_bytes());
        for chunk in self.bytes[..self.length].chunks(MEGABYTE) {
            budget.check()?;
            hasher.update(chunk);
        }
        Ok(hasher.finalize().to_le_bytes())
    }

    pub fn build(mut self, layout: &Layout, budget: &Budget) -> Result<Self> {
        let placings = |tiles: usize| (0..tiles).map(|placed| (layout.len() - placed) as u64).product::<u64>();
        let total: u64 = self.groups.iter().map(|(tiles, _)| placings(tiles.len())).sum();
        let (mut done, mut told) = (0, 0);
        let mut tick = |placings: u64| {
            done += placings;
            if done - told > 1 << 17 {
                told = done;
                budget.report(Progress::Working { task: "table entries", done, total: Some(total) });
            }
            budget.check()
        };
        self.bytes = vec![0; self.size()];
        for (tiles, first) in &self.groups {
            let table = &mut self.bytes[*first..][..1 << (self.field_bits * tiles.len())];
            let _sets = budget.reserve(table.len() * BYTES_A_PLACING)?;
            fill(table, tiles, layout, self.field_bits, &mut tick)?;
        }
        Ok(self)
    }
}
