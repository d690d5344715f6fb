//! `unstuck new`: each kind asks for its puzzle, and gives the text of a file.

pub mod ask;
mod bilge;
mod blocks;
mod dials;
pub mod doubts;
mod equations;
mod lists;
mod lock;
mod logic;
mod quiz;
mod rules;
mod tiles;
mod tiling;

use std::io;

use unstuck_core::internals::words::quoted;

/// Whole numbers between commas or spaces. Where each is a single digit, they may also stand together.
pub fn numbers(typed: &str, single_digits: bool) -> Result<Vec<i64>, String> {
    let words = typed.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
    let split = words.flat_map(|word| {
        let together = single_digits && word.bytes().all(|byte| byte.is_ascii_digit());
        word.split_inclusive(move |_| together)
    });
    let number =
        |word: &str| word.replace(['−', '–'], "-").parse().map_err(|_| format!("{} is not a number.", quoted(word)));
    split.map(number).collect()
}

pub fn ask_for(kind: &str) -> io::Result<String> {
    match kind {
        "lock" => lock::ask(),
        "dials" => dials::ask(),
        "tiles" => tiles::ask(),
        "blocks" => blocks::ask(),
        "rules" => rules::ask(),
        "tiling" => tiling::ask(),
        "logic" => logic::ask(),
        "quiz" => quiz::ask(),
        "equations" => equations::ask(),
        "bilge" => bilge::ask(),
        _ => Err(io::Error::other(format!("There is no prompt for {kind}."))),
    }
}
