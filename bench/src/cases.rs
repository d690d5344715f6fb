//! The games' own puzzles. They belong to their games, so they stand beside the repository, where there are any.

use std::path::Path;

use serde_json::Value as Json;

/// The file of each case in this set whose name starts so. `None` where the set is absent.
pub fn outside(set: &str, name: &str) -> Option<Vec<String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../shared/cases/{set}.jsonl"));
    let file = |line: &str| {
        let case: Json = serde_json::from_str(line).ok()?;
        case["name"].as_str()?.starts_with(name).then(|| case["puzzle"].as_str().map(str::to_owned))?
    };
    Some(std::fs::read_to_string(path).ok()?.lines().filter_map(file).collect())
}

/// The name and the file of each case in these sets that has a solution. What is pasted is given as a file.
pub fn solvable(sets: &[&str]) -> Option<Vec<(String, String)>> {
    let mut cases = Vec::new();
    for set in sets {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../shared/cases/{set}.jsonl"));
        for line in std::fs::read_to_string(path).ok()?.lines() {
            let case: Json = serde_json::from_str(line).ok()?;
            if case["expect"]["status"].is_null() {
                let file = case["clean"].as_str().or(case["puzzle"].as_str())?;
                cases.push((case["name"].as_str()?.to_owned(), file.to_owned()));
            }
        }
    }
    Some(cases)
}
