//! Reasons that the pieces cannot fit, which a player can see at a glance. Each function fails with its reason.

use unstuck_base::error::{Error, Result};
use unstuck_base::field::Missing;
use unstuck_base::picture::Cell;
use unstuck_base::words::{counted, listed};
use unstuck_engines::cover::{self, Effort, Supply, Verdict};

use super::Tiling;
use super::model::{Model, are_connected, due, supply};
use super::pieces::Pile;
use super::shape::regions;

/// A pocket up to this size gets a search of its own, of so many steps.
const LARGEST_POCKET: usize = 64;
const POCKET_STEPS: u64 = 200_000;

/// For each number of cells up to `room`, whether the copies that are not due can cover just so many.
pub fn optional_areas(piles: &[Pile], room: usize) -> Vec<bool> {
    let optional = |piece: Supply| Supply { least: 0, most: piece.most - piece.least, ..piece };
    cover::areas(&supply(piles, room).into_iter().map(optional).collect::<Vec<_>>(), room - due(piles))
}

pub fn area(tiling: &Tiling, room: usize, piles: &[Pile]) -> Result<()> {
    let due = due(piles);
    let all: Option<usize> = piles.iter().map(|pile| Some(pile.most? * pile.size())).sum();
    let cells = counted(room, if tiling.placed.is_empty() { "cell" } else { "free cell" });
    let mismatch = |squares: usize, fault: &str| {
        let are = if squares == 1 { "is" } else { "are" };
        let (squares, by) = (counted(squares, "square"), squares.abs_diff(room));
        Err(Error::unsolvable(format!("There {are} {squares} of pieces for {cells}: {by} too {fault}.")))
    };
    match all {
        _ if due > room => mismatch(due, "many"),
        _ if tiling.gaps => Ok(()),
        Some(all) if all < room => mismatch(all, "few").map_err(|error| {
            error.lacking(vec![Missing::new("pieces", format!("The pieces cover {all} of {cells} so far."))])
        }),
        _ if optional_areas(piles, room)[room - due] => Ok(()),
        _ => Err(Error::unsolvable(format!("No choice of these pieces has just the squares to cover {cells}."))),
    }
}

/// Parts of the board that are cut off from the rest.
pub fn pockets(free: &[Cell], piles: &[Pile], effort: &mut Effort<'_>) -> Result<()> {
    let mut pockets = regions(free);
    if pockets.len() < 2 || !are_connected(piles) {
        return Ok(());
    }
    pockets.sort_by_key(Vec::len);
    let areas = cover::areas(&supply(piles, free.len()), free.len());
    for pocket in pockets {
        let mut fault =
            (!areas[pocket.len()]).then_some("fits no choice of the pieces: their squares never add up to that");
        if pocket.len() <= LARGEST_POCKET {
            let small = piles.iter().filter(|pile| pile.size() <= pocket.len());
            let alone = Model::new(&pocket, small.map(|pile| Pile { least: 0, ..pile.clone() }).collect(), 0, effort)?;
            if alone.problem.placements().is_empty() {
                fault = Some("fits no piece");
            } else if fault.is_none()
                && effort.share(POCKET_STEPS, |effort| cover::find(&alone.problem, effort))? == Verdict::Impossible
            {
                fault = Some("cannot be filled with any of the pieces");
            }
        }
        if let Some(fault) = fault {
            let reason = format!("The pocket of {} at {} {fault}.", counted(pocket.len(), "cell"), pocket[0]);
            return Err(Error::unsolvable(reason).marking(pocket.iter().map(Cell::to_string)));
        }
    }
    Ok(())
}

/// A piece that fits nowhere, or cells that nothing covers.
pub fn misfits(tiling: &Tiling, free: &[Cell], model: &Model) -> Result<()> {
    let problem = &model.problem;
    let (mut fits, mut coverable) = (vec![false; problem.supply().len()], vec![false; model.numbering.numbers()]);
    for placement in problem.placements() {
        fits[problem.piece(placement)] = true;
        problem.cells(placement).iter().for_each(|&cell| coverable[cell as usize] = true);
    }
    if let Some((pile, _)) = model.piles.iter().zip(fits).find(|&(pile, fits)| pile.least > 0 && !fits) {
        let ids = pile.pieces.iter().map(|&piece| format!("shape {}", tiling.pieces[piece].name));
        return Err(Error::unsolvable(format!("{} fits nowhere on the board.", pile.name(tiling))).marking(ids));
    }
    let bare = free.iter().filter(|&&cell| !coverable[model.numbering.number(cell) as usize]);
    let bare: Vec<String> = bare.map(Cell::to_string).collect();
    let cells = match bare.len() {
        0 => return Ok(()),
        1..=4 => listed(&bare, "or"),
        count => format!("{} or {} other cells", bare[0], count - 1),
    };
    Err(Error::unsolvable(format!("No piece can cover {cells}.")).marking(bare))
}
