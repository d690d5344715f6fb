//! Reads a Bilge board in a picture.

use serde::Serialize;
use unstuck_core::Error;
use unstuck_vision::{Frame, Unopened};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply;

/// A Bilge board in a picture. Its place is in pixels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screenshot {
    text: String,
    rows: Vec<String>,
    left: f32,
    top: f32,
    pitch: f32,
}

#[wasm_bindgen]
pub fn screenshot(rgba: &[u8], width: usize, height: usize) -> String {
    let frame = Frame::new(width, height, rgba).ok_or_else(|| Error::invalid("The picture is empty."));
    reply(frame.and_then(|frame| {
        let reading = unstuck_vision::find(&frame).map_err(|unread| Error::invalid(unread.to_string()))?;
        let unstuck_vision::Grid { left, top, pitch } = reading.grid;
        Ok(Screenshot { text: reading.puzzle_text(), rows: reading.rows().into(), left, top, pitch })
    }))
}

/// Fails with the reason where the browser could not open a picture's file, or opened what is only a part of one.
#[wasm_bindgen]
pub fn opened(file: &[u8], is_decoded: bool) -> String {
    reply(match Unopened::of(file) {
        fault if fault == Unopened::CutShort || !is_decoded => Err(Error::invalid(fault.to_string())),
        _ => Ok(true),
    })
}
