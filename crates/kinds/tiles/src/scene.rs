//! The board, and the goal beside it.

use unstuck_base::picture::{ANYTHING, EMPTY, HOLE};
use unstuck_base::scene::{Figure, Grid, Group, Mark, Scene, Tone};

use super::rules::{Label, Tiles};

/// The id of the tile that began on this cell.
pub fn id(origin: u16) -> String {
    format!("tile {}", origin + 1)
}

pub fn scene(puzzle: &Tiles, state: &[u16]) -> Scene {
    let tones = tones(puzzle);
    let group = |id: String, cell: usize, label: Option<Label>| {
        let name = label.map_or(ANYTHING, |label| puzzle.name_of(label));
        (name != EMPTY && name != HOLE).then(|| Group {
            id,
            label: name.to_owned(),
            tone: label.map_or(Tone::Plain, |label| tones[usize::from(label)]),
            cells: vec![puzzle.cell(cell)],
            mark: label.is_none().then_some(Mark::Faint),
        })
    };
    let grid = |groups: Vec<Group>| {
        let board = &puzzle.board;
        Figure::Grid(Grid { rows: board.rows, columns: board.columns, holes: board.holes(), groups, ..Grid::default() })
    };
    // The tiles keep their order as well as their ids, so a front end only has to move them.
    let mut cells: Vec<usize> = (0..state.len()).collect();
    cells.sort_by_key(|&cell| state[cell]);
    let tiles = cells.into_iter().filter_map(|cell| group(id(state[cell]), cell, Some(puzzle.label_at(state, cell))));
    let goal = puzzle.goal.iter().enumerate().filter_map(|(cell, &it)| group(format!("goal {}", cell + 1), cell, it));
    Scene::of(grid(tiles.collect())).and("Goal", grid(goal.collect()))
}

/// A few labels get a hue each, and many get the hue of their row in the goal. What the goal leaves out is plain.
fn tones(puzzle: &Tiles) -> Vec<Tone> {
    const MOST_HUES: usize = 7;
    let mut wanted: Vec<(usize, usize)> = Vec::new();
    let mut listed: Vec<bool> = puzzle.names.iter().map(|name| name == EMPTY || name == HOLE).collect();
    for (cell, label) in puzzle.goal.iter().enumerate().filter_map(|(cell, &it)| Some((cell, usize::from(it?)))) {
        if !std::mem::replace(&mut listed[label], true) {
            wanted.push((label, puzzle.cell(cell).row));
        }
    }
    let mut tones = vec![Tone::Plain; puzzle.names.len()];
    for (index, &(label, row)) in wanted.iter().enumerate() {
        tones[label] = Tone::nth(if wanted.len() <= MOST_HUES { index } else { row });
    }
    // Labels that are all colours, or all their initials, are drawn in those colours.
    let named = |name: &str| {
        let colours = ["red", "green", "blue", "yellow", "orange", "purple", "violet", "white"];
        Tone::named(colours.into_iter().find(|colour| colour[..1].eq_ignore_ascii_case(name)).unwrap_or(name))
    };
    if wanted.iter().all(|&(label, _)| named(&puzzle.names[label]).is_some()) {
        wanted.iter().for_each(|&(label, _)| tones[label] = named(&puzzle.names[label]).unwrap_or(Tone::Plain));
    }
    tones
}
