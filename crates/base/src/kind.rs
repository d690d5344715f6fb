//! What every kind of puzzle gives to the shared code.

use std::any::Any;
use std::ops::ControlFlow;

use crate::answer::Answer;
use crate::budget::Budget;
use crate::error::Result;
use crate::file::{Table, Text};
use crate::play::Play;
use crate::scene::Scene;

pub type Read = Result<Box<dyn Kind>>;

pub struct KindInfo {
    pub name: &'static str,
    /// One line for a list of the kinds.
    pub about: &'static str,
    /// Any other key, beside those common to all kinds, is refused before `read` is called.
    pub keys: &'static [Key],
    /// Whether solutions are arrangements, which can be counted and listed.
    pub countable: bool,
    pub read: fn(&Table) -> Read,
    /// Reads text that has no `kind` line, or gives `None` where it does not look like this kind.
    pub pasted: Option<fn(&Text) -> Option<Read>>,
}

pub struct Key {
    pub name: &'static str,
    /// The value's JSON Schema (draft 7).
    pub schema: &'static str,
    pub about: &'static str,
}

pub const COMMON_KEYS: &[Key] = &[
    Key { name: "kind", schema: r#"{"type": "string"}"#, about: "Which sort of puzzle this is." },
    Key { name: "title", schema: r#"{"type": "string"}"#, about: "A name for the puzzle." },
    Key { name: "format", schema: r#"{"const": 1}"#, about: "The version of the file format; 1 where absent." },
    Key {
        name: "keys",
        schema: r#"{"type": "object", "additionalProperties": {"type": ["string", "integer", "array"]}}"#,
        about: "The keys that `unstuck play` types for each move.",
    },
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Also count the solutions. Set for countable kinds alone.
    pub count: bool,
    pub explain: Explain,
}

/// How many steps to work out, where a step is a deduction that costs more than the solution itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Explain {
    #[default]
    Nothing,
    First,
    All,
}

impl Explain {
    /// `None` where no step is wanted.
    pub fn most_steps(self) -> Option<usize> {
        match self {
            Self::Nothing => None,
            Self::First => Some(1),
            Self::All => Some(usize::MAX),
        }
    }
}

/// One puzzle of some kind.
pub trait Kind: Any + Send + Sync {
    /// The puzzle before any step.
    fn scene(&self) -> Scene;

    fn solve(&self, options: Options, budget: &Budget) -> Result<Answer>;

    /// Gives `each` every solution, and fails as `solve` does where there is none. Countable kinds implement it.
    fn all(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        self.solve(Options::default(), budget).map(|answer| _ = each(answer))
    }

    fn play(&self) -> Option<Box<dyn Play>> {
        None
    }
}
