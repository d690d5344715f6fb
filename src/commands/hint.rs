//! `unstuck hint`: the first step of the answer, and nothing else of it.

use serde_json::json;
use unstuck_core::Answer;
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
    /// Name the entries under [entered] that are wrong
    #[arg(long)]
    which: bool,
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
        if args.json {
            say_json(&as_json(&answer, args.which))
        } else {
            tell(&answer, args.which)
        }
        Ok(())
    })
}

/// A step from the right entries alone would show which the others are.
fn is_withheld(answer: &Answer) -> bool {
    answer.review().is_some_and(|review| !review.is_clean())
}

fn as_json(answer: &Answer, which: bool) -> String {
    let step = answer.steps().first().filter(|_| !is_withheld(answer));
    let mut object = json!({ "status": "solved", "hint": step });
    for name in ["unique", "assumptions"] {
        if let Some(value) = answer.field(name) {
            object[name] = value.clone();
        }
    }
    if let Some(review) = answer.review() {
        object["entered"] = review.to_json(which);
    }
    object.to_string()
}

fn tell(answer: &Answer, which: bool) {
    match (answer.review(), answer.steps().first()) {
        (Some(review), _) if !review.is_clean() && which => {
            say(&plain(&format!("{} {}", review.verdict(), review.details())));
        }
        (Some(review), _) if !review.is_clean() => say(&format!("{}\nAdd --which to see which.", review.verdict())),
        (_, Some(step)) if show::is_by_moves(answer) => say(&show::step(step)),
        (_, Some(step)) => say(&format!("{}\n\n{}", draw::terminal(&answer.scene(1)), show::step(step))),
        (_, None) if answer.is_unsure() => say("Nothing more is forced."),
        (_, None) => say(&format!("There is no next step. {}", plain(answer.summary()))),
    }
    if let Some(review) = answer.review().filter(|review| review.is_clean()) {
        say(&review.verdict());
    }
    if answer.is_unsure() {
        say(&show::headline(answer, &format!("{}.", answer.summary())));
        answer.assumptions().iter().for_each(|assumption| say(&format!("Assumed: {}", plain(assumption))));
    }
    if answer.uniqueness().is_some() {
        answer.notes().iter().for_each(|note| say(&plain(note)));
    }
}
