//! For each plate, the moves that shift it alone by one hole.

use std::sync::Arc;

use unstuck_base::answer::Answer;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result, Status};
use unstuck_base::moves::{MoveRules, replay};

use super::{Lock, Move, solve};

pub struct Recipe {
    /// The name of the move that the recipe stands for, had the plate no links.
    pub shift: String,
    pub answer: Result<Answer>,
}

impl Lock {
    /// Two recipes a plate, left and right, each in an order that the ends allow from the start.
    pub fn recipes(&self, budget: &Budget) -> impl Iterator<Item = Recipe> {
        self.moves(&self.start)
            .into_iter()
            .map(|step| Recipe { shift: step.to_string(), answer: self.recipe(step, budget) })
    }

    fn recipe(&self, Move { plate, way }: Move, budget: &Budget) -> Result<Answer> {
        let mut goal = self.start.clone();
        goal[plate] = goal[plate].wrapping_add_signed(way);
        if !(1..=self.holes).contains(&goal[plate]) {
            return Err(Error::unsolvable("Its pin is at the end."));
        }
        let lock = Arc::new(Self { goal, ..self.clone() });
        let route = solve::best(&lock, budget, &mut drop).map_err(|error| match error.status() {
            Status::Unsolvable => Error::unsolvable("No moves shift it alone from here."),
            _ => error,
        })?;
        replay(&lock, &self.start, &route, budget)
    }
}
