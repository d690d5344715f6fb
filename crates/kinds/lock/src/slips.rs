//! The game's locks all open, so one that does not was noted down wrongly. Which single slip would explain it?

use serde_json::json;
use unstuck_base::budget::Budget;
use unstuck_base::edit::{Edit, Mend};

use super::{Lock, solve};

/// How many slips of each sort, pin or link, are tried and how many offered. The likeliest come first.
const MOST_TRIED: usize = 200;
const MOST_OFFERED: usize = 4;

pub fn mends(lock: &Lock, budget: &Budget) -> Vec<Mend> {
    // Each try solves a linear system.
    let most = MOST_TRIED.min(2_000_000 / lock.start.len().pow(3));
    let mending = |slips: &mut dyn Iterator<Item = (Lock, Mend)>| {
        let tried = slips.take(most).take_while(|_| budget.check().is_ok());
        let opening = tried.filter(|(mended, _)| solve::opens_easily(mended, budget));
        opening.map(|(_, mend)| mend).take(MOST_OFFERED).collect::<Vec<_>>()
    };
    [mending(&mut pin_slips(lock)), mending(&mut link_slips(lock))].concat()
}

fn pin_slips(lock: &Lock) -> impl Iterator<Item = (Lock, Mend)> {
    let with_pins = |start: Vec<u8>, caption: String| {
        let mend = Mend { caption, edits: vec![Edit::set(&["start"], start.clone())] };
        (Lock { start, ..lock.clone() }, mend)
    };
    let is_mirrored = |&(plate, hole): &(usize, u8)| lock.start[plate] + hole == lock.holes + 1;
    let mut slips: Vec<(usize, u8)> = lock.plates().flat_map(|i| (1..=lock.holes).map(move |hole| (i, hole))).collect();
    slips.retain(|&(plate, hole)| hole != lock.start[plate]);
    slips.sort_by_key(|slip| (!is_mirrored(slip), lock.start[slip.0].abs_diff(slip.1)));
    let single = slips.into_iter().map(move |slip @ (plate, hole)| {
        let mut start = lock.start.clone();
        let typed = std::mem::replace(&mut start[plate], hole);
        let why = if is_mirrored(&slip) { " (counted from the other side)" } else { "" };
        with_pins(start, format!("The pin of plate {} is in hole {hole}, not {typed}{why}.", plate + 1))
    });
    let reversed = lock.start.iter().rev().copied().collect();
    [with_pins(reversed, "The pins are listed from the last plate to the first.".into())].into_iter().chain(single)
}

fn link_slips(lock: &Lock) -> impl Iterator<Item = (Lock, Mend)> {
    let pairs = lock.plates().flat_map(|i| lock.plates().filter(move |&j| j != i).map(move |j| (i, j)));
    let mut slips: Vec<(usize, usize, i8)> = pairs.flat_map(|(i, j)| [1, -1, 0].map(|shift| (i, j, shift))).collect();
    slips.retain(|&(plate, other, shift)| shift != lock.shifts[plate][other]);
    slips.sort_by_key(|&(plate, other, shift)| (lock.shifts[plate][other] == 0, shift == 0));
    slips.into_iter().map(|(plate, other, shift)| {
        let mut mended = lock.clone();
        mended.shifts[plate][other] = shift;
        let (number, dragged) = ((plate + 1).to_string(), other + 1);
        let caption = match shift {
            0 => format!("Plate {number} does not move plate {dragged}."),
            1 => format!("Plate {number} moves plate {dragged} the same way."),
            _ => format!("Plate {number} moves plate {dragged} the other way."),
        };
        let links: Vec<i64> =
            mended.links(plate).map(|other| (other as i64 + 1) * i64::from(mended.shifts[plate][other])).collect();
        let edit = match lock.as_matrix {
            true => Edit::set(&["matrix"], json!(mended.shifts)),
            false => Edit::set(&["links", &number], links),
        };
        (mended, Mend { caption, edits: vec![edit] })
    })
}
