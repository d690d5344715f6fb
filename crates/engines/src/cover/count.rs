//! Counts covers.
//!
//! Where pieces repeat, many partial covers end in one state of the sweep, so `layers` keeps only how many reach
//! each. Where all pieces differ, hardly any do, and visiting each cover is faster.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::sweep::sweep;
use super::{Effort, Problem, each};

/// A placement of a single piece, which by symmetry has as many covers as so many others (itself included).
pub struct Anchor {
    pub placement: u32,
    pub stands_for: usize,
}

/// `anchors`, if there are any, stand for all the placements of one piece that every cover uses once.
pub fn count(problem: &Problem, anchors: &[Anchor], budget: &Budget) -> Result<BigUint> {
    let mut lacking: Vec<bool> = problem.supply.iter().map(|piece| piece.least > 0).collect();
    problem.placements().for_each(|placement| lacking[problem.piece(placement)] = false);
    if lacking.contains(&true) {
        return Ok(BigUint::ZERO);
    }
    let Some(sweep) = sweep(problem, &mut Effort::unlimited(budget))? else {
        let mut covers = 0u64;
        each(problem, &[], budget, &mut |_| {
            covers += 1;
            ControlFlow::Continue(())
        })?;
        return Ok(covers.into());
    };
    if problem.has_few_covers() { sweep.count_one_by_one(anchors, budget) } else { sweep.count_by_layers(budget) }
}
