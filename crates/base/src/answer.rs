//! An answer: a list of steps, each with a caption and a scene that is built on demand.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};

pub use crate::certainty::{Review, Uniqueness};
use crate::keys::GameKeys;
use crate::scene::Scene;

/// One move, placement, deduction or swap.
///
/// ```
/// use unstuck_core::{Budget, Puzzle};
///
/// let answer = Puzzle::parse("x + y = 10; x - y = 4")?.solve(&Budget::default())?;
/// for step in answer.steps() {
///     println!("{}, since {}", step.caption(), step.reasons().join(" and "));
/// }
/// assert_eq!(answer.steps()[0].reasons(), ["x + y = 10"]);
/// # Ok::<(), unstuck_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internals", derive(Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    name: String,
    caption: String,
    because: Vec<String>,
}

impl Step {
    /// A short name for programs, such as the move `2 left`. For a deduction, the caption.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The step in a player's words.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// For a deduction, the clues that force it. Empty for other steps.
    pub fn reasons(&self) -> &[String] {
        &self.because
    }
}

#[doc(hidden)]
impl Step {
    pub fn new(caption: impl Into<String>) -> Self {
        let caption = caption.into();
        Self { name: caption.clone(), caption, because: Vec::new() }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Quotes the clues that force this step.
    pub fn because(self, clues: Vec<String>) -> Self {
        Self { because: clues, ..self }
    }
}

/// A solution that was checked against the puzzle's plain rules.
///
/// ```
/// use unstuck_core::{Budget, Puzzle, Step};
///
/// let answer = Puzzle::parse("kind = 'lock'\nstart = [4, 2]")?.solve(&Budget::default())?;
/// let moves: Vec<&str> = answer.steps().iter().map(Step::name).collect();
/// assert_eq!(moves, ["2 left", "2 left"]);
/// assert!(answer.is_shortest());
/// # Ok::<(), unstuck_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Answer {
    summary: String,
    notes: Vec<String>,
    assumptions: Vec<String>,
    uniqueness: Option<Uniqueness>,
    /// How many solutions there are, in words that spoil nothing.
    standing: Option<String>,
    review: Option<Review>,
    steps: Vec<Step>,
    /// How many of the steps may be given as hints.
    hints: usize,
    fields: Map<String, Json>,
    /// Decimal digits, since a count may outgrow every machine number.
    counts: Vec<(&'static str, String)>,
    game_keys: Option<GameKeys>,
    scenes: Arc<dyn Fn(usize) -> Scene + Send + Sync>,
}

impl Answer {
    /// The outcome in a few words, such as "11 moves".
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What to do, in order. The first step is a hint.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Sentences to show below the steps, such as that there are other solutions, or that a limit ended the search.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whatever was taken for granted beyond the plain meaning of the puzzle's text, a sentence for each.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// Whether this is the only solution of the plain text, where either is proven.
    ///
    /// ```
    /// use unstuck_core::{Budget, Puzzle};
    ///
    /// let answer = Puzzle::parse("x, y in 1..3; x < y")?.solve(&Budget::default())?;
    /// assert_eq!(answer.is_unique(), Some(false));
    /// # Ok::<(), unstuck_core::Error>(())
    /// ```
    pub fn is_unique(&self) -> Option<bool> {
        self.field("unique")?.as_bool()
    }

    /// Whether the steps are moves, and it is proven that no answer is better.
    ///
    /// That means fewer moves, unless a `rules` puzzle gives costs or a value to maximize.
    pub fn is_shortest(&self) -> bool {
        self.field("shortest") == Some(&Json::Bool(true))
    }

    /// The object that `unstuck solve --json` prints. The kind's own fields hold the values, rows or pieces found.
    ///
    /// ```
    /// use unstuck_core::{Budget, Puzzle};
    ///
    /// let answer = Puzzle::parse("2x + 1 = 8")?.solve(&Budget::default())?;
    /// let json: serde_json::Value = serde_json::from_str(&answer.to_json())?;
    /// assert_eq!(json["values"]["x"], "7/2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self) -> String {
        serde_json::to_string(&AsJson(self)).expect("counts are digits and keys are strings")
    }
}

#[doc(hidden)]
impl Answer {
    /// `scenes(n)` draws the puzzle after `n` steps; after the last, it shows the whole solution.
    pub fn new(
        summary: impl Into<String>,
        steps: Vec<Step>,
        scenes: impl Fn(usize) -> Scene + Send + Sync + 'static,
    ) -> Self {
        let (notes, assumptions, uniqueness, standing, review, fields, counts) = Default::default();
        let (summary, hints, scenes) = (summary.into(), steps.len(), Arc::new(scenes));
        Self {
            summary,
            notes,
            assumptions,
            uniqueness,
            standing,
            review,
            steps,
            hints,
            fields,
            counts,
            game_keys: None,
            scenes,
        }
    }

    /// With other steps and scenes. Only the first `hints` steps are forced, and those after them give the rest away.
    pub fn explained(
        self,
        steps: Vec<Step>,
        hints: usize,
        scenes: impl Fn(usize) -> Scene + Send + Sync + 'static,
    ) -> Self {
        Self { steps, hints, scenes: Arc::new(scenes), ..self }
    }

    pub fn with_uniqueness(self, uniqueness: Uniqueness) -> Self {
        Self { uniqueness: Some(uniqueness), ..self }.with("unique", uniqueness.is_unique())
    }

    /// Says how many solutions there are, in words that spoil nothing.
    pub fn standing(self, words: String) -> Self {
        Self { standing: Some(words), ..self }
    }

    pub fn assuming(mut self, sentences: impl IntoIterator<Item = String>) -> Self {
        self.assumptions.extend(sentences);
        let all = self.assumptions.clone();
        if all.is_empty() { self } else { self.with("assumptions", all) }
    }

    pub fn reviewing(self, review: Review) -> Self {
        let json = review.to_json(true);
        Self { review: Some(review), ..self }.with("entered", json)
    }

    /// `None` where any solution is as good as another, as for moves and tilings.
    pub fn uniqueness(&self) -> Option<Uniqueness> {
        self.uniqueness
    }

    /// Whether a front end must not show this as a plain success.
    pub fn is_unsure(&self) -> bool {
        self.uniqueness.is_some_and(|uniqueness| uniqueness != Uniqueness::Unique) || !self.assumptions.is_empty()
    }

    /// The headline for a player who wants only hints, where the summary would give the answer away.
    pub fn standing_in_words(&self) -> Option<&str> {
        self.standing.as_deref()
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn hints(&self) -> usize {
        self.hints
    }

    pub fn summarised(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    /// Adds a field to the JSON object.
    pub fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }

    /// Adds a whole number of any size to the JSON object.
    pub fn with_count(mut self, name: &'static str, count: impl fmt::Display) -> Self {
        self.counts.push((name, count.to_string()));
        self
    }

    /// Adds a sentence that is shown below the steps.
    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says how the moves are typed in a game that has keys of its own.
    pub fn typed_with(self, keys: GameKeys) -> Self {
        Self { game_keys: Some(keys), ..self }
    }

    pub fn game_keys(&self) -> Option<&GameKeys> {
        self.game_keys.as_ref()
    }

    pub fn field(&self, name: &str) -> Option<&Json> {
        self.fields.get(name)
    }

    pub fn count(&self, name: &str) -> Option<&str> {
        self.counts.iter().find(|(known, _)| *known == name).map(|(_, digits)| digits.as_str())
    }

    pub fn scene(&self, steps_made: usize) -> Scene {
        (self.scenes)(steps_made.min(self.steps.len()))
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_json())
    }
}

struct AsJson<'a>(&'a Answer);

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", "solved")?;
        for (name, digits) in &self.0.counts {
            object.serialize_entry(name, &RawValue::from_string(digits.clone()).map_err(S::Error::custom)?)?;
        }
        for (name, value) in &self.0.fields {
            object.serialize_entry(name, value)?;
        }
        object.end()
    }
}
