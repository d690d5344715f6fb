//! Asks for a board of blocks, and where some of them must end.

use std::io;

use serde_json::json;

use super::ask;
use crate::output::warn;

pub fn ask() -> io::Result<String> {
    warn("Give each block a letter of its own. `.` is an empty cell and `#` is a wall.");
    let start = ask::checked_picture("The board", |start| ask::check("blocks", json!({ "start": start })))?;
    let goal = ask::checked_picture("The goal: the same board with only the blocks that must get somewhere", |goal| {
        ask::check("blocks", json!({ "start": start, "goal": goal }))
    })?;
    let slide = ask::choose("Blocks slide", &["in any direction", "only along their length, like cars"])?;
    let count = ask::choose("The game counts as one move", &["one block going any distance", "one cell"])?;
    let (slide, count) = ([None, Some("lengthwise")][slide], [None, Some("steps")][count]);
    Ok(ask::file("blocks", json!({ "slide": slide, "count": count, "start": start, "goal": goal })))
}
