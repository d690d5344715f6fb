//! Prints the entries of `src/weights.rs`, fitted anew by self-play. It takes about two minutes.

use unstuck_base::error::Error;
use unstuck_bilge::tuning::Tuner;
use unstuck_bilge::{Game, Scoring, Setup};

const ROUNDS: usize = 3;
const PLANS: usize = 12_000;

fn main() -> Result<(), Error> {
    for (name, scoring) in Scoring::NAMED {
        for colours in 5..=7 {
            let mut tuner = Tuner::new(&Game::new(Setup { colours, scoring, ..Setup::default() }, 0)?, 0);
            let rates: Vec<f64> = (0..ROUNDS).map(|_| tuner.round(PLANS)).collect();
            println!("// {name}, {colours} colours: {rates:.2?} points a move\n{:.3?},", tuner.weights);
        }
    }
    Ok(())
}
