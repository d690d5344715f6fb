//! The plain rules of tiles, and their words.
//!
//! A state says of each cell which cell its content began on, so that equal tiles keep their identity on screen.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_base::moves::{MoveRules, Route};
use unstuck_base::picture::{Cell, Picture};
use unstuck_base::scene::{Scene, Thing};
use unstuck_base::way::Way;

use super::shifts::{Rule, Shift};

/// An index into [`Tiles::names`].
pub type Label = u16;
/// The label of an empty cell.
pub const NOTHING: Label = 0;

pub struct Tiles {
    /// The start.
    pub board: Picture,
    pub drawn_goal: Picture,
    pub names: Vec<String>,
    /// What each cell holds at the start. A hole is a tile that no move touches.
    pub labels: Vec<Label>,
    pub goal: Vec<Option<Label>>,
    pub rule: Option<Rule>,
    /// So many of the shifts come from the rule; own moves follow them.
    pub ready: usize,
    pub shifts: Vec<Shift>,
    /// What `[draw.start]` adds to the board.
    pub decorations: Vec<Thing>,
}

impl Tiles {
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.board.columns, index % self.board.columns)
    }

    pub fn label_at(&self, state: &[u16], cell: usize) -> Label {
        self.labels[usize::from(state[cell])]
    }

    pub fn name_of(&self, label: Label) -> &str {
        &self.names[usize::from(label)]
    }

    fn allows(&self, state: &[u16], shift: usize) -> bool {
        self.shifts[shift].room().all(|cell| self.label_at(state, cell) == NOTHING)
    }

    /// For a slide into a gap, the tile's label, its cell's name and the way.
    fn slide(&self, state: &[u16], shift: usize) -> Option<(Label, String, String)> {
        if self.rule != Some(Rule::Gap) || shift >= self.ready {
            return None;
        }
        let cells = &self.shifts[shift].cycles[0].cells;
        let (from, to) = (self.cell(cells[0]), self.cell(cells[1]));
        let way = Way::ALL.into_iter().find(|way| way.from(from, &self.board) == Some(to))?;
        Some((self.label_at(state, cells[0]), from.to_string(), way.to_string()))
    }

    /// Whether `words` are a short way to say this move: `7`, `left`, `7 l`, `col 2 d`, `r1c1 ccw`.
    fn is_meant(&self, state: &[u16], shift: usize, words: &[&str]) -> bool {
        let means = |typed: &str, word: &str| {
            let short: &[&str] = match word {
                "row" => &["r"],
                "column" => &["c", "col"],
                "clockwise" => &["cw"],
                "anticlockwise" => &["acw", "ccw", "counterclockwise", "counter-clockwise", "anti-clockwise"],
                _ => &[],
            };
            let is_way = Way::named(typed).is_some_and(|way| way.to_string() == word);
            is_way || short.iter().chain([&word]).any(|it| it.eq_ignore_ascii_case(typed))
        };
        let says = |name: &[&str]| name.len() == words.len() && words.iter().zip(name).all(|(a, b)| means(a, b));
        match self.slide(state, shift) {
            Some((label, cell, way)) => {
                says(&[&way]) || [self.name_of(label), &cell].iter().any(|&tile| says(&[tile]) || says(&[tile, &way]))
            }
            None => says(&self.shifts[shift].name.split_whitespace().collect::<Vec<_>>()),
        }
    }
}

impl MoveRules for Tiles {
    type State = Vec<u16>;
    type Move = usize;

    fn start(&self) -> Vec<u16> {
        (0..self.labels.len() as u16).collect()
    }

    fn bytes(state: &Self::State) -> usize {
        size_of_val(&state[..])
    }

    /// Shifts of nothing but empty cells are left out.
    fn moves(&self, state: &Vec<u16>) -> Vec<usize> {
        let moves_a_tile = |shift: &Shift| shift.arrows().any(|(from, _)| self.label_at(state, from) != NOTHING);
        (0..self.shifts.len()).filter(|&shift| self.allows(state, shift) && moves_a_tile(&self.shifts[shift])).collect()
    }

    fn apply(&self, state: &Vec<u16>, &shift: &usize) -> Result<Option<Vec<u16>>> {
        Ok(self.allows(state, shift).then(|| {
            let mut after = state.clone();
            self.shifts[shift].turn(&mut after);
            after
        }))
    }

    fn is_solved(&self, state: &Vec<u16>) -> Result<bool> {
        Ok(self.goal.iter().enumerate().all(|(cell, goal)| goal.is_none_or(|it| it == self.label_at(state, cell))))
    }

    fn name(&self, &shift: &usize) -> String {
        self.shifts[shift].name.clone()
    }

    /// A slide names its tile, and its cell too where another tile has that label.
    fn caption(&self, before: &Vec<u16>, shift: &usize) -> String {
        let Some((label, cell, way)) = self.slide(before, *shift) else { return self.name(shift) };
        let tile = self.name_of(label);
        let has_twin = self.labels.iter().filter(|&&other| other == label).count() > 1;
        if has_twin { format!("{tile} on {cell} {way}") } else { format!("{tile} {way}") }
    }

    fn understand(&self, state: &Vec<u16>, typed: &str) -> Option<Vec<usize>> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        let meant: Vec<usize> = self.moves(state).into_iter().filter(|&it| self.is_meant(state, it, &words)).collect();
        (meant.len() == 1).then_some(meant)
    }

    fn targets(&self, before: &Vec<u16>, &shift: &usize) -> Vec<String> {
        let moved = self.shifts[shift].arrows().filter(|&(from, _)| self.label_at(before, from) != NOTHING);
        moved.map(|(from, _)| super::scene::id(before[from])).collect()
    }

    fn scene(&self, state: &Vec<u16>) -> Scene {
        super::scene::scene(self, state)
    }

    fn show_move(&self, before: &Vec<u16>, &shift: &usize, after: &mut Scene) {
        if let Some(board) = after.first_grid() {
            board.show_step(super::scene::arrows(self, before, shift));
        }
    }

    fn search(&self, from: &Vec<u16>, budget: &Budget, better: &mut dyn FnMut(Route<usize>)) -> Result<Route<usize>> {
        let labels: Vec<Label> = (0..from.len()).map(|cell| self.label_at(from, cell)).collect();
        let widen = |route: Route<u32>| route.map(|shift| shift as usize);
        super::solve::solve(self, &labels, budget, &mut |route| better(widen(route))).map(widen)
    }
}
