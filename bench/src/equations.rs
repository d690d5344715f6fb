//! A linear system beside SymPy; a cryptarithm, a wide product and a magic square beside CP-SAT. Our times include reading the text.

use std::time::Duration;

use anyhow::Context;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use unstuck_core::Options;
use unstuck_core::catalogue::built_in;
use unstuck_core::{Budget, Puzzle};
use xshell::cmd;

use crate::measure::{Cost, best_of};
use crate::peers;
use crate::report::Report;

const SHOP: &str = "a+b+c+d=711; a*b*c*d=711000000; a,b,c,d in 1..711";

fn magic_square(side: usize) -> anyhow::Result<String> {
    let example = built_in("magic-square")?.example();
    let rules = example.split("[unknowns").next().context("The example is empty.")?;
    let (last, total) = (side - 1, side * (side * side + 1) / 2);
    let rules = rules
        .replace("34", &total.to_string())
        .replace("(4)", &format!("({side})"))
        .replace("3 - i", &format!("{last} - i"));
    let rows = format!("{}\n", ".".repeat(side)).repeat(side);
    Ok(format!("{rules}[unknowns.square]\nrange = '1..{}'\ngiven = '''\n{rows}'''", side * side))
}

/// Each row ends in its right-hand side.
fn system(size: usize) -> Vec<Vec<i32>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..size).map(|_| (0..=size).map(|_| random.random_range(-99..=99)).collect()).collect()
}

fn printed(system: &[Vec<i32>]) -> String {
    let equation = |row: &Vec<i32>| {
        let terms: String =
            row[..system.len()].iter().zip(1..).map(|(weight, at)| format!("{weight:+}x{at} ")).collect();
        format!("{terms}= {}\n", row[system.len()])
    };
    system.iter().map(equation).collect()
}

fn cost(text: &str, options: Options) -> anyhow::Result<Cost> {
    let (answer, cost) = best_of(5, || Puzzle::parse(text)?.solve_with(options, &Budget::default()));
    anyhow::ensure!(answer?.is_unique().is_some(), "A limit ended the search in:\n{text}");
    Ok(cost)
}

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    let jobs = json!({ "linear": system(20), "cryptarithm": ["SEND", "MORE", "MONEY"], "shop": 711, "magic": 6 });

    let sympy = peers::with_pip("sympy==1.14.0")?.var_os("PYTHONPATH");
    let (shell, script) = (peers::with_pip("ortools==9.15.6755")?, peers::script("equations.py"));
    shell.set_var("PYTHONPATH", std::env::join_paths(sympy.into_iter().chain(shell.var_os("PYTHONPATH")))?);
    let theirs: Vec<f64> = serde_json::from_str(&cmd!(shell, "python3 {script}").stdin(jobs.to_string()).read()?)?;

    let races = [
        ("20 linear equations, exactly", &*printed(&system(20)), "SymPy"),
        ("SEND + MORE = MONEY, proven unique", "SEND + MORE = MONEY", "OR-Tools CP-SAT"),
        ("Four prices with sum and product 7.11, two solutions", SHOP, "OR-Tools CP-SAT"),
        ("An empty 6×6 magic square, two solutions", &magic_square(6)?, "OR-Tools CP-SAT"),
    ];
    for ((job, text, peer), seconds) in races.into_iter().zip(theirs) {
        report.race(
            job,
            cost(text, Options::default().with_deductions(false))?.time,
            peer,
            Duration::from_secs_f64(seconds),
        );
    }
    let [usual, large] = [5, 50].map(|size| cost(&printed(&system(size)), Options::default().with_deductions(false)));
    report.growth("equations", ("5 dense equations", usual?), ("50 dense equations", large?));
    Ok(())
}
