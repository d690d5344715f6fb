//! English against the same clue in the formal notation.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::super::clues::Meaning;
use super::super::fact::Fact;
use super::*;

/// Each wording with its grid and its meaning.
pub fn wordings() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let file = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/wordings.txt")).unwrap().leak();
    file.split("\n\n").skip(1).flat_map(|set| {
        let (grid, lines) = set.split_once('\n').unwrap();
        lines.lines().map(move |line| line.split_once(" => ").map(|(clue, meaning)| (grid, clue, meaning)).unwrap())
    })
}

fn misreading(grid: &str, clue: &str, meaning: &str) -> Option<String> {
    let (budget, is_asked) = (Budget::default(), meaning.starts_with("asks "));
    let formula = if meaning == "declined" { "" } else { meaning.trim_start_matches("asks ") };
    let puzzle = Puzzle::parse(&file(grid, &format!("{clue}\n\n{formula}"))).unwrap();
    let (grid, clues) = (&logic(&puzzle).grid, logic(&puzzle).read_sentences(&budget).unwrap());
    let reading = match &clues[0].meaning {
        Meaning::English(reading) => reading,
        Meaning::Unread(problem, _) => return (meaning != "declined").then(|| format!("{clue} UNREAD: {problem}")),
        _ => return Some(format!("{clue} was SKIPPED")),
    };
    let said = format!("{} {}", reading.question.as_deref().unwrap_or(""), reading.wordings(grid).join(" | "));
    if meaning == "declined" {
        return (!clues[0].is_open()).then(|| format!("{clue} MISREAD as {said}"));
    }
    let Meaning::Formal(formal) = &clues.last().unwrap().meaning else { panic!("{meaning} is not formal") };
    let is_right = |fact: &Fact| {
        let mut random = Random::seed_from_u64(1);
        let mut arrangements = std::iter::repeat_with(|| shuffled(grid, &mut random)).take(200);
        arrangements.all(|it| fact.holds(&it) == formal.holds(grid, &it, &budget).unwrap())
    };
    match (reading.candidates.iter().any(is_right), clues[0].is_open()) {
        (false, false) => Some(format!("{clue} MISREAD as {said}")),
        (false, true) => Some(format!("{clue} LACKS its meaning in {said}")),
        (true, is_open) => {
            (is_open != is_asked).then(|| format!("{clue} {} {said}", if is_open { "ASKS" } else { "is SURE of" }))
        }
    }
}

#[test]
fn every_wording_means_what_its_formula_does_or_is_asked_about_or_declined() {
    let faults: Vec<String> = wordings().filter_map(|(grid, clue, meaning)| misreading(grid, clue, meaning)).collect();
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), wordings().count(), faults.join("\n"));
}

#[test]
fn every_candidate_can_be_chosen_in_the_file() {
    for (grid, clue, _) in wordings().filter(|(.., meaning)| meaning.starts_with("asks ")) {
        let asked = &outcome(&file(grid, clue))["readings"][0];
        let candidates = asked["candidates"].as_array().unwrap();
        assert!((2..=4).contains(&candidates.len()) && asked["reading"].is_null(), "{asked}");
        for candidate in candidates {
            let chosen = outcome(&format!("{}\n[readings]\n{} = {candidate}", file(grid, clue), asked["clue"]));
            assert_eq!(
                (&chosen["readings"][0]["reading"], &chosen["readings"][0]["chosen"]),
                (candidate, &true.into())
            );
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
