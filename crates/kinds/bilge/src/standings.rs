//! From a race of plans to a rating of every swap: each stands as well as the best plan that it can begin.

use unstuck_base::picture::Cell;

use super::bits::Bits;
use super::mask::Spot;
use super::plans::{Found, Path};
use super::race::Runner;
use super::search::Start;
use super::strategy::Ranked;

/// A plan that did not run is at least this far behind the winner.
const UNTRIED: f32 = 0.1;

/// For each first swap, how far behind it is, and its plan.
struct Table([Option<(f32, Path)>; Spot::COUNT]);

impl Table {
    fn offer(&mut self, behind: f32, path: Path) {
        let known = &mut self.0[path.swaps()[0].index()];
        if known.is_none_or(|(least, _)| behind < least) {
            *known = Some((behind, path));
        }
    }
}

/// `runners` are best first.
pub fn standings(start: &Start<'_>, swaps: &[Cell], runners: &[Runner], found: &Found) -> Vec<Ranked> {
    let (mut table, par) = (Table([None; Spot::COUNT]), start.weights.par);
    for runner in runners {
        table.offer(runner.behind, runner.plan.path);
        reorderings(start, runner.plan.path).for_each(|path| table.offer(runner.behind, path));
    }
    // The other plans are taken to fare as the runners did on average.
    let level = runners.iter().map(|runner| runner.plan.worth + runner.behind).sum::<f32>() / runners.len() as f32;
    for plan in found.by_first_swap() {
        if table.0[plan.path.swaps()[0].index()].is_none() {
            table.offer((level - plan.worth).max(UNTRIED), plan.path);
        }
    }
    // A quiet swap that does the winner no harm only wastes a move.
    if let Some(winner) =
        runners.first().map(|runner| runner.plan.path).filter(|path| path.swaps().len() < Path::LONGEST)
    {
        let points = |swaps: &[Spot]| play(start, swaps).map(|(points, _)| points);
        for swap in swaps.iter().map(|&swap| Spot::of(swap)) {
            let delayed: Path = [swap].iter().chain(winner.swaps()).collect();
            if points(&[swap]) == Some(0) && points(delayed.swaps()) == points(winner.swaps()) {
                table.offer(par, delayed);
            }
        }
    }
    let last = table.0.iter().flatten().map(|&(behind, _)| behind).fold(0.0, f32::max);
    let rate = |&swap: &Cell| {
        let (behind, path) = table.0[Spot::of(swap).index()].unwrap_or((last + par, Path::EMPTY));
        Ranked { swap, behind: behind.into(), then: path.swaps().iter().skip(1).map(|spot| spot.cell()).collect() }
    };
    swaps.iter().map(rate).collect()
}

/// The same plan with another of its opening quiet swaps first. The search keeps only one such order.
fn reorderings(start: &Start<'_>, path: Path) -> impl Iterator<Item = Path> {
    (1..path.swaps().len()).filter_map(move |index| {
        let (before, after) = (&path.swaps()[..index], &path.swaps()[index + 1..]);
        let reordered: Path = [&path.swaps()[index]].into_iter().chain(before).chain(after).collect();
        let opening = play(start, &path.swaps()[..=index]).filter(|&(points, _)| points == 0)?;
        (play(start, &reordered.swaps()[..=index]) == Some(opening)).then_some(reordered)
    })
}

/// The points of these swaps among the known pieces, and the board that they leave, if all are allowed.
fn play(start: &Start<'_>, swaps: &[Spot]) -> Option<(u32, Bits)> {
    let mut board = start.board;
    let points = swaps.iter().map(|&swap| board.swaps().has(swap).then(|| board.swap(swap, start.rules)));
    Some((points.sum::<Option<u32>>()?, board))
}
