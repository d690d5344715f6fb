//! From a file to a board of blocks.

use unstuck_base::error::Result;
use unstuck_base::file::Table;
use unstuck_base::picture::{ANYTHING, Cell, EMPTY, HOLE, Picture};
use unstuck_base::scene::declared;
use unstuck_base::words::{advice, quoted};

use super::rules::{Block, Blocks};

pub const MOST_CELLS: usize = 1024;
const MOST_BLOCKS: usize = 256;

pub fn read(file: &Table) -> Result<Blocks> {
    let start_value = file.require("start", "'''AA.'''")?;
    let start = start_value.picture()?;
    if let Some((cell, _)) = start.cells().find(|&(_, label)| label == ANYTHING) {
        return Err(start.error(cell, "`?` belongs in a goal. Draw a block with a letter, and an empty cell as `.`."));
    }
    let drawn = shapes(&start);
    if let Some((_, cells)) = drawn.get(MOST_BLOCKS) {
        return Err(start.error(cells[0], format!("A board may have at most {MOST_BLOCKS} blocks.")));
    }
    if drawn.is_empty() {
        return Err(start_value.error("`start` has no block. Draw each block with a letter of its own."));
    }
    let mut blocks: Vec<Block> = drawn.iter().map(|(label, cells)| Block::new(label, cells)).collect();
    read_goal(file, &start, &mut blocks)?;
    let lengthwise = file.declared("slide").word(&[("free", false), ("lengthwise", true)])?;
    let count_steps = file.declared("count").word(&[("moves", false), ("steps", true)])?;
    let decorations = declared::on_start(file, &start)?;
    Ok(Blocks { board: start, blocks, lengthwise, count_steps, decorations })
}

fn read_goal(file: &Table, start: &Picture, blocks: &mut [Block]) -> Result<()> {
    let value = file.require("goal", "'''.AA'''")?;
    let goal = value.picture()?;
    if (goal.rows, goal.columns) != (start.rows, start.columns) {
        let error =
            value.error(format!("`goal` has {}, but `start` has {}.", goal.size_in_words(), start.size_in_words()));
        return Err(error.and("Draw the whole board, with `.` where anything may stand."));
    }
    for (label, cells) in shapes(&goal) {
        let fault = |cell, what: &str| goal.error(cell, format!("Block {} {what}", quoted(label)));
        let Some(index) = blocks.iter().position(|block| block.label == label) else {
            let error = fault(cells[0], "is in `goal` but not in `start`.");
            return Err(error.and(advice(label, blocks.iter().map(|block| block.label.as_str()))));
        };
        if Block::new(label, &cells).shape != blocks[index].shape {
            let error = fault(cells[0], "has another shape in `goal` than in `start`.");
            return Err(error.and("Blocks do not turn, and all cells with one letter are one block."));
        }
        if let Some(&cell) = cells.iter().find(|&&cell| start.label(cell) == HOLE) {
            return Err(fault(cell, &format!("would end on {cell}, which is a wall (`#`) in `start`.")));
        }
        blocks[index].goal = Some(cells[0]);
    }
    if blocks.iter().all(|block| block.goal.is_none()) {
        return Err(value.error("`goal` has no block. Draw at least one where it must end."));
    }
    Ok(())
}

/// Each label's cells, in reading order. Past the limit, further labels are left out.
fn shapes(picture: &Picture) -> Vec<(&str, Vec<Cell>)> {
    let mut shapes: Vec<(&str, Vec<Cell>)> = Vec::new();
    for (cell, label) in picture.cells().filter(|(_, label)| ![EMPTY, HOLE, ANYTHING].contains(label)) {
        match shapes.iter().position(|&(known, _)| known == label) {
            Some(index) => shapes[index].1.push(cell),
            None if shapes.len() <= MOST_BLOCKS => shapes.push((label, vec![cell])),
            None => {}
        }
    }
    shapes
}
