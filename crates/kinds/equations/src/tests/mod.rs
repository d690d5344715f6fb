mod conflicts;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use unstuck_base::error::{Error, Status};

use super::*;
use crate::testing::{Puzzle, example};

fn solve(text: &str) -> Result<Answer> {
    Puzzle::parse(text)?.solve(&Budget::default())
}

fn count(text: &str) -> usize {
    match Puzzle::parse(text).unwrap().solve_with(Options { count: true, ..Options::default() }, &Budget::default()) {
        Ok(answer) => answer.count().unwrap().parse().unwrap(),
        Err(error) if error.status() == Status::Unsolvable => 0,
        Err(error) => panic!("{text}: {error}"),
    }
}

fn refusal(text: &str, status: Status) -> Error {
    let error = solve(text).expect_err(text);
    assert_eq!(error.status(), status, "{text}: {error}");
    error
}

#[test]
fn solves_what_is_typed_as_on_paper() {
    for (text, summary) in [
        ("3(x − 2) ÷ 4 = 0.5x + 1", "x = 10"),
        ("2x + 3y = 1, x - y = 4", "x = 13/5 and y = -7/5"),
        ("Homework\n1. a + b = 3  # first\n2. a - b = 1", "a = 2 and b = 1"),
        ("x*y = 6; x = 4", "x = 4 and y = 3/2"),
        ("(x + 1)/(x - 1) = 3", "x = 2"),
        ("x = y = 2z = 6", "x = 6, y = 6 and z = 3"),
        ("x² = 49; x in 0..1000000", "x = 7"),
        ("n in 1..5; 2x = n; x > 2", "n = 5 and x = 5/2"),
        ("HP + MP = 100; HP - MP = 20", "HP = 60 and MP = 40"),
        ("SEND + MORE = MONEY", "9567 + 1085 = 10652"),
        ("send + more = money", "9567 + 1085 = 10652"),
        ("ABCD × 4 = DCBA", "2178 × 4 = 8712"),
        ("TWO * TWO = THREE", "138 * 138 = 19044"),
        ("SATURN + URANUS + NEPTUNE + PLUTO = PLANETS", "127503 + 502351 + 3947539 + 46578 = 4623971"),
        ("x in -999..9999; x % 17 = 3; x % -19 = -5; x % 35 = 7", "x = 8792"),
        ("1 + 1 = 2", "It holds"),
    ] {
        let answer = solve(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((answer.summary(), answer.is_unique()), (summary, Some(true)));
    }
}

/// In `typed.txt` each outcome is followed by ways to type it, with `⏎` for a line end.
#[test]
fn each_way_of_typing_has_its_outcome() {
    let (mut expected, mut wrong) = ("", Vec::new());
    for line in include_str!("typed.txt").lines().filter(|line| !line.is_empty()) {
        let Some(typed) = line.strip_prefix("  ") else {
            expected = line;
            continue;
        };
        match (solve(&typed.replace('⏎', "\n")), expected.strip_prefix("refused: ")) {
            (Ok(answer), None) if answer.summary() == expected => {}
            (Err(error), Some(says)) if error.status() == Status::Invalid && error.reason().contains(says) => {}
            (outcome, _) => wrong.push(format!("{typed} → {:?}", outcome.as_ref().map(Answer::summary))),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Any run of the pieces that people type is solved or refused, with a place that is in the text.
#[test]
fn no_jumble_of_tokens_panics() {
    let pieces =
        "x y 2 10 000 x3 ? ___ 🍎 ❤️ ½ ² % | ( ) [ ] , . : ; = = + - * / .. in if then and of solve for find eq ① ⏎ $";
    let (pieces, mut random) = (Vec::from_iter(pieces.split(' ')), Xoshiro256PlusPlus::seed_from_u64(7));
    for _ in 0..20_000 {
        let mut text = String::new();
        for _ in 0..random.random_range(1..9) {
            text += pieces[random.random_range(0..pieces.len())];
            text += if random.random() { " " } else { "" };
        }
        let file = format!("kind = 'equations'\nequations = '''{text}'''");
        for text in [text, file].map(|text| text.replace('⏎', "\n")) {
            let place = solve(&text).err().and_then(|error| error.place());
            assert!(place.is_none_or(|place| place.line <= text.split('\n').count()), "{text}");
        }
    }
}

#[test]
fn declines_what_is_unclear_or_out_of_scope() {
    for (text, says) in [
        ("x*x = 2", "out of scope"),
        ("sqrt(x) = 2", "out of scope"),
        ("x + y = 3; x > 1", "out of scope"),
        ("xy = 6; x + y = 5", "a name or a product"),
        ("1,5x = 3", "comma between digits"),
        ("x = 2,1", "comma between digits"),
        ("x = 1/0", "divided by zero"),
        ("x + y\nx = 1", "not an equation"),
        ("2AB + C = CAB", "digit before a word"),
        ("kind = 'equations'\nequations = ['g = \"bleu\"']\n[unknowns]\ng = ['blue', 'red']", "Did you mean `blue`"),
    ] {
        let error = refusal(text, Status::Invalid);
        assert!(error.reason().contains(says), "{text}: {error}");
    }
}

#[test]
fn a_conflict_quotes_only_its_conditions() {
    for (text, ends) in [
        ("z = 1; x + y = 3; w = z; 2x + 2y = 7", "hold:\n  x + y = 3\n  2x + 2y = 7"),
        ("x/(x - 1) = 1/(x - 1)", "hold:\n  x/(x - 1) = 1/(x - 1)"),
        ("a, b in 0..5; a > 2; b > 0; a + b < 3", "hold:\n  a > 2\n  a + b < 3"),
    ] {
        let error = refusal(text, Status::Unsolvable);
        assert!(error.reason().ends_with(ends), "{text}: {error}");
    }
}

#[test]
fn a_conflict_marks_what_its_conditions_read() {
    assert_eq!(refusal("z = 1; x + y = 3; 2x + 2y = 7", Status::Unsolvable).marks(), ["x", "y"]);
    for condition in ["all(distinct(g[r]) for r in range(2))", "all(sum(n for n in g[r]) < 6 for r in range(2))"] {
        let text = format!("kind = 'equations'\nequations = ['{condition}']\n[unknowns.g]\nrange = '1..3'\n");
        let error = refusal(&format!("{text}given = \"1..\\n3.3\""), Status::Unsolvable);
        assert_eq!(error.marks(), ["r2c1 of g", "r2c2 of g", "r2c3 of g"], "{condition}");
    }
}

#[test]
fn free_unknowns_get_values_that_divide_by_no_zero() {
    let answer = solve("x/y = 2; z = 5").unwrap();
    assert_eq!((answer.is_unique(), answer.field("free")), (Some(false), Some(&json!(["y"]))));
    assert_eq!(crate::testing::printed(&answer)["values"], json!({"x": "2", "y": "1", "z": "5"}));
}

#[test]
fn algebra_and_search_count_what_trying_everything_counts() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..150 {
        let [a, b, c, d, e, f]: [i64; 6] = std::array::from_fn(|_| random.random_range(-4..=4));
        let pairs = (-6..=6).flat_map(|x| (-6..=6).map(move |y| (x, y)));
        let expected = pairs.filter(|&(x, y)| a * x + b * y == c + d || a * x + b * y < e * x * y + f).count();
        let text = format!("x, y in -6..6; 2z = {a}x + {b}y; z - ({c})/2 = ({d})/2 or 2z < {e}x*y + {f}");
        assert_eq!(count(&text), expected, "{text}");
    }
}

#[test]
fn a_linear_system_gives_back_the_values_that_it_was_made_from() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for size in 1..=12 {
        let values: Vec<i64> = (0..size).map(|_| random.random_range(-50..50)).collect();
        let equation = |_| {
            let weights: Vec<i64> = values.iter().map(|_| random.random_range(-99..99)).collect();
            let terms: Vec<String> =
                weights.iter().enumerate().map(|(at, weight)| format!("{weight}x{at}/7")).collect();
            format!("{} = {}/7\n", terms.join(" + "), weights.iter().zip(&values).map(|it| it.0 * it.1).sum::<i64>())
        };
        let answer = solve(&(0..=size).map(equation).collect::<String>()).unwrap();
        let expected: serde_json::Value =
            values.iter().enumerate().map(|(at, value)| (format!("x{at}"), value.to_string())).collect();
        assert_eq!(crate::testing::printed(&answer)["values"], expected);
    }
}

#[test]
fn the_examples_are_solved_and_explained_to_the_end() {
    let [sudoku, boxes] = [include_str!("sudoku.toml"), example("parlor-boxes")].map(|text| solve(text).unwrap());
    assert_eq!(crate::testing::printed(&boxes)["values"]["gems"], "blue");
    assert_eq!([&sudoku, &boxes].map(|answer| answer.is_unique() == Some(true)), [true; 2]);
    let unstuck_base::scene::Figure::Grid(before) = sudoku.scene(sudoku.steps().len() - 1).panels.remove(0).figure
    else {
        panic!()
    };
    assert!((72..81).contains(&before.groups.len()));
    assert!(sudoku.steps().iter().all(|step| !step.reasons().is_empty()));
}

const LATIN: &str = "kind = 'equations'
equations = ['all(distinct(row) for row in g)', 'all(distinct(g[r][c] for r in range(3)) for c in range(3))']
[unknowns.g]
range = '1..3'
given = \"12.\\n...\\n...\"
";

#[test]
fn a_forgotten_given_is_in_the_headline_and_on_the_cells() {
    let answer = solve(LATIN).unwrap();
    assert_eq!((answer.summary(), answer.is_unique()), ("Several solutions fit; this is one", Some(false)));
    let unstuck_base::scene::Figure::Grid(grid) = answer.scene(usize::MAX).panels.remove(0).figure else { panic!() };
    let differs: Vec<bool> = grid.groups.iter().map(|group| group.label.ends_with('?')).collect();
    assert_eq!(differs, [false, false, false, true, true, true, true, true, true]);
}

#[test]
fn entries_of_every_sort_are_checked() {
    let review = |text: &str| solve(text).unwrap().review().unwrap().clone();
    let grid = review(&format!("{LATIN}[entered]\ng = \"121\\n2..\\n2..\""));
    assert_eq!((grid.entered, grid.wrong), (3, vec!["r1c3 of g = 1".to_owned()]));
    assert_eq!(grid.clashing, ["r2c1 of g = 2", "r3c1 of g = 2"]);
    let file = "kind = 'equations'\nequations = ['2x = 7', 'y = x', 'z = 1', 'gem != red', 'lies']\n\
                [unknowns]\ngem = ['red', 'blue']\nlies = [true, false]\n[entered]\n";
    let others = review(&format!("{file}x = 3.5\ny = '7/2'\nz = 2\ngem = 'Red'\nlies = true"));
    assert_eq!(others.wrong, ["z = 2", "gem = red"]);
    for (entry, says) in [("gem = 'bleu'", "`blue`"), ("w = 1", "not an unknown"), ("x = '1/0'", "a number")] {
        assert!(refusal(&format!("{file}{entry}"), Status::Invalid).reason().contains(says), "{entry}");
    }
    assert!(
        refusal(&format!("{LATIN}[entered]\ng = \"2..\\n...\\n...\""), Status::Invalid).reason().contains("given as 1")
    );
}

#[test]
fn wide_products_and_long_sums_are_searched_by_their_bounds() {
    let shop = "a+b+c+d=711; a*b*c*d=711000000; a,b,c,d in 1..711";
    let counted = crate::testing::Puzzle::parse(shop).unwrap();
    let options = unstuck_base::kind::Options { count: true, ..Default::default() };
    assert_eq!(counted.solve_with(options, &Default::default()).unwrap().count(), Some("24"));
    let ordered = solve(&format!("{shop}; a < b; b < c; c < d")).unwrap();
    assert_eq!((ordered.summary(), ordered.is_unique()), ("a = 120, b = 125, c = 150 and d = 316", Some(true)));
    assert!(!ordered.steps().is_empty());
    refusal("a+b+c+d=712; a*b*c*d=711000001; a,b,c,d in 1..711", Status::Unsolvable);
    let sums = "'all(sum(row) = 65 for row in m)', 'all(sum(row[i] for row in m) = 65 for i in range(5))'";
    let unknowns = format!("[unknowns.m]\nrange = '1..25'\ngiven = '''\n{}'''", ".....\n".repeat(5));
    let square =
        format!("kind = 'equations'\nequations = ['distinct(n for row in m for n in row)', {sums}]\n{unknowns}");
    assert_eq!(solve(&square).unwrap().is_unique(), Some(false));
}
