//! Draws a state: pictures and the like as grids, and the other values as a table.

use std::collections::BTreeSet;

use unstuck_base::picture::{Cell, EMPTY, HOLE};
use unstuck_base::scene::{Entry, Figure, Grid, Group, Scene, Table, Tone};
use unstuck_lang::compile::Layout;
use unstuck_lang::datum::Datum;

use super::form::Legend;

pub fn draw(layout: &Layout, legend: &Legend, state: &[i64]) -> Scene {
    let (mut scene, mut table) = (Scene::default(), Table::default());
    for (name, value) in layout.values(state) {
        match rows_of(&value) {
            Some(rows) => scene = scene.and(name, Figure::Grid(grid(name, &rows, legend))),
            None => {
                let entry = Entry { id: format!("value {name}"), text: in_words(&value, legend), mark: None };
                table.rows.push(vec![Entry::plain(name), entry]);
            }
        }
    }
    if table.rows.is_empty() { scene } else { scene.and("", Figure::Table(table)) }
}

/// Rows of single values make a grid, unless they are pairs of numbers, which are likely places.
fn rows_of(value: &Datum) -> Option<Vec<&[Datum]>> {
    let rows: Vec<&[Datum]> = value.items()?.iter().map(Datum::items).collect::<Option<_>>()?;
    let mut cells = rows.iter().copied().flatten();
    let is_grid = rows.iter().any(|row| row.len() > 2) || cells.clone().any(|cell| matches!(cell, Datum::Text(_)));
    (is_grid && cells.all(|cell| cell.items().is_none())).then_some(rows)
}

fn grid(name: &str, rows: &[&[Datum]], legend: &Legend) -> Grid {
    let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut grid = Grid { rows: rows.len(), columns, ..Grid::default() };
    for cell in Cell::grid(rows.len(), columns) {
        let label = rows[cell.row].get(cell.column).map_or_else(|| HOLE.to_owned(), Datum::to_string);
        let tone = legend.get(&label).map(|swatch| swatch.tone).or_else(|| Tone::named(&label));
        match (label.as_str(), tone.filter(|&tone| tone != Tone::Plain)) {
            (EMPTY, None) => {}
            (HOLE, None) => grid.holes.push(cell),
            _ => {
                let tone = tone.unwrap_or_else(|| Tone::nth(label.bytes().map(usize::from).sum()));
                grid.groups.push(Group { id: format!("{name} {cell}"), label, tone, cells: vec![cell], mark: None });
            }
        }
    }
    grid
}

fn in_words(value: &Datum, legend: &Legend) -> String {
    let Some(items) = value.items() else {
        let text = value.to_string();
        return legend.get(&text).filter(|_| matches!(value, Datum::Text(_))).map_or(text, |it| it.name.clone());
    };
    let item = |item: &Datum| match item.items() {
        Some(_) => format!("[{}]", in_words(item, legend)),
        None => in_words(item, legend),
    };
    items.iter().map(item).collect::<Vec<_>>().join(", ")
}

/// The cell that a move's name speaks of, as `r2c3` or `row 2 column 3`.
pub fn cell_in(name: &str) -> Option<Cell> {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let spelt_out = words.windows(4).find_map(|words| match words {
        ["row", row, "column", column] => Cell::named(&format!("r{row}c{column}")),
        _ => None,
    });
    spelt_out.or_else(|| words.into_iter().find_map(Cell::named))
}

/// The ids of what shows something else after a move, and the cells of the first picture that it fills.
pub fn changes(before: &Scene, after: &Scene) -> Vec<String> {
    let cells = |scene: &Scene| match scene.panels.first().map(|panel| &panel.figure) {
        Some(Figure::Grid(grid)) => grid.groups.iter().map(|group| group.cells[0]).collect(),
        _ => BTreeSet::new(),
    };
    let filled = &cells(after) - &cells(before);
    let (before, after) = (shown(before), shown(after));
    let ids: BTreeSet<_> = before.symmetric_difference(&after).map(|&(id, _)| id).collect();
    ids.into_iter().map(str::to_owned).chain(filled.iter().map(Cell::to_string)).collect()
}

fn shown(scene: &Scene) -> hashbrown::HashSet<(&str, &str)> {
    let mut shown = hashbrown::HashSet::new();
    for panel in &scene.panels {
        match &panel.figure {
            Figure::Grid(grid) => shown.extend(grid.groups.iter().map(|group| (&*group.id, &*group.label))),
            Figure::Table(table) => shown.extend(table.rows.iter().flatten().map(|entry| (&*entry.id, &*entry.text))),
            _ => {}
        }
    }
    shown
}
