//! The pictures of the home screen. The page's build asks for them once.

use unstuck_core::internals::kinds::examples;
use unstuck_core::internals::scene::Figure;
use unstuck_core::{Budget, Puzzle};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, reply};

/// Pairs of a name and a figure, for every example and every kind.
#[wasm_bindgen]
pub fn thumbnails() -> String {
    reply(figures())
}

/// A kind takes the picture of its first example, but a table only where it has nothing else.
fn figures() -> Result<Vec<(&'static str, Figure)>> {
    let is_table = |figure: &Figure| matches!(figure, Figure::Table(_));
    let mut of_kinds: Vec<(&str, Figure)> = Vec::new();
    let mut of_examples = Vec::new();
    for (kind, example) in examples() {
        let Some(figure) = Puzzle::parse(example.text)?.thumbnail(&Budget::default())? else { continue };
        match of_kinds.iter_mut().find(|(name, _)| *name == kind.name) {
            Some((_, chosen)) if is_table(chosen) && !is_table(&figure) => *chosen = figure.clone(),
            Some(_) => {}
            None => of_kinds.push((kind.name, figure.clone())),
        }
        of_examples.push((example.name, figure));
    }
    Ok([of_kinds, of_examples].concat())
}

#[test]
fn every_kind_and_example_has_a_picture_with_something_in_it() {
    let figures = figures().unwrap();
    for name in examples().flat_map(|(kind, example)| [kind.name, example.name]) {
        let (_, figure) = figures.iter().find(|(known, _)| *known == name).expect(name);
        if let Figure::Grid(grid) = figure {
            assert!(grid.groups.len() + grid.things.len() > 0, "{name}");
        }
    }
}
