//! Asks for a board of tiles, its goal and how the tiles move.

use std::io;

use serde_json::{Map, Value as Json, json};
use unstuck_core::internals::picture::{EMPTY, Picture};
use unstuck_core::{Error, Puzzle};

use super::ask;
use crate::output::{inline, warn};

const RULES: [(&str, Option<&str>); 5] = [
    ("A tile slides into an empty cell", Some("gap")),
    ("A row or column is pushed, if it has room", Some("push")),
    ("A row or column shifts and wraps around", Some("wrap")),
    ("A 2×2 square turns", Some("turn")),
    ("Tiles go round rings that I will list", None),
];

pub fn ask() -> io::Result<String> {
    let rule = RULES[ask::choose("What is a move?", &RULES.map(|(words, _)| words))?].1;
    warn("Type a letter for each tile, or numbers between spaces. `.` is an empty cell and `#` is no cell.");
    let start = ask::checked_picture("The tiles now", |start| {
        if matches!(rule, Some("gap" | "push")) && !start.contains(EMPTY) {
            return Err(Error::invalid("The tiles need an empty cell to move into. Type `.` for it."));
        }
        ask::check("tiles", json!({ "rule": rule, "start": start, "goal": start }))
    })?;
    let goal = match in_order(&start) {
        Some(goal) if ask::yes("Is the goal the numbers in order, with any empty cell last?", true)? => goal,
        _ => ask::checked_picture("The goal, with `?` where anything may stand", |goal| {
            ask::check("tiles", json!({ "start": start, "goal": goal }))
        })?,
    };
    let mut keys = json!({ "rule": rule, "start": start, "goal": goal });
    if rule.is_none() {
        let moves = rings(&start)?;
        keys["reversible"] = ask::yes("Can the rings turn backwards too?", true)?.into();
        keys["moves"] = moves;
    }
    Ok(ask::file("tiles", keys))
}

/// The picture sorted, if it has nothing but numbers and empty cells.
fn in_order(start: &str) -> Option<String> {
    let picture = Picture::typed(start).ok()?;
    let rank = |label: &str| if label == EMPTY { Some(u64::MAX) } else { label.parse::<u32>().ok().map(u64::from) };
    let mut tiles: Vec<_> = picture.cells().map(|(_, label)| Some((rank(label)?, label))).collect::<Option<_>>()?;
    tiles.sort_unstable();
    let width = tiles.iter().map(|(_, label)| label.len()).max()?;
    let labels: Vec<String> = tiles.iter().map(|(_, label)| format!("{label:>width$}")).collect();
    Some(labels.chunks(picture.columns).map(|row| row.join(" ") + "\n").collect())
}

fn rings(start: &str) -> io::Result<Json> {
    let mut moves = Map::new();
    loop {
        let name = match moves.len() {
            0 => ask::text("A name for the first ring", "ring")?,
            _ => ask::text("A name for the next ring, or Enter if there is none", "")?,
        };
        if name.is_empty() {
            return Ok(moves.into());
        }
        let read = |reply: &str| {
            let ring = json!({ "cycle": reply });
            let trial = ask::file("tiles", json!({ "start": start, "goal": start, "moves": { "ring": ring } }));
            Puzzle::parse(&trial).map(|_| ring).map_err(|error| error.reason().to_owned())
        };
        let question = format!("The cells that `{}` takes a tile through (as in r1c1 r1c2 r2c2)", inline(&name));
        moves.insert(name, ask::line(&question, "", read)?);
    }
}
