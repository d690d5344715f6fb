//! `unstuck examples`: the built-in puzzle files.

use unstuck_core::internals::kinds::{KINDS, examples, examples_of};
use unstuck_core::internals::words::quoted;
use unstuck_core::{Error, Puzzle};

use crate::input::near_example;
use crate::output::{BOLD, Outcome, say, styled};

/// List the built-in puzzles, or print one to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  unstuck examples\n  unstuck examples gothic-lock > my-lock.toml")]
pub struct Args {
    /// The example to print
    name: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let Some(typed) = args.name else { return list() };
    let name = typed.trim_end_matches(".toml");
    let Some((_, example)) = examples().find(|(_, example)| example.name.eq_ignore_ascii_case(name)) else {
        let near = near_example(name);
        let advice = near.map_or("`unstuck examples` lists them.".into(), |near| format!("Did you mean `{near}`?"));
        return Err(Error::invalid(format!("There is no example {}. {advice}", quoted(name))).into());
    };
    say(example.text.trim_end());
    Ok(())
}

fn list() -> Outcome {
    let width = examples().map(|(_, example)| example.name.len()).max().unwrap_or(0);
    for kind in KINDS {
        say(&format!("{}: {}", styled(BOLD, kind.name), kind.about));
        for example in examples_of(kind.name) {
            say(format!("  {:width$}  {}", example.name, Puzzle::parse(example.text)?.title().unwrap_or_default())
                .trim_end());
        }
    }
    say("\n`unstuck solve NAME` solves one, and `unstuck examples NAME` prints its file.");
    Ok(())
}
