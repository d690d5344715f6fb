//! The board, with its clues in the margin.

use unstuck_base::picture::Cell;
use unstuck_base::scene::{Figure, Grid, Group, Mark, Scene, Shape, Spot, Thing, Tone};
use unstuck_engines::arrangements::{Shown, SlotView};

use crate::{BLANK, Nonogram};

/// Games rule off every so many cells, to count by.
const RULED: usize = 5;

/// What each tone is usually taken to look like.
const TONES: [(Tone, [i32; 3]); 15] = [
    (Tone::Red, [220, 30, 30]),
    (Tone::Blue, [40, 80, 240]),
    (Tone::Green, [20, 140, 50]),
    (Tone::Yellow, [250, 220, 30]),
    (Tone::Violet, [140, 60, 200]),
    (Tone::Orange, [250, 140, 20]),
    (Tone::Teal, [20, 160, 160]),
    (Tone::Pink, [250, 130, 200]),
    (Tone::Lime, [140, 230, 40]),
    (Tone::Sky, [130, 200, 250]),
    (Tone::Brown, [130, 80, 40]),
    (Tone::Navy, [20, 30, 110]),
    (Tone::Grey, [140, 140, 140]),
    (Tone::Black, [0, 0, 0]),
    (Tone::White, [255, 255, 255]),
];

/// The tone of this name, or the nearest to `#rrggbb`, if possible among the free ones.
pub fn tone_like(name: &str, is_free: impl Fn(&Tone) -> bool) -> Option<Tone> {
    let Some(digits) = name.trim().strip_prefix('#').filter(|digits| digits.len() == 6) else {
        return Tone::named(name.trim());
    };
    let [_, wanted @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    let distance =
        |parts: &[i32; 3]| parts.iter().zip(wanted).map(|(&part, it)| (part - i32::from(it)).pow(2)).sum::<i32>();
    TONES.iter().min_by_key(|(tone, parts)| (!is_free(tone), distance(parts))).map(|&(tone, _)| tone)
}

pub fn draw(puzzle: &Nonogram, picture: &[usize], views: &[SlotView]) -> Scene {
    let (rows, columns) = (puzzle.rows, puzzle.columns);
    let mut grid = Grid { rows, columns, ..Grid::default() };
    let is_finished = views.iter().all(|view| view.shown != Shown::Hidden);
    for (place, (&colour, view)) in
        picture.iter().zip(views).enumerate().filter(|(_, (_, view))| view.shown != Shown::Hidden)
    {
        let mark = if view.shown == Shown::Differs { Some(Mark::Faint) } else { view.is_new.then_some(Mark::Active) };
        let (cell, (letter, tone)) = (puzzle.cell(place), puzzle.colours[colour]);
        if colour == BLANK {
            let text = if view.shown == Shown::Differs {
                "?"
            } else if is_finished {
                continue;
            } else {
                "×"
            };
            grid.things.push(Thing {
                mark,
                ..Thing::new(format!("empty {cell}"), Shape::Text { at: cell.into(), text: text.into() })
                    .toned(Tone::Grey)
            });
        } else {
            let label = if letter == '#' { String::new() } else { letter.to_string() };
            grid.groups.push(Group { id: format!("filled {cell}"), label, tone, cells: vec![cell], mark });
        }
    }
    grid.things
        .push(Thing::new("ruling", Shape::border(rows, columns, |cell| (cell.row / RULED, cell.column / RULED))));
    for (line, clue) in puzzle.clues.iter().enumerate() {
        let (first, down, right) =
            if line < rows { (Cell::new(line, 0), 0, -2) } else { (Cell::new(0, line - rows), -2, 0) };
        let at = |out: i32| Spot::from(first).shifted(out * down, out * right);
        let name = puzzle.line_name(line);
        // A clue with more runs than its line has cells is shown as far as it could be right.
        for (&run, out) in clue.iter().rev().take(puzzle.length(line)).zip(1..) {
            let tone = (puzzle.colours[run.colour].0 != '#').then_some(puzzle.colours[run.colour].1);
            grid.things.push(Thing {
                tone,
                ..Thing::new(name.clone(), Shape::Text { at: at(out), text: puzzle.written(run) })
            });
        }
        grid.things.extend(clue.is_empty().then(|| Thing::new(name, Shape::Text { at: at(1), text: "0".into() })));
    }
    Scene::of(Figure::Grid(grid))
}
