//! The table that a solver fills in: after each deduction, and at the end.

use std::sync::Arc;

use serde_json::Value as Json;
use unstuck_base::scene::{self, Entry, Figure, Scene, Table};
use unstuck_base::words::listed;

use super::fact::{Arrangement, Fact};
use super::grid::{Grid, Thing};

/// A cell shows what is still possible once that is this little.
const MOST_SHOWN: usize = 3;
const MOST_OPEN_NOTES: usize = 30;

/// A tick or a cross.
#[derive(Clone, Copy)]
pub struct Mark {
    pub thing: Thing,
    pub row: usize,
    pub is_in: bool,
}

pub struct Sheet {
    grid: Arc<Grid>,
    base: usize,
    arrangement: Arrangement,
    deductions: Vec<Vec<Mark>>,
    /// By category and row, the values that other answers have there, with this answer's own.
    open: Vec<Vec<Vec<usize>>>,
}

/// A value's id in [`blank`].
pub fn id(thing: Thing) -> String {
    format!("category {} value {}", thing.category + 1, thing.value + 1)
}

/// The values of each category, before anything is known.
pub fn blank(grid: &Grid) -> Scene {
    let entry = |thing: Thing| Entry { id: id(thing), ..Entry::plain(&grid.value(thing).text) };
    let row = |value: usize| (0..grid.listed).map(|category| entry(Thing { category, value })).collect();
    let headings = grid.listed().iter().map(|category| category.name.clone()).collect();
    Scene::default().and(
        "The values, not yet matched",
        Figure::Table(Table { headings, rows: (0..grid.rows()).map(row).collect() }),
    )
}

impl Sheet {
    pub fn new(grid: &Arc<Grid>, base: usize, arrangement: Arrangement) -> Self {
        Self { grid: grid.clone(), base, arrangement, deductions: Vec::new(), open: Vec::new() }
    }

    fn thing(&self, category: usize, row: usize) -> Thing {
        Thing { category, value: self.arrangement.value(category, row) }
    }

    fn objects(&self, cell: impl Fn(usize, usize) -> Json) -> Json {
        let categories = || self.grid.listed().iter().enumerate();
        (0..self.grid.rows())
            .map(|row| categories().map(|(at, it)| (it.name.as_str(), cell(at, row))).collect::<Json>())
            .collect()
    }

    pub fn rows(&self) -> Json {
        self.objects(|category, row| self.grid.value(self.thing(category, row)).json.clone())
    }

    pub fn leave_open(&mut self, cells: impl Iterator<Item = (Thing, usize)>) {
        self.open = vec![vec![Vec::new(); self.grid.rows()]; self.grid.categories.len()];
        cells.for_each(|(thing, row)| self.open[thing.category][row].push(thing.value));
    }

    fn open_values(&self, category: usize, row: usize) -> &[usize] {
        self.open.get(category).map_or(&[], |rows| &rows[row])
    }

    /// Like the rows, with a list of the possible values in each cell.
    pub fn options(&self) -> Option<Json> {
        let cell = |category: usize, row: usize| {
            let own = [self.arrangement.value(category, row)];
            let values = Some(self.open_values(category, row)).filter(|values| !values.is_empty()).unwrap_or(&own);
            values.iter().map(|&value| self.grid.value(Thing { category, value }).json.clone()).collect()
        };
        (!self.open.is_empty()).then(|| self.objects(cell))
    }

    fn open_cells(&self, row: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.grid.listed).filter(move |&category| !self.open_values(category, row).is_empty())
    }

    pub fn open_notes(&self) -> Vec<String> {
        let note = |row: usize| {
            let choice = |category: usize| {
                let values = self
                    .open_values(category, row)
                    .iter()
                    .map(|&value| &self.grid.value(Thing { category, value }).text);
                listed(values, "or")
            };
            let choices: Vec<String> = self.open_cells(row).map(choice).collect();
            (!choices.is_empty())
                .then(|| format!("Open for {}: {}.", self.grid.name(self.thing(self.base, row)), choices.join("; ")))
        };
        let mut notes: Vec<String> = (0..self.grid.rows()).filter_map(note).take(MOST_OPEN_NOTES).collect();
        if notes.len() < MOST_OPEN_NOTES && !notes.is_empty() {
            notes.push("The other cells are certain. A clue may be missing.".into());
        }
        notes
    }

    /// The pairs of open cells that share a row in this answer.
    pub fn open_pairs(&self) -> Vec<(Thing, Thing)> {
        let in_row = |row: usize| {
            let things = self.open_cells(row).map(move |category| self.thing(category, row));
            things.clone().flat_map(move |a| things.clone().filter(move |b| a < *b).map(move |b| (a, b)))
        };
        (0..self.grid.rows()).flat_map(in_row).collect()
    }

    /// Records a deduction, and words it. A cross that follows from a tick goes unsaid.
    pub fn deduce(&mut self, marks: Vec<Mark>) -> String {
        let (ticks, mut crosses): (Vec<Mark>, Vec<Mark>) = marks.iter().partition(|mark| mark.is_in);
        let follows = |cross: &Mark, tick: &Mark| {
            tick.thing == cross.thing || tick.row == cross.row && tick.thing.category == cross.thing.category
        };
        crosses.retain(|cross| !ticks.iter().any(|tick| follows(cross, tick)));
        crosses.sort_by_key(|cross| (cross.thing, cross.row));
        let head = |mark: &Mark| self.thing(self.base, mark.row);
        let mut said: Vec<String> =
            ticks.iter().map(|tick| Fact::Same(tick.thing, head(tick)).wording(&self.grid)).collect();
        for crosses in crosses.chunk_by(|one, other| one.thing == other.thing) {
            let denial = if self.base == self.grid.places { "is not" } else { "does not go" };
            let heads: Vec<Thing> = crosses.iter().map(head).collect();
            said.push(format!("{} {denial} {}", self.grid.name(crosses[0].thing), self.grid.one_of(&heads)));
        }
        self.deductions.push(marks);
        said.join("; ")
    }

    fn table(&self, cell: impl Fn(usize, usize) -> (String, Option<scene::Mark>)) -> Scene {
        let columns = || [self.base].into_iter().chain((0..self.grid.listed).filter(|&category| category != self.base));
        let entry = |category: usize, row: usize| {
            let (text, mark) =
                if category == self.base { (self.text(category, row), None) } else { cell(category, row) };
            Entry { id: format!("row {} category {}", row + 1, category + 1), text, mark }
        };
        let rows = (0..self.grid.rows()).map(|row| columns().map(|category| entry(category, row)).collect()).collect();
        let headings = columns().map(|category| self.grid.categories[category].name.clone()).collect();
        Scene::of(Figure::Table(Table { headings, rows }))
    }

    fn text(&self, category: usize, row: usize) -> String {
        self.grid.value(self.thing(category, row)).text.clone()
    }

    /// The whole answer, with a question mark on what other answers have otherwise.
    pub fn finished(&self) -> Scene {
        self.table(|category, row| match self.open_values(category, row) {
            [] => (self.text(category, row), None),
            _ => (format!("{}?", self.text(category, row)), Some(scene::Mark::Faint)),
        })
    }

    pub fn after(&self, deductions: usize) -> Scene {
        let rows = self.grid.rows();
        let mut crossed = vec![vec![0u64; rows]; self.grid.listed];
        for mark in self.deductions[..deductions].iter().flatten().filter(|mark| !mark.is_in) {
            crossed[mark.thing.category][mark.row] |= 1 << mark.thing.value;
        }
        let latest = deductions.checked_sub(1).map_or(&[][..], |last| &self.deductions[last]);
        self.table(|category, row| {
            let left = (0..rows).filter(|value| crossed[category][row] >> value & 1 == 0);
            let left: Vec<&str> = left.map(|value| &*self.grid.value(Thing { category, value }).text).collect();
            let is_new = latest.iter().any(|mark| mark.is_in && mark.row == row && mark.thing.category == category);
            match left[..] {
                [only] => (only.into(), is_new.then_some(scene::Mark::Active)),
                _ if left.len() <= MOST_SHOWN && left.len() < rows => (left.join(" / "), Some(scene::Mark::Faint)),
                _ => ("?".into(), Some(scene::Mark::Faint)),
            }
        })
    }
}
