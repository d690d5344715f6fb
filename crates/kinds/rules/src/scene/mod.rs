//! Draws a state: each value as `[draw]` asks, or else pictures and the like as boards and the rest as a table.

mod stacks;
pub mod views;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use unstuck_base::picture::{Cell, EMPTY, HOLE};
use unstuck_base::scene::{Entry, Figure, Grid, Group, Scene, Shape, Spot, Stack, Table, Thing, Tone, arrange};
use unstuck_lang::datum::Datum;

use self::views::View;
use super::Rules;
use super::form::Legend;

impl Rules {
    pub(super) fn draw(&self, state: &[i64]) -> Scene {
        let (mut scene, mut table) = (Scene::default(), Table::default());
        for (name, value) in self.layout.values(state) {
            let board = |things: &[Thing]| Some(board(name, &rows_in(&value)?, things, &self.legend));
            let declared = match self.views.get(name) {
                Some(View::Board { things, .. }) => board(things),
                Some(View::Stacks(view)) => stacks::stacks(name, &value, view, &self.legend),
                Some(View::Rings) => stacks::rings(name, &value, &self.legend),
                Some(View::Nothing) => continue,
                None => None,
            };
            match declared.or_else(|| if looks_like_board(&value) { board(&[]) } else { None }) {
                Some(grid) => scene = scene.and(name, Figure::Grid(grid)),
                None => {
                    let entry = Entry { id: format!("value {name}"), text: in_words(&value, &self.legend), mark: None };
                    table.rows.push(vec![Entry::plain(name), entry]);
                }
            }
        }
        if table.rows.is_empty() { scene } else { scene.and("", Figure::Table(table)) }
    }

    /// Adds to the scene after a move an arrow for what went from one stack or cell to another.
    pub(super) fn draw_arrows(&self, before: &Scene, after: &mut Scene) {
        for panel in &mut after.panels {
            let earlier = before.panels.iter().find(|earlier| earlier.title == panel.title).map(|it| &it.figure);
            let (Some(Figure::Grid(was)), Figure::Grid(is)) = (earlier, &mut panel.figure) else { continue };
            let arrows = match self.views.get(&panel.title) {
                Some(View::Board { movers, .. }) => arrow_of_mover(was, is, movers).into_iter().collect(),
                Some(View::Stacks(_)) => arrows_between_stacks(was, is),
                _ => Vec::new(),
            };
            is.show_step(arrows);
        }
    }
}

/// Where exactly one of the cells with these labels is another than before.
fn arrow_of_mover(before: &Grid, after: &Grid, movers: &[String]) -> Option<Vec<Spot>> {
    let cells = |grid: &Grid| -> BTreeSet<Cell> {
        grid.groups.iter().filter(|group| movers.contains(&group.label)).map(|group| group.cells[0]).collect()
    };
    let (before, after) = (cells(before), cells(after));
    match (&Vec::from_iter(&before - &after)[..], &Vec::from_iter(&after - &before)[..]) {
        (&[from], &[to]) => Some(vec![from.into(), to.into()]),
        _ => None,
    }
}

/// Where exactly one stack is lower than before, and one higher.
fn arrows_between_stacks(before: &Grid, after: &Grid) -> Vec<Vec<Spot>> {
    let now = |change: Ordering| -> Vec<&Stack> {
        let pairs = after.stacks().zip(before.stacks());
        pairs.filter(|(is, was)| is.items.len().cmp(&was.items.len()) == change).map(|(is, _)| is).collect()
    };
    match (&now(Ordering::Less)[..], &now(Ordering::Greater)[..]) {
        ([from], [to]) => arrange::arrows_between(from, to),
        _ => Vec::new(),
    }
}

/// The rows of a list of lists of single values.
fn rows_in(value: &Datum) -> Option<Vec<&[Datum]>> {
    let rows: Vec<&[Datum]> = value.items()?.iter().map(Datum::items).collect::<Option<_>>()?;
    rows.iter().copied().flatten().all(|cell| cell.items().is_none()).then_some(rows)
}

/// Pairs of numbers are more likely places than rows.
fn looks_like_board(value: &Datum) -> bool {
    let is_row = |row: &[Datum]| row.len() > 2 || row.iter().any(|cell| matches!(cell, Datum::Text(_)));
    rows_in(value).is_some_and(|rows| rows.into_iter().any(is_row))
}

/// The colour that the legend gives a label, or that the label names.
fn stated_tone(label: &str, legend: &Legend) -> Option<Tone> {
    let tone = legend.get(label).map(|swatch| swatch.tone).or_else(|| Tone::named(label));
    tone.filter(|&tone| tone != Tone::Plain)
}

fn tone_of(label: &str, legend: &Legend) -> Tone {
    stated_tone(label, legend).unwrap_or_else(|| Tone::nth(label.bytes().map(usize::from).sum()))
}

fn board(name: &str, rows: &[&[Datum]], things: &[Thing], legend: &Legend) -> Grid {
    let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut grid = Grid { rows: rows.len(), columns, things: things.to_vec(), ..Grid::default() };
    for cell in Cell::grid(rows.len(), columns) {
        let label = rows[cell.row].get(cell.column).map_or_else(|| HOLE.to_owned(), Datum::to_string);
        match (label.as_str(), stated_tone(&label, legend)) {
            (EMPTY, None) => {}
            (HOLE, None) => grid.holes.push(cell),
            _ => {
                let tone = tone_of(&label, legend);
                grid.groups.push(Group { id: format!("{name} {cell}"), label, tone, cells: vec![cell], mark: None });
            }
        }
    }
    grid
}

fn in_words(value: &Datum, legend: &Legend) -> String {
    let Some(items) = value.items() else {
        return match value {
            Datum::Text(text) if let Some(swatch) = legend.get(text) => swatch.name.clone(),
            _ => value.to_string(),
        };
    };
    let item = |item: &Datum| match item.items() {
        Some(_) => format!("[{}]", in_words(item, legend)),
        None => in_words(item, legend),
    };
    items.iter().map(item).collect::<Vec<_>>().join(", ")
}

/// The ids of what shows something else after a move, and the cells of the first picture that it fills.
pub fn changes(before: &Scene, after: &Scene) -> Vec<String> {
    let cells = |scene: &Scene| match scene.panels.first().map(|panel| &panel.figure) {
        Some(Figure::Grid(grid)) => grid.groups.iter().map(|group| group.cells[0]).collect(),
        _ => BTreeSet::new(),
    };
    let filled = &cells(after) - &cells(before);
    let (before, after) = (shown(before), shown(after));
    let ids: BTreeSet<&str> = before.symmetric_difference(&after).map(|(id, _)| *id).collect();
    ids.into_iter().map(str::to_owned).chain(filled.iter().map(Cell::to_string)).collect()
}

/// Each id with the labels that it shows. A stack is taken as a whole, and a ring place by place.
fn shown(scene: &Scene) -> hashbrown::HashSet<(&str, Vec<&str>)> {
    let mut shown = hashbrown::HashSet::new();
    for panel in &scene.panels {
        match &panel.figure {
            Figure::Grid(grid) => {
                shown.extend(grid.groups.iter().map(|group| (&*group.id, vec![&*group.label])));
                for thing in &grid.things {
                    match &thing.shape {
                        Shape::Stack(stack) => {
                            shown.insert((&*thing.id, stack.items.iter().map(|item| &*item.label).collect()));
                        }
                        Shape::Ring(ring) => {
                            shown.extend(ring.places.iter().flatten().map(|item| (&*item.id, vec![&*item.label])));
                        }
                        _ => {}
                    }
                }
            }
            Figure::Table(table) => shown.extend(table.rows.iter().flatten().map(|it| (&*it.id, vec![&*it.text]))),
            Figure::Plates { .. } | Figure::Dials { .. } => {}
        }
    }
    shown
}
