//! What the form of a tiling asks, so that it needs to know no rule.

use unstuck_core::Error;
use unstuck_core::internals::kinds::tiling::Tiling;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, puzzle, reply};

/// A tiling's pieces and their counts.
#[wasm_bindgen]
pub fn tray(text: &str) -> String {
    reply(with_tiling(text, Tiling::form))
}

/// The edit that sets a piece's count. No count is any number.
#[wasm_bindgen]
pub fn count(text: &str, piece: &str, count: Option<usize>) -> String {
    reply(with_tiling(text, |tiling| tiling.count_edit(piece, count)))
}

fn with_tiling<T>(text: &str, ask: impl FnOnce(&Tiling) -> T) -> Result<T> {
    puzzle(text)?.downcast().map(ask).ok_or_else(|| Error::invalid("This is not a tiling."))
}
