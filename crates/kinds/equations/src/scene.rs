//! Draws each grid, and a table of the other unknowns.

use unstuck_base::picture::Cell;
use unstuck_base::scene::{Entry, Figure, Grid, Group, Mark, Scene, Shape, Table, Thing, Tone};

use super::unknowns::{Domain, Unknown};

/// `known` and `marks` go by slot. They are empty for the puzzle as it was given, which has no candidates.
pub fn draw(unknowns: &[Unknown], known: &[Option<&str>], marks: &[Option<Mark>]) -> Scene {
    let (mut scene, mut rows, mut first) = (Scene::default(), Vec::new(), 0);
    for unknown in unknowns {
        let value = |slot: usize| known.get(first + slot).copied().flatten().map(str::to_owned);
        let mark = |slot: usize| marks.get(first + slot).copied().flatten();
        if let Domain::Grid { columns, given, drawing, .. } = &unknown.domain {
            let cell = |slot: usize| Cell::new(slot / columns, slot % columns);
            let label = |slot: usize| given[slot].as_ref().map(ToString::to_string).or_else(|| value(slot));
            let labels: Vec<Option<String>> = (0..given.len()).map(label).collect();
            let things = drawing.things.clone();
            let mut grid = Grid { rows: given.len() / columns, columns: *columns, things, ..Grid::default() };
            if !known.is_empty() {
                for (slot, values) in drawing.candidates(&labels) {
                    let candidates =
                        Thing::new(unknown.slot_name(slot), Shape::Candidates { cell: cell(slot), values });
                    grid.things.push(Thing { mark: mark(slot), ..candidates });
                }
            }
            for (slot, label) in labels.into_iter().enumerate() {
                let Some(label) = label else { continue };
                let tone = if given[slot].is_some() { Tone::Grey } else { Tone::Plain };
                let id = unknown.slot_name(slot);
                grid.groups.push(Group { id, label, tone, cells: vec![cell(slot)], mark: mark(slot) });
            }
            scene = scene.and(&unknown.name, Figure::Grid(grid));
        } else {
            let entry = Entry { id: unknown.name.clone(), text: value(0).unwrap_or("?".into()), mark: mark(0) };
            rows.push(vec![Entry::plain(&unknown.name), entry]);
        }
        first += unknown.slots();
    }
    if rows.is_empty() { scene } else { scene.and("", Figure::Table(Table { headings: Vec::new(), rows })) }
}
