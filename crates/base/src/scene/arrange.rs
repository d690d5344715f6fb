//! Sets stacks and rings out on a board of their own.

use super::{Grid, Holder, Item, Ring, Shape, Spot, Stack, Thing};
use crate::picture::Cell;

/// More than this makes stacks too small to tap on a phone.
const MOST_COLUMNS_A_SHELF: usize = 12;
const PLACES_A_CELL_OF_RADIUS: usize = 6;

/// A stack that has no place yet.
pub struct LooseStack {
    pub id: String,
    pub label: String,
    pub room: usize,
    pub items: Vec<Item>,
}

/// A ring that has no place yet.
pub struct LooseRing {
    pub id: String,
    pub places: Vec<Option<Item>>,
    pub goal: Option<usize>,
}

/// Side by side on shelves. Each shelf has a free row above it for arrows, and one below it for labels.
pub fn stacks(stacks: Vec<LooseStack>, holder: Holder, width: usize) -> Grid {
    // An odd pitch gives every stack a middle cell.
    let pitch = width | 1;
    let shelves = stacks.len().div_ceil((MOST_COLUMNS_A_SHELF / pitch).max(3)).max(1);
    let on_a_shelf = stacks.len().div_ceil(shelves).max(1);
    let shelf_rows = stacks.iter().map(|stack| stack.room).max().unwrap_or(0) + 2;
    let mut grid = Grid { rows: shelves * shelf_rows, columns: on_a_shelf * pitch, loose: true, ..Grid::default() };
    for (index, LooseStack { id, label, room, items }) in stacks.into_iter().enumerate() {
        let (shelf, place) = (index / on_a_shelf, index % on_a_shelf);
        let foot = Cell::new((shelf + 1) * shelf_rows - 2, place * pitch + pitch / 2);
        grid.things.push(Thing::new(id, Shape::Stack(Stack { foot, room, width, holder, label, items })));
    }
    grid
}

/// The way from one of these stacks to another: an arch, or between shelves one arrow out and one in.
pub fn arrows_between(from: &Stack, to: &Stack) -> Vec<Vec<Spot>> {
    let (out, into) = (from.mouth(), to.mouth());
    if from.foot.row != to.foot.row {
        return vec![vec![out, out.shifted(-2, 0)], vec![into.shifted(-2, 0), into]];
    }
    let above = out.y.min(into.y) - 1;
    vec![vec![out, Spot { y: above, ..out }, Spot { y: above, ..into }, into]]
}

/// One round the other, with the first innermost.
pub fn rings(rings: Vec<LooseRing>) -> Grid {
    let mut radii = Vec::new();
    let mut outermost = 0;
    for ring in &rings {
        outermost = ring.places.len().div_ceil(PLACES_A_CELL_OF_RADIUS).max(outermost + 1);
        radii.push(outermost);
    }
    let (side, centre) = (2 * outermost + 1, Cell::new(outermost, outermost).into());
    let mut grid = Grid { rows: side, columns: side, loose: true, ..Grid::default() };
    for (LooseRing { id, places, goal }, radius) in rings.into_iter().zip(radii) {
        grid.things.push(Thing::new(&id, Shape::Ring(Ring { centre, radius, label: id.clone(), places, goal })));
    }
    grid
}
