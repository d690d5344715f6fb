//! A kind's own tests know no other kind, so they cannot see an earlier one take their pasted text.

#![cfg(feature = "default")]

use unstuck_core::Puzzle;

#[test]
fn no_other_kind_takes_a_pasted_logic_puzzle() {
    for case in include_str!("../../kinds/logic/src/tests/layouts.txt").split("\n=====\n") {
        let (text, expected) = case.rsplit_once("\n=> ").unwrap();
        match Puzzle::parse(text) {
            Ok(puzzle) => assert_eq!(puzzle.kind(), "logic", "{text}"),
            Err(error) => assert_eq!(expected.trim(), "declined", "{text}\n{error}"),
        }
    }
}
