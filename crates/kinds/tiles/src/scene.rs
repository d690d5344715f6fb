//! The board, and the goal beside it.

use unstuck_base::picture::{ANYTHING, EMPTY, HOLE};
use unstuck_base::scene::{Figure, Grid, Group, Mark, Scene, Spot, Tone};

use super::rules::{Label, NOTHING, Tiles};
use super::shifts::Rule;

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
    let board = &puzzle.board;
    let grid =
        |groups| Grid { rows: board.rows, columns: board.columns, holes: board.holes(), groups, ..Grid::default() };
    // The tiles keep their order as well as their ids, so a front end only has to move them.
    let mut cells: Vec<usize> = (0..state.len()).collect();
    cells.sort_by_key(|&cell| state[cell]);
    let tiles = cells.into_iter().filter_map(|cell| group(id(state[cell]), cell, Some(puzzle.label_at(state, cell))));
    let goal = puzzle.goal.iter().enumerate().filter_map(|(cell, &it)| group(format!("goal {}", cell + 1), cell, it));
    let now = Grid { things: puzzle.decorations.clone(), ..grid(tiles.collect()) };
    Scene::of(Figure::Grid(now)).and("Goal", Figure::Grid(grid(goal.collect())))
}

/// An arrow for each tile that moves, but for one that wraps round: its arrow would cross all the others.
pub fn arrows(puzzle: &Tiles, before: &[u16], shift: usize) -> Vec<Vec<Spot>> {
    let mut ways: Vec<(usize, usize)> = puzzle.shifts[shift].arrows().collect();
    if puzzle.rule == Some(Rule::Wrap) && shift < puzzle.ready {
        ways.pop();
    }
    ways.retain(|&(from, _)| puzzle.label_at(before, from) != NOTHING);
    ways.into_iter().map(|(from, to)| vec![puzzle.cell(from).into(), puzzle.cell(to).into()]).collect()
}

/// A few labels get a hue each, and many get the hue of their row in the goal. What the goal leaves out is plain.
fn tones(puzzle: &Tiles) -> Vec<Tone> {
    const MOST_HUES: usize = 7;
    let mut wanted: Vec<(usize, usize)> = Vec::new();
    let mut listed: Vec<bool> = puzzle.names.iter().map(|name| name == EMPTY || name == HOLE).collect();
    for (cell, label) in puzzle.goal.iter().enumerate() {
        if let Some(label) = label.map(usize::from)
            && !listed[label]
        {
            listed[label] = true;
            wanted.push((label, puzzle.cell(cell).row));
        }
    }
    let mut tones = vec![Tone::Plain; puzzle.names.len()];
    for (index, &(label, row)) in wanted.iter().enumerate() {
        tones[label] = Tone::nth(if wanted.len() <= MOST_HUES { index } else { row });
    }
    // Labels that are all colours, or all their initials, are drawn in those colours.
    let colours: Option<Vec<Tone>> = wanted.iter().map(|&(label, _)| colour_named(&puzzle.names[label])).collect();
    for (&(label, _), colour) in wanted.iter().zip(colours.unwrap_or_default()) {
        tones[label] = colour;
    }
    tones
}

fn colour_named(label: &str) -> Option<Tone> {
    const KNOWN_BY_INITIAL: [&str; 8] = ["red", "green", "blue", "yellow", "orange", "purple", "violet", "white"];
    let spelt_out = KNOWN_BY_INITIAL.into_iter().find(|colour| colour[..1].eq_ignore_ascii_case(label));
    Tone::named(spelt_out.unwrap_or(label))
}
