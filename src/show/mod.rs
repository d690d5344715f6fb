//! Answers and failures as text for people.

mod answer;
mod failure;

use serde_json::Value as Json;
use unstuck_core::{Answer, Step};

pub use answer::{Detail, answer, headline, step};
pub use failure::{FIRST_MENDS, failure};

use crate::output::{DIM, inline, styled};

/// Equal steps that follow each other.
pub struct Run<'a> {
    pub step: &'a Step,
    pub times: usize,
    /// How many steps are made when the run ends.
    pub made: usize,
}

impl Run<'_> {
    pub fn caption(&self) -> String {
        let caption = inline(self.step.caption());
        if self.times > 1 { format!("{caption} ×{}", self.times) } else { caption }
    }
}

pub fn runs(answer: &Answer) -> Vec<Run<'_>> {
    let mut made = 0;
    let run = |steps| {
        let steps: &[Step] = steps;
        made += steps.len();
        Run { step: &steps[0], times: steps.len(), made }
    };
    answer.steps().chunk_by(|a, b| a.caption() == b.caption()).map(run).collect()
}

/// Whether the steps are the answer. For other kinds it is the last scene.
pub fn is_by_moves(answer: &Answer) -> bool {
    answer.field("moves").is_some()
}

/// Each clue, and below it how it was read.
fn readings(field: Option<&Json>) -> Option<String> {
    let entry = |entry: &Json| {
        let reading = entry["problem"].as_str().map(|_| "not understood").or(entry["reading"].as_str())?;
        Some(format!("  {}\n    {}", inline(entry["clue"].as_str()?), styled(DIM, &format!("→ {}", inline(reading)))))
    };
    let entries: Vec<String> = field?.as_array()?.iter().filter_map(entry).collect();
    (!entries.is_empty()).then(|| format!("How it was read:\n{}", entries.join("\n")))
}
