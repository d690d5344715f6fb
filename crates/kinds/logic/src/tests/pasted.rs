//! Whole puzzles, laid out as people paste them.

use super::*;

/// Each row's values in alphabetical order, with the rows in order.
fn rows(text: &str) -> String {
    let outcome = outcome(text);
    if outcome["unique"] != true && outcome.get("assumptions").is_none() {
        return outcome.to_string();
    }
    let row = |row: &Json| {
        let mut values: Vec<&str> = row.as_object().unwrap().values().map(|value| value.as_str().unwrap()).collect();
        values.sort_by_key(|value| value.to_lowercase());
        values.join(" ")
    };
    outcome["rows"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_layout_gives_its_rows() {
    let cases = include_str!("layouts.txt").split("\n=====\n").map(|case| case.rsplit_once("\n=> ").unwrap());
    let mut faults = Vec::new();
    for (text, expected) in cases {
        for text in [text.to_owned(), text.replace('\n', "\r\n").replace('\'', "’")] {
            let found = rows(&text);
            if !(found == expected.trim() || expected.trim() == "declined" && found.contains("\"invalid\"")) {
                faults.push(format!("{}\n  {found:.500}", text.lines().next().unwrap()));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_category_that_is_not_listed_is_headed_by_a_word_of_the_clues() {
    let text = "1. There are two houses.\n2. The Dane lives in the red house.\n3. The Swede lives in the blue house.\n\
                4. The Dane lives in the first house.";
    assert_eq!(outcome(text)["rows"][0]["house"], "red", "{}", outcome(text));
}
