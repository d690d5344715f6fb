//! What to draw. Kinds describe scenes; the terminal, SVG and the page draw them.
//!
//! An id stays with its thing from step to step, so that a front end can animate it, take a tap on it or mark it.

use serde::Serialize;

use crate::picture::Cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    /// Empty where the figure needs no heading.
    pub title: String,
    pub figure: Figure,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "figure", rename_all = "lowercase")]
pub enum Figure {
    Grid(Grid),
    Plates { holes: usize, plates: Vec<Plate> },
    Dials { dials: Vec<Dial> },
    Table(Table),
}

/// Cells that are neither in `holes` nor in a group are empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub holes: Vec<Cell>,
    pub groups: Vec<Group>,
    /// Cells to highlight, whatever stands on them.
    pub marked: Vec<(Cell, Mark)>,
    /// Rows under water, from the bottom.
    pub water: usize,
    /// The groups lie loose, as on a tray: there are no walls to draw, and no cells to number.
    pub loose: bool,
}

/// A tile, block or piece: cells that are drawn as one shape.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Group {
    pub id: String,
    pub label: String,
    pub tone: Tone,
    pub cells: Vec<Cell>,
    pub mark: Option<Mark>,
}

/// `pin` and `goal` are holes, from 1 at the left.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Plate {
    pub id: String,
    pub pin: usize,
    pub goal: usize,
    /// What moves with this plate, in words.
    pub links: String,
    pub mark: Option<Mark>,
}

/// `at` and `goal` are positions, from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dial {
    pub id: String,
    pub positions: usize,
    /// The positions' names, or nothing where they are plain numbers.
    pub names: Vec<String>,
    pub at: usize,
    pub goal: Option<usize>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table {
    /// Empty where the columns need no headings.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    /// Empty where nothing refers to the entry.
    pub id: String,
    pub text: String,
    pub mark: Option<Mark>,
}

impl Entry {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// What this step touches.
    Active,
    /// What the reason for a failure speaks of.
    Fault,
    /// Still open, or in the background.
    Faint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Red,
    Blue,
    Green,
    Yellow,
    Violet,
    Orange,
    Teal,
    Pink,
    Lime,
    Sky,
    Brown,
    Navy,
    Grey,
    Black,
    White,
    /// No colour of its own: a neutral tile.
    Plain,
}

impl Tone {
    const NAMED: [(&str, Self); 15] = [
        ("red", Self::Red),
        ("blue", Self::Blue),
        ("green", Self::Green),
        ("yellow", Self::Yellow),
        ("violet", Self::Violet),
        ("orange", Self::Orange),
        ("teal", Self::Teal),
        ("pink", Self::Pink),
        ("lime", Self::Lime),
        ("sky", Self::Sky),
        ("brown", Self::Brown),
        ("navy", Self::Navy),
        ("grey", Self::Grey),
        ("black", Self::Black),
        ("white", Self::White),
    ];

    /// Twelve hues in turn, for things that only need telling apart.
    pub fn nth(index: usize) -> Self {
        Self::NAMED[index % 12].1
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = match name.to_lowercase().as_str() {
            "purple" => "violet".into(),
            "gray" => "grey".into(),
            other => other.to_owned(),
        };
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, tone)| tone)
    }
}

impl Scene {
    pub fn of(figure: Figure) -> Self {
        Self::default().and("", figure)
    }

    pub fn and(mut self, title: impl Into<String>, figure: Figure) -> Self {
        self.panels.push(Panel { title: title.into(), figure });
        self
    }

    /// Marks the things that have these ids. A cell's name (`r2c3`) marks that cell of the first panel.
    pub fn marking(mut self, ids: &[String], mark: Mark) -> Self {
        let wanted: hashbrown::HashSet<&String> = ids.iter().collect();
        let visit = |id: &String, slot: &mut Option<Mark>| {
            if wanted.contains(id) {
                *slot = Some(mark);
            }
        };
        for (index, panel) in self.panels.iter_mut().enumerate() {
            match &mut panel.figure {
                Figure::Grid(grid) => {
                    grid.groups.iter_mut().for_each(|group| visit(&group.id, &mut group.mark));
                    if index == 0 {
                        let cells = ids.iter().filter_map(|id| Cell::named(id));
                        let inside = cells.filter(|cell| cell.row < grid.rows && cell.column < grid.columns);
                        grid.marked.extend(inside.map(|cell| (cell, mark)));
                    }
                }
                Figure::Plates { plates, .. } => plates.iter_mut().for_each(|plate| visit(&plate.id, &mut plate.mark)),
                Figure::Dials { dials } => dials.iter_mut().for_each(|dial| visit(&dial.id, &mut dial.mark)),
                Figure::Table(table) => {
                    table.rows.iter_mut().flatten().for_each(|entry| visit(&entry.id, &mut entry.mark));
                }
            }
        }
        self
    }
}
