//! Equations and other conditions: exact algebra for rational unknowns, and a search for those with a range.

mod algebra;
mod bounds;
mod conflict;
mod cryptarithm;
mod drawing;
mod entered;
mod file;
mod names;
mod scene;
mod solve;
mod system;
#[cfg(test)]
mod tests;
mod typed;
mod unknowns;
mod wording;

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use unstuck_base::answer::{Answer, ClueReading};
use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_base::field;
use unstuck_base::file::Text;
use unstuck_base::kind::{Explain, Kind, KindInfo, Options};
use unstuck_base::scene::Scene;
use unstuck_lang::syntax::Expr;

use self::unknowns::Unknown;

pub static KIND: KindInfo = KindInfo {
    name: "equations",
    about: "Equations, cryptarithms, magic squares and truth-tellers",
    fields: LazyLock::new(|| field::declared(include_str!("fields.toml"))),
    own_fields: None,
    countable: true,
    read: file::read,
    pasted: Some(file::pasted),
};

pub struct Equations {
    conditions: Vec<Condition>,
    unknowns: Arc<[Unknown]>,
    /// A cryptarithm's words, whose letters are among the unknowns.
    words: Vec<String>,
    /// The unknown of each question such as `a + 4 = ?`, with what it asks for.
    questions: Vec<(String, String)>,
    entered: Vec<entered::Entered>,
    readings: Vec<ClueReading>,
    /// What was assumed in reading.
    notes: Vec<String>,
}

struct Condition {
    /// What the expression's spans point into, which may hold other conditions too.
    text: Arc<Text>,
    expr: Expr,
    /// As it is quoted to the player.
    quote: String,
}

impl Kind for Equations {
    fn scene(&self) -> Scene {
        scene::draw(&self.unknowns, &[], &[])
    }

    fn solve(&self, options: Options, budget: &Budget) -> Result<Answer> {
        let answer = self
            .driver(options.count, options.explain != Explain::Nothing, budget)
            .and_then(|driver| driver.answer(options));
        answer.map_err(|error| error.with_readings(self.readings.clone()))
    }

    fn all(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        let listed = self.driver(true, false, budget).and_then(|driver| driver.list(each));
        listed.map_err(|error| error.with_readings(self.readings.clone()))
    }
}

#[cfg(test)]
unstuck_base::testing!(crate::KIND);
