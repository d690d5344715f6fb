//! Our own strategy: find plans among the known pieces, and then race the best of them against random refills.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_base::picture::Cell;

use super::Effort;
use super::pace::Pace;
use super::plans::Found;
use super::race::{Size, race};
use super::search::{Search, Start};
use super::standings::standings;
use super::strategy::Ranked;

/// The part of the effort that goes into finding plans.
const FINDING: f64 = 0.15;
/// Past this many boards, better plans hardly ever turn up.
const MOST_BOARDS: usize = 8192;
/// About as many as a fast core expands in a second. It only sizes tables.
const BOARDS_A_SECOND: f64 = 100_000.0;

/// Rates each of `swaps`, which are all that the board allows.
pub fn rate(start: Start<'_>, swaps: &[Cell], effort: Effort, budget: &Budget) -> Result<Vec<Ranked>> {
    let mut pace = Pace::new(effort, budget);
    let room = budget.memory_left() / 2 / Search::<Found>::bytes(1);
    let most = boards_to_find(effort).min(MOST_BOARDS).min(room).max(1);
    let _tables = budget.reserve(Search::<Found>::bytes(most))?;
    let mut search = Search::new(start, most, Found::new());
    // The first board is expanded whatever the budget says, so that there is an answer.
    let mut count = 1;
    while let expanded @ 1.. = search.expand(count, budget.threads()) {
        pace.add(expanded);
        count = (pace.work() / 8).clamp(1, 64).min(most - pace.work());
        if !pace.is_before(FINDING) {
            break;
        }
    }
    let spent = pace.spent().clamp(1e-6, 1.0);
    let runners = race(&start, search.record.best(), size(pace.work() as f64 / spent), spent, &mut pace);
    Ok(standings(&start, swaps, &runners, &search.record))
}

fn boards_to_find(effort: Effort) -> usize {
    let expected = match effort {
        Effort::Time(time) => time.as_secs_f64() * BOARDS_A_SECOND,
        Effort::Work(work) => work.into(),
    };
    (expected * FINDING) as usize
}

/// The boards that are searched to tell whether a swap makes progress. No clock or limit has a say in it.
pub fn boards_to_measure(effort: Effort) -> usize {
    (boards_to_find(effort) / 4).clamp(1, 256)
}

/// A longer thought races more plans, and looks further after each.
fn size(boards: f64) -> Size {
    let root = boards.sqrt() as usize;
    let batch = (boards as usize / 100).min(1024);
    Size { runners: root.clamp(2, Found::KEPT), depth: (root / 20).clamp(1, 32), batch }
}
