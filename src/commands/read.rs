//! `unstuck read`.

use unstuck_core::Error;
use unstuck_vision::Unopened;

use crate::input::read_bytes;
use crate::output::{Outcome, say};
use crate::screenshot;

/// Print the puzzle file that a Bilge screenshot shows
#[derive(clap::Args)]
pub struct Args {
    /// A PNG or JPEG file; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    image: String,
    #[command(flatten)]
    flags: screenshot::Flags,
}

pub fn run(args: Args) -> Outcome {
    let text = screenshot::puzzle_text(&read_bytes(&args.image)?, &args.flags);
    say(text.ok_or_else(|| Error::invalid(Unopened::NoPicture.to_string()))??.trim_end());
    Ok(())
}
