//! The game's locks all open, so one that does not was noted down wrongly. Which single slip would explain it?

use serde_json::{Value as Json, json};
use unstuck_base::budget::{Budget, MEGABYTE};
use unstuck_base::edit::{Edit, Mend};
use unstuck_base::error::Error;

use super::Lock;
use super::trials::{Depth, Trials};

/// For the mends, each of which may hold a whole matrix.
const MOST_BYTES: usize = 16 * MEGABYTE;

/// What is true in the game, in place of what was typed.
#[derive(Clone, Copy)]
enum Slip {
    Pin {
        plate: usize,
        hole: u8,
    },
    Goal {
        plate: usize,
        hole: u8,
    },
    PinsReversed,
    PinsMirrored,
    /// With the next plate's.
    PinsSwapped {
        plate: usize,
    },
    Link {
        plate: usize,
        other: usize,
        shift: i8,
    },
    /// A link, as the plate that moves and the one that is dragged, belongs to another pair.
    LinkMisplaced {
        typed: (usize, usize),
        meant: (usize, usize),
    },
}

/// Adds to a proof of failure every slip that opens the lock, the likeliest first.
pub fn mending(error: Error, lock: &Lock, budget: &Budget) -> Error {
    let mut trials = Trials::new(lock, budget);
    let values = if lock.as_matrix { lock.start.len().pow(2) } else { lock.start.len() };
    let most = MOST_BYTES.min(budget.memory_left() / 2) / (256 + values * size_of::<Json>());
    let (mut hopeful, mut is_complete) = (Vec::new(), true);
    for slip in slips(lock) {
        if trials.are_spent() || hopeful.len() == most {
            is_complete = false;
            break;
        }
        let opens = trials.opens(&slip.mended(lock), Depth::Quick);
        hopeful.extend((opens != Some(false)).then_some((slip, opens)));
    }
    // The hard ones have waited, so that none of them spends the work that an easy one needs.
    let mut mends: Vec<Mend> = Vec::new();
    for (slip, mut opens) in hopeful {
        let mended = slip.mended(lock);
        if opens.is_none() && !trials.are_spent() {
            opens = trials.opens(&mended, Depth::Thorough);
        }
        is_complete &= opens.is_some();
        let edits = edits(lock, &mended);
        if opens == Some(true) && mends.iter().all(|known| known.edits != edits) {
            mends.push(Mend { caption: slip.caption(lock), edits });
        }
    }
    let error = error.offering(mends);
    if is_complete { error } else { error.with_mends_cut() }
}

/// The likeliest first.
fn slips(lock: &Lock) -> impl Iterator<Item = Slip> {
    let others = |plate: usize| lock.plates().filter(move |&other| other != plate);
    let pairs = move || lock.plates().flat_map(move |plate| others(plate).map(move |other| (plate, other)));
    let is_linked = |&(plate, other): &(usize, usize)| lock.shifts[plate][other] != 0;
    let links = move || pairs().filter(is_linked);

    let places = lock.plates().flat_map(|plate| (1..=lock.holes).map(move |hole| (plate, hole)));
    let mut pins: Vec<_> = places.clone().filter(|&(plate, hole)| hole != lock.start[plate]).collect();
    let distance = |&(plate, hole): &(usize, u8)| match lock.start[plate] {
        typed if hole == lock.mirrored(typed) => 0,
        typed => typed.abs_diff(hole),
    };
    pins.sort_by_key(distance);
    let far_pins = pins.split_off(pins.partition_point(|pin| distance(pin) <= 1));
    let pin = |(plate, hole)| Slip::Pin { plate, hole };
    // The usual goal is seldom typed at all.
    let has_own_goal = lock.goal.iter().any(|&hole| hole != lock.holes.div_ceil(2));
    let goals = places.filter(move |&(plate, hole)| has_own_goal && hole != lock.goal[plate]);

    let link = |(plate, other), shift| Slip::Link { plate, other, shift };
    let misplaced = move |typed, meant| (!is_linked(&meant)).then_some(Slip::LinkMisplaced { typed, meant });
    let misnumbered = move |typed @ (plate, other): (usize, usize)| {
        let pairs = lock.plates().flat_map(move |third| [(plate, third), (third, other)]);
        pairs.filter_map(move |meant| misplaced(typed, meant))
    };
    [Slip::PinsReversed, Slip::PinsMirrored]
        .into_iter()
        .chain(pins.into_iter().map(pin))
        .chain(links().map(move |pair| link(pair, -lock.shifts[pair.0][pair.1])))
        .chain(links().filter_map(move |(plate, other)| misplaced((plate, other), (other, plate))))
        .chain(pairs().filter(move |pair| !is_linked(pair)).flat_map(move |pair| [link(pair, 1), link(pair, -1)]))
        .chain(links().map(move |pair| link(pair, 0)))
        .chain(far_pins.into_iter().map(pin))
        .chain((1..lock.start.len()).map(|next| Slip::PinsSwapped { plate: next - 1 }))
        .chain(goals.map(|(plate, hole)| Slip::Goal { plate, hole }))
        .chain(links().flat_map(misnumbered))
}

impl Lock {
    fn mirrored(&self, hole: u8) -> u8 {
        self.holes + 1 - hole
    }
}

impl Slip {
    fn mended(self, lock: &Lock) -> Lock {
        let mut mended = lock.clone();
        match self {
            Self::Pin { plate, hole } => mended.start[plate] = hole,
            Self::Goal { plate, hole } => mended.goal[plate] = hole,
            Self::PinsReversed => mended.start.reverse(),
            Self::PinsMirrored => mended.start.iter_mut().for_each(|pin| *pin = lock.mirrored(*pin)),
            Self::PinsSwapped { plate } => mended.start.swap(plate, plate + 1),
            Self::Link { plate, other, shift } => mended.shifts[plate][other] = shift,
            Self::LinkMisplaced { typed, meant } => {
                mended.shifts[meant.0][meant.1] = std::mem::take(&mut mended.shifts[typed.0][typed.1]);
            }
        }
        mended
    }

    fn caption(self, lock: &Lock) -> String {
        match self {
            Self::Pin { plate, hole } => {
                let typed = lock.start[plate];
                let why = if hole == lock.mirrored(typed) { " (counted from the other side)" } else { "" };
                format!("The pin of plate {} is in hole {hole}, not {typed}{why}.", plate + 1)
            }
            Self::Goal { plate, hole } => {
                format!("The pin of plate {} must reach hole {hole}, not {}.", plate + 1, lock.goal[plate])
            }
            Self::PinsReversed => "The pins are listed from the last plate to the first.".into(),
            Self::PinsMirrored => "All the pins were counted from the other side.".into(),
            Self::PinsSwapped { plate } => {
                format!("The pins of plates {} and {} are listed in each other's place.", plate + 1, plate + 2)
            }
            Self::Link { plate, other, shift: 0 } => format!("Plate {} does not move plate {}.", plate + 1, other + 1),
            Self::Link { plate, other, shift } => {
                let way = if shift > 0 { "same" } else { "other" };
                format!("Plate {} moves plate {} the {way} way.", plate + 1, other + 1)
            }
            Self::LinkMisplaced { typed, meant } => {
                let [plate, other, not_plate, not_other] = [meant.0, meant.1, typed.0, typed.1].map(|plate| plate + 1);
                format!("Plate {plate} moves plate {other}, in place of plate {not_plate} moving plate {not_other}.")
            }
        }
    }
}

/// What turns the file of `lock` into that of `mended`.
fn edits(lock: &Lock, mended: &Lock) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (key, typed, meant) in [("start", &lock.start, &mended.start), ("goal", &lock.goal, &mended.goal)] {
        edits.extend((typed != meant).then(|| Edit::set(&[key], meant.clone())));
    }
    if lock.as_matrix {
        edits.extend((lock.shifts != mended.shifts).then(|| Edit::set(&["matrix"], json!(mended.shifts))));
        return edits;
    }
    for plate in lock.plates().filter(|&plate| lock.shifts[plate] != mended.shifts[plate]) {
        let signed = |other: usize| (other as i64 + 1) * i64::from(mended.shifts[plate][other]);
        edits.push(Edit::set(&["links", &(plate + 1).to_string()], mended.links(plate).map(signed).collect::<Json>()));
    }
    edits
}
