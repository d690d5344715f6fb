//! A puzzle of any kind that this build has.

use std::ops::ControlFlow;

use unstuck_base::answer::Answer;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::keys::KeyMap;
use unstuck_base::kind::{Kind, KindInfo, Options};
use unstuck_base::parsed::{MOST_BYTES, Parsed};
use unstuck_base::play::Play;
use unstuck_base::scene::{Figure, Scene};

use crate::kinds::KINDS;

/// A puzzle whose description has been understood.
pub struct Puzzle(Parsed);

impl Puzzle {
    /// Reads a puzzle file, or the plain text of a logic puzzle, a quiz or equations.
    ///
    /// ```
    /// use unstuck_core::Puzzle;
    ///
    /// let error = Puzzle::parse("kind = 'lock'\nstart = [0, 3]").unwrap_err();
    /// assert_eq!(error.place().map(|place| (place.line, place.column)), Some((2, 10)));
    /// ```
    pub fn parse(text: &str) -> Result<Self> {
        #[cfg(feature = "catalogue")]
        return unstuck_catalogue::parse(text, KINDS).map(Self);
        #[cfg(not(feature = "catalogue"))]
        Parsed::parse(text, KINDS).map(Self)
    }

    /// The file's `kind`, such as `"lock"`. For a named puzzle, the kind that solves it.
    pub fn kind(&self) -> &str {
        self.0.kind()
    }

    /// The file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.0.title()
    }

    /// Finds the best answer that the budget allows, or the reason that there is none.
    pub fn solve(&self, budget: &Budget) -> Result<Answer> {
        self.0.solve(budget)
    }
}

#[doc(hidden)]
impl Puzzle {
    pub const MOST_BYTES: usize = MOST_BYTES;

    pub fn tidy(text: &str) -> Result<String> {
        Parsed::tidy(text, KINDS)
    }

    pub fn is_pasted(text: &str) -> bool {
        Parsed::is_pasted(text)
    }

    pub fn editable(text: &str) -> Result<String> {
        #[cfg(feature = "catalogue")]
        if let Ok(Some(opened)) = unstuck_catalogue::Opened::find(text, KINDS) {
            return Ok(opened.text);
        }
        Parsed::editable(text, KINDS)
    }

    pub fn solve_with(&self, options: Options, budget: &Budget) -> Result<Answer> {
        self.0.solve_with(options, budget)
    }

    pub fn all(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        self.0.all(budget, each)
    }

    pub fn scene(&self) -> Scene {
        self.0.scene()
    }

    pub fn thumbnail(&self, budget: &Budget) -> Result<Option<Figure>> {
        self.0.thumbnail(budget)
    }

    pub fn play(&self) -> Option<Box<dyn Play>> {
        self.0.play()
    }

    pub fn locate(&self, error: Error) -> Error {
        self.0.locate(error)
    }

    pub fn info(&self) -> &'static KindInfo {
        self.0.info()
    }

    pub fn keys(&self) -> &KeyMap {
        self.0.keys()
    }

    pub fn downcast<K: Kind>(&self) -> Option<&K> {
        self.0.downcast()
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
