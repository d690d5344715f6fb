use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;

use super::{Constraint, Problem, Relation, Search};

fn holds(constraint: &Constraint, values: &[i64]) -> bool {
    let Constraint::Linear { terms, constant, relation } = constraint else { return true };
    let total = constant + terms.iter().map(|&(weight, variable)| weight * values[variable]).sum::<i64>();
    match relation {
        Relation::Zero => total == 0,
        Relation::NotZero => total != 0,
        Relation::AtMostZero => total <= 0,
    }
}

#[test]
fn it_finds_what_trying_every_value_finds() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solvable = 0;
    for round in 0..200 {
        let (low, wide) = (random.random_range(-5..3), if round % 4 == 0 { 300 } else { 9 });
        let ranges = vec![(low, low + wide), (low, low + 6), (-2, 4), (-5000, 5000)];
        let mut constraints = vec![Constraint::Product { one: 0, other: round % 2, result: 3 }];
        for relation in [Relation::Zero, Relation::NotZero, Relation::AtMostZero, Relation::NotZero] {
            let terms =
                (0..4).map(|variable| (random.random_range(-2..=2), variable)).filter(|term| term.0 != 0).collect();
            constraints.push(Constraint::Linear { terms, constant: random.random_range(-12..=12), relation });
        }
        let mut plain = Vec::new();
        for (a, b, c) in
            (low..=low + wide).flat_map(|a| (low..=low + 6).flat_map(move |b| (-2..=4).map(move |c| (a, b, c))))
        {
            let values = [a, b, c, a * [a, b][round % 2]];
            plain.extend((values[3] <= 5000 && constraints.iter().all(|it| holds(it, &values))).then(|| vec![a, b, c]));
        }
        let problem = Problem { ranges, unknowns: 3, constraints };
        let mut found = Search::new(&problem, u64::MAX, &Budget::default()).solutions(usize::MAX, None).unwrap();
        found.sort();
        assert_eq!(found, plain, "{problem:?}");
        solvable += usize::from(!plain.is_empty());
    }
    assert!(solvable > 50, "{solvable}");
}
