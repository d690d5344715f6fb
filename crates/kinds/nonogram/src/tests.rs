use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;
use unstuck_base::error::Status;
use unstuck_base::kind::{Explain, Kind, Options};
use unstuck_base::scene::Tone;

use crate::line::Solver;
use crate::testing::{printed, solve};
use crate::{Nonogram, runs_of};

fn every_picture(cells: usize, colours: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..colours.pow(cells as u32))
        .map(move |it| (0..cells).map(|cell| it / colours.pow(cell as u32) % colours).collect())
}

#[test]
fn a_line_says_what_trying_every_colouring_says() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..300 {
        let (colours, length) = if round % 2 == 0 { (2, 9) } else { (3, 6) };
        let clue = runs_of(&Vec::from_iter((0..length).map(|_| random.random_range(0..colours))));
        let mut bits = || random.random_range(0..1_u128 << length);
        let allowed: Vec<u128> = (0..colours).map(|_| bits() | bits() | bits()).collect();
        let mut possible = vec![0; colours];
        for line in every_picture(length, colours).filter(|line| runs_of(line) == clue) {
            if line.iter().enumerate().all(|(cell, &colour)| allowed[colour] >> cell & 1 == 1) {
                line.iter().enumerate().for_each(|(cell, &colour)| possible[colour] |= 1 << cell);
            }
        }
        let mut solver = Solver::default();
        let found = if solver.solve(&clue, length, &allowed) { solver.possible } else { vec![0; colours] };
        assert_eq!(found, possible, "{clue:?} in {allowed:?}");
    }
}

#[test]
fn the_longest_line_is_solved_to_both_ends() {
    let (mut solver, all) = (Solver::default(), (1 << 125) - 1);
    assert!(solver.solve(&runs_of(&[1]), 125, &[all, 1 | 1 << 124]));
    assert_eq!(solver.possible, [all, 1 | 1 << 124]);
}

#[test]
fn pictures_are_counted_as_by_trying_all_with_reasons_and_without() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let (mut impossible, mut several) = (0, 0);
    for round in 0..80 {
        let (colours, rows, columns) = if round % 2 == 0 { (2, 3, 4) } else { (3, 2, 4) };
        let tones = [('.', Tone::Plain), ('a', Tone::Red), ('b', Tone::Blue)];
        let mut puzzle =
            Nonogram { rows, columns, clues: Vec::new(), colours: tones[..colours].to_vec(), entered: Vec::new() };
        let drawn: Vec<usize> =
            (0..rows * columns).map(|_| random.random_range(0..=colours).saturating_sub(1)).collect();
        puzzle.clues =
            (0..rows + columns).map(|line| runs_of(&Vec::from_iter(puzzle.cells(line).map(|it| drawn[it])))).collect();
        if round % 3 == 0 {
            puzzle.clues.swap(rows, rows + 2);
        }
        let count = every_picture(rows * columns, colours).filter(|picture| puzzle.is_solved_by(picture)).count();
        (impossible, several) = (impossible + usize::from(count == 0), several + usize::from(count > 1));
        for explain in [Explain::Nothing, Explain::All] {
            match puzzle.solve(Options { count: true, explain }, &Budget::default()) {
                Ok(answer) => assert_eq!(answer.count(), Some(&*count.to_string()), "{:?}", puzzle.clues),
                Err(error) => assert_eq!((error.status(), count), (Status::Unsolvable, 0), "{error}"),
            }
        }
    }
    assert!(impossible > 1 && several > 1, "{impossible} and {several}");
}

fn file(rows: &str, columns: &str) -> String {
    format!("kind = 'nonogram'\nrows = {rows}\ncolumns = {columns}\n")
}

#[test]
fn a_step_is_one_line_and_goes_on_from_the_players_cells() {
    let cross = file("['1', '3', '1']", "['1', '3', '1']");
    let first = |text: &str| {
        solve(text).map(|it| (it.steps()[0].caption().to_owned(), it.steps()[0].reasons().to_vec())).unwrap()
    };
    assert_eq!(first(&cross), ("Fill r2c1 to r2c3".into(), vec!["the runs of row 2 (3) must fit".into()]));
    assert_eq!(first(&format!("{cross}entered = '''\n...\n###\n...'''")).0, "Cross out r1c1 and r3c1");
    assert_eq!(
        solve(&format!("{cross}entered = '''\n#..\n###\n...'''")).unwrap().review().unwrap().wrong,
        ["r1c1 filled"]
    );
}

#[test]
fn colours_need_no_gap() {
    let answer = solve(&file("['1a 1B']", "['1a', '1b']")).unwrap();
    assert_eq!(printed(&answer)["grid"].to_string(), r#"[["a","b"]]"#);
}

#[test]
fn a_contradiction_names_its_clues() {
    let reason = |rows, columns| solve(&file(rows, columns)).unwrap_err().reason().to_owned();
    assert!(reason("['2', '1']", "['1', '1']").starts_with("The rows add up to 3 and the columns to 2"));
    assert_eq!(reason("['1 1', '0']", "['1', '1']"), "Row 1 (1 1) takes 3 cells, but has only 2.");
    assert!(reason("['2', '0']", "['2', '0']").starts_with("No picture fits 2 lines together"));
    assert!(reason("['1 x']", "['1']").starts_with("`x` is not a run. It is in row 1."));
}
