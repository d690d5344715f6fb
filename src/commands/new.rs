//! `unstuck new`: asks for a puzzle, solves it and offers to save it.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use unstuck_core::Error;
use unstuck_core::internals::edit;
use unstuck_core::internals::kinds::KINDS;

use super::solve::{self, Flags};
use crate::limits;
use crate::output::{Failure, Outcome, inline, plain, say, warn};
use crate::prompts::doubts::Doubts;
use crate::prompts::{ask, ask_for};
use crate::save::{self, Existing};

/// Describe a puzzle at the prompt, solve it and save it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unstuck new lock")]
pub struct Args {
    /// The kind of puzzle; asked for where absent
    #[arg(ignore_case = true, value_parser = kinds())]
    kind: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

fn kinds() -> PossibleValuesParser {
    KINDS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.about)).into()
}

pub fn run(args: Args) -> Outcome {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        let reason = "`new` asks questions, so it needs a terminal. `unstuck examples` has files to start from.";
        return Err(Error::invalid(reason).into());
    }
    limits::watch();
    let kind = args.kind.map_or_else(choose_kind, |kind| Ok(kind.to_lowercase()))?;
    let mut text = ask_for(&kind)?;
    let outcome = loop {
        say("");
        let Err(failure) = solve::solve(Ok(text.clone()), &args.flags) else { break Ok(()) };
        limits::rest();
        match mended(&text, &failure)? {
            Some(mended) => text = mended,
            None => break Err(failure),
        }
    };
    limits::rest();
    offer_to_save(&kind, &text, outcome.is_err())?;
    outcome.map_err(Failure::silenced)
}

fn choose_kind() -> io::Result<String> {
    let lines: Vec<String> = KINDS.iter().map(|kind| format!("{:10} {}", kind.name, kind.about)).collect();
    let chosen = ask::choose("What are you stuck on?", &lines.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(KINDS[chosen].name.to_owned())
}

/// Shows the failure, and gives the file after whatever the player does about it.
fn mended(text: &str, failure: &Failure) -> io::Result<Option<String>> {
    if let Some(doubts) = Doubts::of(text, failure) {
        let edits = doubts.ask()?;
        return if edits.is_empty() { Ok(None) } else { edit::apply(text, &edits).map(Some).map_err(io::Error::other) };
    }
    failure.print();
    let error = &failure.error;
    if error.mends().is_empty() {
        return Ok(None);
    }
    let captions: Vec<String> = error.mends().iter().map(|mend| inline(&mend.caption)).collect();
    let options: Vec<&str> = captions.iter().map(String::as_str).chain(["None of these."]).collect();
    let mend = error.mends().get(ask::choose("Which is true in the game?", &options)?);
    mend.map(|mend| edit::apply(text, &mend.edits).map_err(io::Error::other)).transpose()
}

/// A description that is still needed, as one that failed is, is saved by default.
pub fn offer_to_save(stem: &str, text: &str, is_needed: bool) -> io::Result<()> {
    warn("");
    while ask::yes("Save the puzzle?", is_needed)? {
        let name = ask::text("File name", &format!("{}.toml", inline(stem)))?;
        let exists = Path::new(&name).exists();
        if exists && !ask::yes(&format!("{} exists. Replace it?", inline(&name)), false)? {
            continue;
        }
        match save::file(Path::new(&name), text.as_bytes(), if exists { Existing::Replace } else { Existing::Keep }) {
            Ok(()) => {
                warn(&format!("Saved. `unstuck solve {}` solves it again.", inline(&name)));
                break;
            }
            Err(fault) => warn(&plain(&fault.to_string())),
        }
    }
    Ok(())
}
