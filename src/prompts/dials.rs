//! Asks for dials and what each move does to them, or for a grid of lights.

use std::io;

use serde_json::{Map, Value as Json, json};
use unstuck_core::internals::words::counted;

use super::{ask, numbers};
use crate::output::{inline, warn};

const PRESSES: [(&str, &str); 4] = [
    ("itself and the four beside it", "010\n111\n010\n"),
    ("itself and all eight around it", "111\n111\n111\n"),
    ("itself and the four at its corners", "101\n010\n101\n"),
    ("only the four beside it", "010\n101\n010\n"),
];

pub fn ask() -> io::Result<String> {
    let keys = match ask::choose("What turns?", &["Dials, rings or cubes", "A grid of lights"])? {
        0 => dials()?,
        _ => lights()?,
    };
    Ok(ask::file("dials", keys))
}

fn dials() -> io::Result<Json> {
    let positions = ask::number("Positions on a dial", 4, 2..=10_000)?;
    warn(&format!("Number them from 0 to {}, in the direction that a dial turns forward.", positions - 1));
    let read = |reply: &str| match numbers(reply, positions <= 10)? {
        list if !list.is_empty() && list.iter().all(|at| (0..positions as i64).contains(at)) => Ok(list),
        _ => Err(format!("Type a number from 0 to {} for each dial.", positions - 1)),
    };
    let start = ask::line("Where each dial stands (as in 0 2 1)", "", read)?;
    let one_a_dial = |list: Vec<i64>| match list.len() {
        length if length == start.len() => Ok(json!(list)),
        _ => Err(format!("Type {}, one for each dial.", counted(start.len(), "number"))),
    };
    let goal = ask::line("The goal: one position for all, one for each, or `same`", "0", |reply| match reply {
        _ if reply.eq_ignore_ascii_case("same") => Ok(json!("same")),
        _ => read(reply).and_then(|list| if let [all] = list[..] { Ok(json!(all)) } else { one_a_dial(list) }),
    })?;
    let mut moves = Map::new();
    loop {
        let name = match moves.len() {
            0 => ask::text("A name for the first move", "left")?,
            _ => ask::text("A name for the next move, or Enter if there is none", "")?,
        };
        if name.is_empty() {
            break;
        }
        let question = format!("How far `{}` turns each dial (as in 1 -1 0)", inline(&name));
        moves.insert(name, ask::line(&question, "", |reply| one_a_dial(numbers(reply, positions <= 10)?))?);
    }
    let reversible = ask::yes("Can the moves be made backwards too?", false)?;
    Ok(json!({ "positions": positions, "start": start, "goal": goal, "reversible": reversible, "moves": moves }))
}

fn lights() -> io::Result<Json> {
    let start = ask::checked_picture("The lights, 1 for on and 0 for off", |start| {
        ask::check("dials", json!({ "positions": 2, "start": start }))
    })?;
    let options: Vec<&str> = PRESSES.iter().map(|&(words, _)| words).chain(["something else"]).collect();
    let press = match PRESSES.get(ask::choose("Pressing a light flips", &options)?) {
        Some(&(_, press)) => press.to_owned(),
        None => {
            ask::checked_picture("What a press flips, as 1 and 0, with the pressed light in the middle", |press| {
                ask::check("dials", json!({ "positions": 2, "start": start, "goal": 0, "press": press }))
            })?
        }
    };
    let goal = ask::choose("The goal", &["all off", "all on"])?;
    Ok(json!({ "positions": 2, "start": start, "goal": goal, "press": press }))
}
