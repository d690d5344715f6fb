//! A puzzle as the solvers see it: labels that the goal does not tell apart are merged into one.

use unstuck_engines::parts::connected;

use super::rules::{Label, NOTHING};
use super::shifts::Shift;

pub struct Task<'a> {
    pub shifts: &'a [Shift],
    /// Sets of cells that no tile ever leaves. Cells that no move touches are in none.
    pub orbits: Vec<Vec<usize>>,
    pub start: Vec<Label>,
    pub goal: Vec<Option<Label>>,
    /// Every label is below this.
    pub labels: usize,
    /// Whether some move needs an empty cell. If none does, an empty cell is a tile like any other.
    pub needs_room: bool,
}

pub fn orbits(shifts: &[Shift], cells: usize) -> Vec<Vec<usize>> {
    connected(cells, shifts.iter().flat_map(|shift| &shift.cycles).map(|cycle| cycle.cells.iter().copied()))
}

impl<'a> Task<'a> {
    /// Each orbit of `start` has the tiles that `goal` wants there.
    pub fn new(shifts: &'a [Shift], start: &[Label], goal: &[Option<Label>]) -> Self {
        let mut orbits = orbits(shifts, start.len());
        orbits.retain(|orbit| orbit.len() > 1);
        let needs_room = shifts.iter().any(|shift| shift.room().next().is_some());
        let cells = || orbits.iter().flatten().copied();
        let mut kept: Vec<Label> = cells().filter_map(|cell| goal[cell]).chain(needs_room.then_some(NOTHING)).collect();
        kept.sort_unstable();
        kept.dedup();
        let merged = |label: Label| kept.binary_search(&label).unwrap_or(kept.len()) as Label;
        let start: Vec<Label> = start.iter().map(|&label| merged(label)).collect();
        let goal = goal.iter().map(|label| label.map(merged)).collect();
        let labels = cells().map(|cell| usize::from(start[cell]) + 1).max().unwrap_or(1);
        Self { shifts, orbits, start, goal, labels, needs_room }
    }

    /// The cells that moves touch.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.orbits.iter().flatten().copied()
    }

    pub fn is_solved(&self) -> bool {
        self.cells().all(|cell| self.goal[cell].is_none_or(|label| label == self.start[cell]))
    }

    /// The orbit's tiles that the goal has no place for, in rising order.
    pub fn spare(&self, orbit: &[usize]) -> Vec<Label> {
        let mut wanted = vec![0_usize; self.labels];
        orbit.iter().filter_map(|&cell| self.goal[cell]).for_each(|label| wanted[usize::from(label)] += 1);
        let is_spare = |&label: &Label| {
            let left = &mut wanted[usize::from(label)];
            std::mem::replace(left, left.saturating_sub(1)) == 0
        };
        let mut spare: Vec<Label> = orbit.iter().map(|&cell| self.start[cell]).filter(is_spare).collect();
        spare.sort_unstable();
        spare
    }

    /// The binary logarithm of the number of ways to lay out the tiles.
    pub fn size(&self) -> f64 {
        let of_orbit = |orbit: &Vec<usize>| {
            let mut tiles: Vec<Label> = orbit.iter().map(|&cell| self.start[cell]).collect();
            tiles.sort_unstable();
            arrangements(&tiles).log2()
        };
        self.orbits.iter().map(of_orbit).sum()
    }

    /// Each way to fill the goal's free cells, if there are at most `most`.
    pub fn goals(&self, most: usize) -> Option<impl Iterator<Item = Vec<Label>>> {
        let free: Vec<usize> = self.cells().filter(|&cell| self.goal[cell].is_none()).collect();
        let (mut spares, mut more): (Vec<_>, _) = (self.orbits.iter().map(|it| self.spare(it)).collect(), true);
        let count: f64 = spares.iter().map(|spare| arrangements(spare)).product();
        let mut goal: Vec<Label> = self.goal.iter().zip(&self.start).map(|(goal, &at)| goal.unwrap_or(at)).collect();
        let next = move || {
            more.then(|| {
                free.iter().zip(spares.iter().flatten()).for_each(|(&cell, &label)| goal[cell] = label);
                more = spares.iter_mut().any(|spare| rearrange(spare));
                goal.clone()
            })
        };
        (count.round() <= most as f64).then(|| std::iter::from_fn(next))
    }

    /// For each cell, a cell of the goal that its tile may end on, no two the same. Tiles stay where they can.
    pub fn homes(&self) -> Vec<usize> {
        let mut homes: Vec<usize> = (0..self.start.len()).collect();
        for orbit in &self.orbits {
            let astray = |cell: &usize| self.goal[*cell] != Some(self.start[*cell]);
            let mut tiles: Vec<usize> = orbit.iter().copied().filter(astray).collect();
            let (wanting, mut free): (Vec<usize>, Vec<usize>) = tiles.iter().partition(|&&it| self.goal[it].is_some());
            for home in wanting {
                if let Some(index) = tiles.iter().position(|&tile| self.goal[home] == Some(self.start[tile])) {
                    homes[tiles.remove(index)] = home;
                }
            }
            free.retain(|cell| tiles.binary_search(cell).is_err());
            tiles.into_iter().filter(|&tile| self.goal[tile].is_some()).zip(free).for_each(|(it, to)| homes[it] = to);
        }
        homes
    }

    /// Whether the tiles on these two cells could each end on the other's home.
    pub fn may_trade(&self, homes: &[usize], a: usize, b: usize) -> bool {
        let suits = |tile: usize, home: usize| self.goal[home].is_none_or(|label| label == self.start[tile]);
        suits(a, homes[b]) && suits(b, homes[a])
    }
}

/// Whether it takes an odd number of swaps to bring the content of each of these cells to its home among them.
pub fn is_odd(homes: &[usize], cells: impl IntoIterator<Item = usize>) -> bool {
    let (mut homes, mut odd) = (homes.to_vec(), false);
    for cell in cells {
        while homes[cell] != cell {
            let home = homes[cell];
            homes.swap(cell, home);
            odd = !odd;
        }
    }
    odd
}

/// How many different orders sorted labels have.
fn arrangements(sorted: &[Label]) -> f64 {
    let repeats = sorted.chunk_by(PartialEq::eq).flat_map(|equal| 1..=equal.len());
    (1_u32..).zip(repeats).map(|(place, repeat)| f64::from(place) / repeat as f64).product()
}

/// Steps to the next order, as in a dictionary. After the last it gives false, and is back at the first.
fn rearrange(labels: &mut [Label]) -> bool {
    let Some(pivot) = labels.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        labels.reverse();
        return false;
    };
    labels[pivot + 1..].reverse();
    let greater = pivot + 1 + labels[pivot + 1..].partition_point(|&label| label <= labels[pivot]);
    labels.swap(pivot, greater);
    true
}
