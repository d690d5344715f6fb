//! `unstuck hint`: the first step of the answer, and nothing else of it.

use serde_json::json;
use unstuck_core::Error;
use unstuck_core::internals::kinds::{Explain, Options};

use super::attended;
use super::solve::with_puzzle;
use crate::input::Source;
use crate::limits::Limits;
use crate::output::{Outcome, plain, say, say_json};
use crate::progress::watching;
use crate::{draw, show};

/// Give only the next move, piece or deduction
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  unstuck hint klotski\n  unstuck hint gothic-lock --set 'start=[6,3,2]'")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object, whatever the outcome
    #[arg(long)]
    json: bool,
    /// List every slip that would explain why there is no solution
    #[arg(long)]
    more: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> Outcome {
    attended::run(&args.source, args.json, |text| hint(text, &args))
}

fn hint(text: Result<String, Error>, args: &Args) -> Outcome {
    with_puzzle(text, args.json, args.more, |puzzle| {
        let options = Options { count: false, explain: Explain::First };
        let answer = watching(&args.limits, |budget| puzzle.solve_with(options, budget))?;
        match answer.steps().first() {
            step if args.json => say_json(&json!({ "status": "solved", "hint": step }).to_string()),
            Some(step) if show::is_by_moves(&answer) => say(&show::step(step)),
            Some(step) => say(&format!("{}\n\n{}", draw::terminal(&answer.scene(1)), show::step(step))),
            None => say(&format!("There is no next step. {}", plain(answer.summary()))),
        }
        Ok(())
    })
}
