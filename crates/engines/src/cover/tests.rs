use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::corner::Corner;
use super::sweep::sweep;
use super::*;

/// Random sets of cells, `spread` apart so that the sweep needs each of its widths.
fn random_problem(seed: u64, spread: u32) -> Problem {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let cells = random.random_range(1..9);
    let supply = (0..random.random_range(1..4)).map(|_| {
        let (size, least) = (random.random_range(0..3), random.random_range(0..2));
        let limited = Supply { size, least, most: least + random.random_range(0..3) };
        if random.random_ratio(1, 3) { Supply { size, least: 0, most: Supply::UNLIMITED } } else { limited }
    });
    let open = (0..cells * spread).map(|cell| cell % spread == 0).collect();
    let mut problem = Problem::new(open, None, supply.collect(), &Budget::default()).unwrap();
    for _ in 0..24 {
        let piece = random.random_range(0..problem.supply.len());
        let (size, copies) = match problem.supply[piece].size {
            0 => (random.random_range(1..4), random.random_range(1..3)),
            size => (size, 1),
        };
        let covered: BTreeSet<u32> = (0..size).map(|_| spread * random.random_range(0..cells)).collect();
        if covered.len() == size {
            problem.add(piece, copies, &Vec::from_iter(covered)).unwrap();
        }
    }
    problem
}

fn plain_covers(problem: &Problem, chosen: &[u32]) -> Vec<Vec<u32>> {
    let is_free = |cell: &u32| chosen.iter().all(|&placement| !problem.cells(placement).contains(cell));
    let Some(cell) = problem.open_cells().find(is_free) else {
        let used = |piece| chosen.iter().filter(|&&p| problem.piece(p) == piece).map(|&p| problem.copies(p)).sum();
        let holds = problem
            .supply
            .iter()
            .enumerate()
            .all(|(piece, supply)| (supply.least..=supply.most).contains(&used(piece)));
        return if holds { vec![chosen.to_vec()] } else { Vec::new() };
    };
    let fitting = problem.placements().filter(|&p| problem.cells(p)[0] == cell && problem.cells(p).iter().all(is_free));
    fitting.flat_map(|placement| plain_covers(problem, &[chosen, &[placement]].concat())).collect()
}

fn sorted(mut covers: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    covers.iter_mut().for_each(|cover| cover.sort_unstable());
    covers.sort();
    covers
}

fn listed(search: impl FnOnce(&mut dyn FnMut(&[u32]) -> ControlFlow<()>) -> Result<bool>) -> Vec<Vec<u32>> {
    let mut covers = Vec::new();
    let finished = search(&mut |cover| {
        covers.push(cover.to_vec());
        ControlFlow::Continue(())
    });
    assert!(finished.unwrap());
    sorted(covers)
}

#[test]
fn every_search_agrees_with_plain_backtracking() {
    let budget = Budget::default();
    let effort = &mut Effort::unlimited(&budget);
    let mut solvable = 0;
    for seed in 0..600 {
        let problem = random_problem(seed, [1, 13, 50, 200][seed as usize % 4]);
        let covers = sorted(plain_covers(&problem, &[]));
        solvable += usize::from(!covers.is_empty());

        let mut corner = Corner::whole(&problem, effort).unwrap();
        assert_eq!(listed(|found| corner.each(effort, &mut |_, _| 0.0, found)), covers, "seed {seed}");
        if let Some(mut sweep) = sweep(&problem, effort).unwrap() {
            assert_eq!(listed(|found| sweep.each(effort, found)), covers, "seed {seed}");
            assert_eq!(sweep.count_by_layers(&budget).unwrap(), covers.len().into(), "seed {seed}");
            let threads = budget.clone().with_threads(1 + seed as usize % 3);
            assert_eq!(sweep.count_one_by_one(&[], &threads).unwrap(), covers.len().into(), "seed {seed}");
        }
        assert_eq!(count(&problem, &[], &budget).unwrap(), covers.len().into(), "seed {seed}");
        match find(&problem, effort).unwrap() {
            Verdict::Found(cover) => assert!(covers.contains(&sorted(vec![cover])[0]), "seed {seed}"),
            verdict => assert_eq!((verdict, covers.len()), (Verdict::Impossible, 0), "seed {seed}"),
        }
    }
    assert!((100..550).contains(&solvable), "{solvable}");
}
