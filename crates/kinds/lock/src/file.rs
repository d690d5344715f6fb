//! A lock's file format.

use unstuck_base::error::{Error, Result};
use unstuck_base::file::{Data, Table, Value};
use unstuck_base::words::{counted, quoted};

use super::{Lock, MOST_PLATES, Pins};

pub fn read(file: &Table) -> Result<Lock> {
    let holes = file.declared("holes").integer()? as u8;
    let start = file.require("start", "[7, 3, 2]")?;
    let plates = start.list()?.len();
    if !(1..=MOST_PLATES).contains(&plates) {
        return Err(start.error(format!("A lock has 1 to {MOST_PLATES} plates, but `start` lists {plates} pins.")));
    }
    let start = pins(start.list()?, holes)?;
    let goal = match file.get("goal") {
        None => vec![holes.div_ceil(2); plates],
        Some(goal) if matches!(goal.data, Data::List(_)) => pins(one_a_plate(goal, "`goal`", plates)?, holes)?,
        Some(goal) => vec![goal.within(1..=holes.into())? as u8; plates],
    };
    let shifts = match (file.get("matrix"), file.get("links")) {
        (Some(matrix), Some(_)) => return Err(matrix.error("Give either `matrix` or `[links]`, not both.")),
        (Some(matrix), None) => read_matrix(matrix, plates)?,
        (None, Some(links)) => read_links(links.table()?, plates)?,
        (None, None) => read_links(&Table::default(), plates)?,
    };
    Ok(Lock { holes, start, goal, shifts, as_matrix: file.get("matrix").is_some() })
}

fn pins(values: &[Value], holes: u8) -> Result<Pins> {
    let pin = |(plate, value): (usize, &Value)| match value.integer()? {
        pin if (1..=holes.into()).contains(&pin) => Ok(pin as u8),
        pin => Err(value.error(format!(
            "Plate {} has no hole {pin}. Holes are counted from 1 at the left to {holes} at the right.",
            plate + 1
        ))),
    };
    values.iter().enumerate().map(pin).collect()
}

fn one_a_plate<'a>(list: &'a Value, what: &str, plates: usize) -> Result<&'a [Value]> {
    match list.list()? {
        items if items.len() == plates => Ok(items),
        items => Err(list.error(format!(
            "{what} has {}, but `start` has {}. Give one for each plate.",
            counted(items.len(), "item"),
            counted(plates, "plate")
        ))),
    }
}

fn read_matrix(matrix: &Value, plates: usize) -> Result<Vec<Vec<i8>>> {
    let row = |(plate, row): (usize, &Value)| {
        let shift = |(other, shift): (usize, &Value)| match shift.integer()? {
            1 => Ok(1),
            _ if other == plate => Err(shift.error(format!("Plate {} moves itself, so this must be 1.", plate + 1))),
            number @ (0 | -1) => Ok(number as i8),
            _ => Err(shift.expected("1 (the same way), -1 (the other way) or 0")),
        };
        one_a_plate(row, &format!("Row {} of `matrix`", plate + 1), plates)?.iter().enumerate().map(shift).collect()
    };
    one_a_plate(matrix, "`matrix`", plates)?.iter().enumerate().map(row).collect()
}

fn read_links(links: &Table, plates: usize) -> Result<Vec<Vec<i8>>> {
    let mut shifts: Vec<Vec<i8>> = (0..plates).map(|i| (0..plates).map(|j| i8::from(i == j)).collect()).collect();
    let index = |number: u64| match number {
        _ if (1..=plates as u64).contains(&number) => Ok(number as usize - 1),
        _ => Err(Error::invalid(format!("There is no plate {number}: `start` has plates 1 to {plates}."))),
    };
    for (name, others) in links.entries() {
        let number = name.trim().parse().map_err(|_| {
            let error = name.error(format!("{} is not a plate's number.", quoted(name)));
            error.and("Lines below [links] look like `3 = [1, -2]`; other keys go above it.")
        })?;
        let plate = index(number).map_err(|error| error.at(name.span()))?;
        for link in others.list()? {
            let signed = link.integer()?;
            let other = index(signed.unsigned_abs()).map_err(|error| error.at(link.span.clone()))?;
            if other == plate {
                return Err(link.error(format!("Plate {number} always moves itself. List only the other plates.")));
            }
            if shifts[plate][other] != 0 {
                return Err(link.error(format!("Plate {number} is linked to plate {} twice. Keep one.", other + 1)));
            }
            shifts[plate][other] = signed.signum() as i8;
        }
    }
    Ok(shifts)
}
