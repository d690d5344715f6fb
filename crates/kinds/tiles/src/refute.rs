//! Proofs that there is no answer, which need no search: missing tiles, and parity.

use hashbrown::HashSet;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::field::Missing;
use unstuck_base::words::{counted, nearest, quoted};

use super::rules::{Label, NOTHING, Tiles};
use super::shifts::Shift;
use super::task::{Task, is_odd, orbits};

/// Parity is tried on so many orbits, the largest first.
const MOST_ORBITS: usize = 8;

/// Fails unless the board, and each part of it that tiles cannot leave, has what the goal wants there.
pub fn count_tiles(puzzle: &Tiles, start: &[Label]) -> Result<()> {
    let whole: Vec<usize> = (0..start.len()).collect();
    // A mistyped label leaves another one unused, and is the better thing to point at.
    let unknown = whole.iter().find(|&&cell| puzzle.goal[cell].is_some_and(|label| !start.contains(&label)));
    if let Some(cell) = unknown.copied().or_else(|| lacking(puzzle, start, &whole)) {
        return Err(too_few(puzzle, start, cell).lacking(unpainted(puzzle, start)));
    }
    let Some(cell) = orbits(&puzzle.shifts, start.len()).iter().find_map(|it| lacking(puzzle, start, it)) else {
        return Ok(());
    };
    let at = puzzle.cell(cell);
    let wanted = quoted(puzzle.drawn_goal.label(at));
    let reason = format!("`goal` has {wanted} on {at}, but no moves can bring one there that is not needed elsewhere.");
    Err(pointing(puzzle, cell, reason).and("Check which cells the moves connect."))
}

/// The first of these cells whose tile is used up by those before it.
fn lacking(puzzle: &Tiles, start: &[Label], cells: &[usize]) -> Option<usize> {
    let mut stock = vec![0_isize; puzzle.names.len()];
    cells.iter().for_each(|&cell| stock[usize::from(start[cell])] += 1);
    let mut wanted = cells.iter().filter_map(|&cell| Some((cell, usize::from(puzzle.goal[cell]?))));
    let used_up = wanted.find(|&(_, label)| {
        stock[label] -= 1;
        stock[label] < 0
    });
    used_up.map(|(cell, _)| cell)
}

/// Where one picture has more empty cells than the other allows, it is likely half painted.
fn unpainted(puzzle: &Tiles, start: &[Label]) -> Vec<Missing> {
    let empty = start.iter().filter(|&&label| label == NOTHING).count();
    let wanted = puzzle.goal.iter().filter(|&&label| label == Some(NOTHING)).count();
    let free = puzzle.goal.iter().filter(|label| label.is_none()).count();
    if empty > wanted + free {
        vec![Missing::new("start", format!("`start` still lacks {}.", counted(empty - wanted - free, "tile")))]
    } else if wanted > empty {
        let cells = counted(wanted - empty, "more cell");
        vec![Missing::new("goal", format!("In `goal`, give {cells} a tile, or let anything stand there."))]
    } else {
        Vec::new()
    }
}

fn too_few(puzzle: &Tiles, start: &[Label], cell: usize) -> Error {
    let label = puzzle.goal[cell].unwrap_or(NOTHING);
    let wanted = puzzle.goal.iter().filter(|&&it| it == Some(label)).count();
    let there = start.iter().filter(|&&it| it == label).count();
    let there = if there == 0 { "none".to_owned() } else { format!("only {there}") };
    if label == NOTHING {
        let reason = format!("`goal` has {}, but `start` has {there}.", counted(wanted, "empty cell"));
        return pointing(puzzle, cell, reason)
            .and("A goal's empty cell must end empty. Put `?` where any tile may stand.");
    }
    let name = puzzle.name_of(label);
    let reason = format!("`goal` has {} {}, but `start` has {there}.", counted(wanted, "tile"), quoted(name));
    let unused = start.iter().filter(|&&it| !puzzle.goal.contains(&Some(it))).map(|&it| puzzle.name_of(it));
    let unused: Vec<&str> = unused.collect();
    match nearest(name, unused.iter().copied()).filter(|_| unused.len() == 1 || name.chars().count() > 1) {
        Some(other) => pointing(puzzle, cell, reason).and(format!("It has {}, which `goal` lacks.", quoted(other))),
        None => pointing(puzzle, cell, reason).and("Check both pictures against the game."),
    }
}

fn pointing(puzzle: &Tiles, cell: usize, reason: String) -> Error {
    let cell = puzzle.cell(cell);
    Error::unsolvable(reason).at(puzzle.drawn_goal.span(cell)).marking([cell.to_string()])
}

/// Fails where parity rules out every goal. Where it leaves just one, that becomes the task's goal.
pub fn check_parity(task: &mut Task, budget: &Budget) -> Result<()> {
    // With more ways to fill the free cells, some of the tiles are alike and parity says nothing.
    let Some(goals) = task.goals(2) else { return Ok(()) };
    let mut possible = Vec::new();
    for goal in goals {
        let goal = goal.into_iter().map(Some).collect();
        let fixed = Task { orbits: task.orbits.clone(), start: task.start.clone(), goal, ..*task };
        if parity_allows(&fixed, budget)? {
            possible.push(fixed.goal);
        }
    }
    if possible.len() < 2 {
        task.goal = possible.pop().ok_or_else(|| {
            let error = Error::unsolvable("Parity rules this out: moves can at best leave two tiles swapped.");
            error.and("Look for two tiles that are typed in each other's place, or that look alike in the game.")
        })?;
    }
    Ok(())
}

fn parity_allows(task: &Task, budget: &Budget) -> Result<bool> {
    let all_differ = |orbit: &&Vec<usize>| {
        let mut seen = vec![false; task.labels];
        orbit.iter().all(|&cell| !std::mem::replace(&mut seen[usize::from(task.start[cell])], true))
    };
    let mut orbits: Vec<&Vec<usize>> = task.orbits.iter().filter(all_differ).collect();
    orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));
    orbits.truncate(MOST_ORBITS);
    let (homes, mut bits, mut wanted) = (task.homes(), vec![0_u8; task.start.len()], 0);
    for (index, orbit) in orbits.iter().enumerate() {
        orbit.iter().for_each(|&cell| bits[cell] = 1 << index);
        wanted |= u8::from(is_odd(&homes, orbit.iter().copied())) << index;
    }
    // A cycle of an even number of cells is an odd number of swaps.
    let flips = |shift: &Shift| {
        let odd = shift.cycles.iter().filter(|cycle| cycle.cells.len() % 2 == 0);
        odd.fold(0, |flips, cycle| flips ^ bits[cycle.cells[0]])
    };
    // A single gap decides which moves can be made, so it is followed along with the parities.
    let gaps: Vec<usize> = task.cells().filter(|&cell| task.needs_room && task.start[cell] == NOTHING).collect();
    let gap = gaps.first().copied().filter(|_| gaps.len() == 1);
    let shifts: Vec<_> = task.shifts.iter().map(|shift| (shift, shift.room().next(), flips(shift))).collect();
    let (mut seen, mut waiting) = (HashSet::<_>::from([(gap, 0)]), vec![(gap, 0)]);
    while let Some((at, parities)) = waiting.pop() {
        budget.check()?;
        for &(shift, _, flips) in shifts.iter().filter(|&&(_, room, _)| at.is_none() || room.is_none() || room == at) {
            let after = (at.map(|at| shift.image(at)), parities ^ flips);
            waiting.extend(seen.insert(after).then_some(after));
        }
    }
    // If the gap cannot get home at all, parity is not the cause to name.
    let home = gap.map(|gap| homes[gap]);
    Ok(seen.contains(&(home, wanted)) || seen.iter().all(|&(at, _)| at != home))
}
