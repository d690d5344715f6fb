//! Finds a few pins that block each other at the ends, whatever the other pins do.
//!
//! That names the plates to look at again, and spares a large lock the search of all its positions.

use hashbrown::HashSet;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::words::listed;

use super::order::shift;
use super::{Lock, plate_id};

/// How many positions of one set of pins, and how many sets, are tried.
const MOST_POSITIONS: usize = 3000;
const MOST_SETS: usize = 2000;

/// Fails with the reason where there is such a jam.
pub fn check(lock: &Lock, numbers: &[usize], budget: &Budget) -> Result<()> {
    let together = |a: usize, b: usize| lock.shifts.iter().any(|row| row[a] != 0 && row[b] != 0);
    let mut sets: Vec<Vec<usize>> = lock.plates().map(|pin| vec![pin]).collect();
    let mut listed_already: HashSet<Vec<usize>> = HashSet::new();
    for index in 0..MOST_SETS {
        let Some(set) = sets.get(index).cloned() else { break };
        budget.check()?;
        if is_jammed(lock, &set) {
            return Err(jammed(set.iter().map(|&pin| numbers[pin]).collect()));
        }
        if sets.len() < MOST_SETS {
            for pin in lock.plates().filter(|pin| !set.contains(pin) && set.iter().any(|&other| together(*pin, other)))
            {
                let mut larger = [&set[..], &[pin]].concat();
                larger.sort_unstable();
                sets.extend(listed_already.insert(larger.clone()).then_some(larger));
            }
        }
    }
    Ok(())
}

pub fn jammed(plates: Vec<usize>) -> Error {
    let names = listed(plates.iter().map(|plate| plate + 1), "and");
    let reason = format!("Plates {names} jam each other: every way to bring their pins home pushes one past an end.");
    Error::unsolvable(reason).marking(plates.into_iter().map(plate_id))
}

fn is_jammed(lock: &Lock, set: &[usize]) -> bool {
    let only = |pins: &[u8]| set.iter().map(|&pin| pins[pin]).collect::<Vec<u8>>();
    let mut shifts: Vec<Vec<i8>> = lock.shifts.iter().map(|row| set.iter().map(|&pin| row[pin]).collect()).collect();
    shifts.sort_unstable();
    shifts.dedup();
    let (goal, mut open) = (only(&lock.goal), vec![only(&lock.start)]);
    let mut seen: HashSet<Vec<u8>> = open.iter().cloned().collect();
    while let Some(pins) = open.pop() {
        if seen.contains(&goal) || seen.len() > MOST_POSITIONS {
            return false;
        }
        for (row, way) in shifts.iter().flat_map(|row| [(row, 1), (row, -1)]) {
            let mut after = pins.clone();
            if shift(&mut after, row, way, lock.holes) && seen.insert(after.clone()) {
                open.push(after);
            }
        }
    }
    true
}
