//! English against the same clue in the formal notation.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::super::clues::Meaning;
use super::*;

/// Each wording with its grid and its meaning.
pub fn wordings() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("wordings.txt").split("\n\n").skip(1).flat_map(|set| {
        let (grid, lines) = set.split_once('\n').unwrap();
        lines.lines().map(move |line| line.split_once(" => ").map(|(clue, meaning)| (grid, clue, meaning)).unwrap())
    })
}

fn misreading(grid: &str, clue: &str, meaning: &str) -> Option<String> {
    let (budget, mut random) = (Budget::default(), Random::seed_from_u64(1));
    let clues = if meaning == "declined" { clue.to_owned() } else { format!("{clue}\n\n{meaning}") };
    let puzzle = Puzzle::parse(&file(grid, &clues)).unwrap();
    let grid = &logic(&puzzle).grid;
    let clues = match logic(&puzzle).read_clues(&budget) {
        Err(error) => return (meaning != "declined").then(|| error.reason().to_owned()),
        Ok(clues) => clues,
    };
    let Some(fact) = clues[0].fact() else { return Some(format!("{clue} was skipped")) };
    let is_right = clues.get(1).is_some_and(|formal| {
        let Meaning::Formal(formal) = &formal.meaning else { panic!("{meaning} is not formal") };
        let mut arrangements = std::iter::repeat_with(|| shuffled(grid, &mut random)).take(400);
        arrangements.all(|it| fact.holds(&it) == formal.holds(grid, &it, &budget).unwrap())
    });
    (!is_right).then(|| format!("{clue} MISREAD as {}", fact.wording(grid)))
}

#[test]
fn every_wording_means_what_its_formula_does_or_is_declined() {
    let faults: Vec<String> = wordings().filter_map(|(grid, clue, meaning)| misreading(grid, clue, meaning)).collect();
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), wordings().count(), faults.join("\n"));
}

#[test]
fn the_wordings_that_a_problem_offers_are_read() {
    for (grid, clue, _) in wordings().filter(|(.., meaning)| *meaning == "declined") {
        let problem = outcome(&file(grid, clue))["readings"][0]["problem"].as_str().unwrap().to_owned();
        let Some((_, offers)) = problem.split_once(" that work") else { continue };
        for offer in offers.split('`').skip(1).step_by(2) {
            assert_eq!(outcome(&file(grid, offer))["status"], "solved", "{offer}");
        }
    }
}

#[test]
fn jumbled_words_never_panic() {
    let mut random = Random::seed_from_u64(2);
    let all: Vec<_> = wordings().collect();
    for _ in 0..1500 {
        let (grid, clue, _) = *all.choose(&mut random).unwrap();
        let mut words: Vec<&str> = clue.split(' ').chain(all.choose(&mut random).unwrap().1.split(' ')).collect();
        let count = *[1, 2, 3, 5].choose(&mut random).unwrap();
        _ = words.partial_shuffle(&mut random, count);
        let outcome = outcome(&file(grid, &words[count.min(words.len()) - 1..].join(" ")));
        assert_ne!(outcome["status"], "stopped", "{words:?}: {outcome}");
    }
}
