//! Small random models, against trying every assignment.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;
use unstuck_base::error::Status;

use super::*;

const FLAGS: usize = 7;

/// Each clue says that exactly `count` of some flags are set.
struct Sample {
    model: Model,
    flags: Vec<Lit>,
    clues: Vec<(u32, u32)>,
}

impl Sample {
    fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut model = Model::new(&Budget::default()).unwrap();
        let flags: Vec<Lit> = (0..FLAGS).map(|_| model.flag()).collect();
        let hidden: u32 = random.random_range(0..1 << FLAGS);
        let mut clues = Vec::new();
        for _ in 0..random.random_range(1..8) {
            let mask: u32 = random.random_range(1..1 << FLAGS);
            let count = (mask & hidden).count_ones() + u32::from(random.random_ratio(1, 8));
            let some: Vec<Lit> = (0..FLAGS).filter(|flag| mask >> flag & 1 == 1).map(|flag| flags[flag]).collect();
            let holds = model.exactly(count as usize, &some);
            model.clue(|model| model.require([holds]));
            clues.push((mask, count));
        }
        Self { model, flags, clues }
    }

    fn solutions(&self, clues: &[usize], known: &[(usize, bool)]) -> Vec<u32> {
        let obeys = |set: u32| clues.iter().all(|&clue| (set & self.clues[clue].0).count_ones() == self.clues[clue].1);
        (0..1 << FLAGS).filter(|&set| obeys(set) && known.iter().all(|&fact| has(set, fact))).collect()
    }

    fn forced(&self, clues: &[usize], known: &[(usize, bool)]) -> Vec<(usize, bool)> {
        let solutions = self.solutions(clues, known);
        let facts = (0..FLAGS).flat_map(|flag| [(flag, false), (flag, true)]);
        facts.filter(|fact| !known.contains(fact) && solutions.iter().all(|&set| has(set, *fact))).collect()
    }
}

fn has(set: u32, (flag, truth): (usize, bool)) -> bool {
    (set >> flag & 1 == 1) == truth
}

#[test]
fn outcomes_counts_and_conflicts_match_trying_everything() {
    for sample in (0..300).map(Sample::new) {
        let expected = sample.solutions(&Vec::from_iter(0..sample.clues.len()), &[]).len();
        assert_eq!(sample.model.count().unwrap().to_string(), expected.to_string());
        assert_eq!(sample.model.count_by_parts(u64::MAX).unwrap(), Some(expected.into()));
        match sample.model.solve().unwrap() {
            Outcome::Unique(_) => assert_eq!(expected, 1),
            Outcome::Several(_) => assert!(expected > 1),
            Outcome::Unproven(_) => panic!("there is no limit"),
            Outcome::Impossible => {
                let conflict = sample.model.conflict().unwrap();
                assert!(sample.solutions(&conflict, &[]).is_empty());
                for spared in &conflict {
                    let others: Vec<usize> = conflict.iter().copied().filter(|clue| clue != spared).collect();
                    assert!(!sample.solutions(&others, &[]).is_empty());
                }
            }
        }
    }
}

#[test]
fn each_deduction_uses_the_fewest_clues_and_together_they_give_all_that_is_certain() {
    for sample in (0..300).map(Sample::new) {
        let (Outcome::Unique(solution) | Outcome::Several(solution)) = sample.model.solve().unwrap() else { continue };
        let every: Vec<usize> = (0..sample.clues.len()).collect();
        let mut known = Vec::new();
        for mut step in sample.model.explain(&solution, &sample.flags, usize::MAX).unwrap() {
            step.facts.sort_unstable();
            assert_eq!(step.facts, sample.forced(&step.clues, &known));
            for fewer in (0..1u32 << every.len()).filter(|set| (set.count_ones() as usize) < step.clues.len()) {
                let clues: Vec<usize> = every.iter().copied().filter(|clue| fewer >> clue & 1 == 1).collect();
                assert_eq!(sample.forced(&clues, &known), []);
            }
            known.extend(step.facts);
        }
        known.sort_unstable();
        assert_eq!(known, sample.forced(&every, &[]));
    }
}

#[test]
fn limits_stop_the_writing_of_a_model() {
    let mut model = Model::new(&Budget::default().with_memory_limit(1 << 20)).unwrap();
    model.choice(100_000);
    assert_eq!(model.solve().unwrap_err().status(), Status::Stopped);
}

#[test]
fn counts_outgrow_machine_numbers() {
    let mut model = Model::new(&Budget::default()).unwrap();
    for _ in 0..6 {
        let rows: Vec<Choice> = (0..8).map(|_| model.choice(8)).collect();
        (0..8).for_each(|place| model.exactly_one(&Vec::from_iter(rows.iter().map(|row| row.is(place)))));
    }
    assert_eq!(model.count().unwrap(), num_bigint::BigUint::from(40_320u32).pow(6));
}
