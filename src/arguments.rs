//! The command line, on which an equation may look like a flag or like several arguments.

use std::ffi::OsString;

use clap::Parser;
use clap::error::ErrorKind;
use unstuck_core::Error;

use crate::commands::Cli;
use crate::input::is_typed_puzzle;
use crate::output::Failure;

pub fn parse() -> Result<Cli, Failure> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let has = |wanted: &str| arguments.iter().any(|argument| argument == wanted);
    let (json, is_split) = (has("--json"), has("="));
    if !has("--")
        && let Some(at) = arguments.iter().position(|argument| argument.to_str().is_some_and(begins_with_minus))
    {
        let equation = arguments.remove(at);
        arguments.extend(["--".into(), equation]);
    }
    Cli::try_parse_from(arguments).map_err(|fault| {
        let reason = match fault.kind() {
            ErrorKind::UnknownArgument if is_split => {
                "An argument with spaces needs quotes, as in `unstuck solve \"x + 3 = 5\"`.".to_owned()
            }
            _ if json && fault.use_stderr() => fault.to_string().trim().to_owned(),
            _ => fault.exit(),
        };
        Failure::new(Error::invalid(reason), json)
    })
}

/// No flag with a single `-` takes a value, so `-x=2` can only be an equation.
fn begins_with_minus(argument: &str) -> bool {
    argument.starts_with('-') && !argument.starts_with("--") && is_typed_puzzle(argument)
}
