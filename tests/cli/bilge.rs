//! Bilge: the advice, the simulator and the prompt.

use serde_json::Value as Json;

use crate::unstuck;

fn simulate(flags: &str) -> crate::Run {
    unstuck(&["simulate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn advice_names_the_swap_and_the_next_best() {
    let run = unstuck(&["solve", "bilge", "--set", "work=300", "--json"], "");
    let (answer, shown) = (run.json(), unstuck(&["solve", "bilge", "--set", "work=300"], ""));
    assert_eq!((run.code, answer["next"].as_array().unwrap().len()), (0, 3));
    assert!(shown.out.contains(&format!("Swap {} and", answer["swap"].as_str().unwrap())), "{}", shown.out);
    assert!(shown.out.contains(answer["next"][0]["swap"].as_str().unwrap()), "{}", shown.out);
}

#[test]
fn a_seed_and_fixed_work_repeat_a_simulation() {
    let points = |seed: u64| -> Vec<Json> {
        let run = simulate(&format!("--colours 7 --moves 100 --work 20 --creatures --json --seed {seed}")).json();
        run["results"].as_array().unwrap().iter().map(|result| result["points"].clone()).collect()
    };
    let first = points(1);
    assert!(first.len() == 3 && first.iter().all(|points| points["margin"].as_f64() > Some(0.0)));
    assert_eq!(first, points(1));
    assert_ne!(first, points(2));
}

#[test]
fn the_table_has_a_row_for_each_count_of_colours() {
    let run = simulate("--strategy Greedy --colours 5,7 --scoring pieces --games 2");
    let rows: Vec<_> = run.out.lines().filter(|line| line.contains("greedy")).collect();
    assert!(rows.len() == 2 && rows.iter().all(|row| row.contains(" 500 ") && row.contains('±')), "{}", run.out);
}

#[test]
fn a_time_limit_keeps_what_was_played() {
    let run = simulate("--strategy greedy,lookahead --seconds 3600 --time-limit 1 --json").json();
    assert_eq!((&run["complete"], run["results"].as_array().unwrap().len()), (&Json::Bool(false), 1));
    assert_eq!(simulate("--time-limit 0").code, 3);
}

#[test]
fn flags_out_of_range_are_refused() {
    for flags in ["--colours 4", "--moves 0", "--seconds nan", "--seconds 1 --work 5", "--strategy best"] {
        assert_eq!(simulate(flags).code, 2, "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn the_prompt_keeps_the_other_rows_when_one_is_wrong() {
    let rows = "abcdea\rcd#abc\reabcde\r".to_owned() + &"abcdea\rcdeabc\reabcde\r".repeat(3) + "\r";
    let script = [
        ("one row a line", rows.as_str()),
        ("`#` at r2c3 is not a piece", ""),
        ("Row 2", "cd*abc\r"),
        ("under water", "5\r"),
        ("solve it", "\r"),
        ("Swap", ""),
    ];
    crate::converse(&["new", "bilge"], &script);
}
