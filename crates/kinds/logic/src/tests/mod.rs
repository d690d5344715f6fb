mod doubts;
mod grammar;
mod pasted;
mod solving;

use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::Value as Json;
use unstuck_base::budget::Budget;
use unstuck_base::kind::{Explain, Options};

use super::Logic;
use super::fact::Arrangement;
use super::grid::Grid;
use crate::testing::Puzzle;

/// `categories` has a `;` between lines.
fn file(categories: &str, clues: &str) -> String {
    format!("kind = 'logic'\nclues = '''\n{clues}\n'''\n[categories]\n{}", categories.replace("; ", "\n"))
}

fn logic(puzzle: &Puzzle) -> &Logic {
    puzzle.downcast().unwrap()
}

fn outcome(text: &str) -> Json {
    let options = Options { count: false, explain: Explain::Nothing };
    let solved = Puzzle::parse(text).and_then(|puzzle| puzzle.solve_with(options, &Budget::default()));
    serde_json::from_str(&solved.map_or_else(|error| error.to_json(), |answer| answer.to_json())).unwrap()
}

/// The places stay in their order.
fn shuffled(grid: &Grid, random: &mut Random) -> Arrangement {
    let rows = |category: usize| {
        let mut rows: Vec<usize> = grid.ranks(category).collect();
        if category != grid.places {
            rows.shuffle(random);
        }
        rows
    };
    Arrangement { rows: (0..grid.categories.len()).map(rows).collect() }
}
