//! Draws each grid, and a table of the other unknowns.

use unstuck_base::picture::Cell;
use unstuck_base::scene::{Entry, Figure, Grid, Group, Mark, Scene, Table, Tone};

use super::unknowns::{Domain, Unknown};

/// `known` and `marks` go by slot, and may be short.
pub fn draw(unknowns: &[Unknown], known: &[Option<&str>], marks: &[Option<Mark>]) -> Scene {
    let (mut scene, mut rows, mut first) = (Scene::default(), Vec::new(), 0);
    for unknown in unknowns {
        let value = |slot: usize| known.get(first + slot).copied().flatten().map(str::to_owned);
        let mark = |slot: usize| marks.get(first + slot).copied().flatten();
        if let Domain::Grid { columns, given, .. } = &unknown.domain {
            let groups = given.iter().enumerate().filter_map(|(slot, given)| {
                let (label, tone) = match given {
                    Some(number) => (number.to_string(), Tone::Grey),
                    None => (value(slot)?, Tone::Plain),
                };
                let cells = vec![Cell::new(slot / columns, slot % columns)];
                Some(Group { id: unknown.slot_name(slot), label, tone, cells, mark: mark(slot) })
            });
            let grid =
                Grid { rows: given.len() / columns, columns: *columns, groups: groups.collect(), ..Grid::default() };
            scene = scene.and(&unknown.name, Figure::Grid(grid));
        } else {
            let entry = Entry { id: unknown.name.clone(), text: value(0).unwrap_or("?".into()), mark: mark(0) };
            rows.push(vec![Entry::plain(&unknown.name), entry]);
        }
        first += unknown.slots();
    }
    if rows.is_empty() { scene } else { scene.and("", Figure::Table(Table { headings: Vec::new(), rows })) }
}
