//! The grid genres beside CP-SAT models of them, as far as a second solution. Our times include reading the file.

use std::collections::BTreeMap;
use std::time::Duration;

use unstuck_core::{Budget, Options, Puzzle};
use xshell::cmd;

use crate::measure::{best_of, geometric_mean};
use crate::report::{Report, bytes, time};
use crate::{cases, peers};

/// The peer is stopped after this long, and counted as if it had finished then.
const PEER_SECONDS: u32 = 20;

#[derive(Default)]
struct Times {
    ours: Vec<Duration>,
    theirs: Vec<Duration>,
}

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    let Some(cases) = cases::solvable(&["next/grids", "next/grids-slow"]) else { return Ok(()) };
    let (shell, script, seconds) =
        (peers::with_pip("ortools==9.15.6755")?, peers::script("grids.py"), PEER_SECONDS.to_string());
    let files = serde_json::to_string(&Vec::from_iter(cases.iter().map(|case| &case.1)))?;
    let theirs: Vec<(f64, Option<bool>)> =
        serde_json::from_str(&cmd!(shell, "python3 {script} {seconds}").stdin(files).read()?)?;

    let (mut genres, mut all) = (BTreeMap::<&str, Times>::new(), Times::default());
    let (mut slowest_hint, mut most_memory, mut behind) = (0.0_f64, 0, 0);
    for ((name, file), (seconds, is_unique)) in cases.iter().zip(theirs) {
        let options = Options::default().with_deductions(false);
        let (answer, cost) = best_of(3, || Puzzle::parse(file)?.solve_with(options, &Budget::default()));
        let ours = answer?.is_unique();
        anyhow::ensure!(
            ours.zip(is_unique).is_none_or(|(ours, theirs)| ours == theirs),
            "The solvers disagree on {name}."
        );
        let (hint, hint_cost) = best_of(3, || Puzzle::parse(file)?.hint(&Budget::default()));
        hint?;
        slowest_hint = slowest_hint.max(hint_cost.time.div_duration_f64(cost.time));
        most_memory = most_memory.max(cost.memory.max(hint_cost.memory));
        behind += usize::from(cost.time.as_secs_f64() > seconds);
        let genre = name.split(':').next().unwrap_or_default();
        for times in
            [Some(genres.entry(genre).or_default()), (genre != "sudoku").then_some(&mut all)].into_iter().flatten()
        {
            times.ours.push(cost.time);
            times.theirs.push(Duration::from_secs_f64(seconds));
        }
    }
    for (genre, times) in genres.into_iter().chain([("All genres but Sudoku", all)]) {
        let job = format!("{genre}: geometric mean of {}", times.ours.len());
        report.race(&job, geometric_mean(&times.ours), "OR-Tools CP-SAT", geometric_mean(&times.theirs));
    }
    report.figure("Grids on which CP-SAT is the faster", format!("{behind} of {}", cases.len()));
    report.figure("Grids: a first hint over the answer, at most", format!("{slowest_hint:.1}×"));
    report.figure("Grids: the most memory", bytes(most_memory));
    let sudoku = unstuck_core::catalogue::built_in("sudoku")?.example();
    report.figure(
        "Sudoku: the whole reasoning",
        time(best_of(5, || Puzzle::parse(&sudoku)?.solve(&Budget::default())).1.time),
    );
    Ok(())
}
