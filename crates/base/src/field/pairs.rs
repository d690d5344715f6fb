//! Which pairs of cells a grid has.

use super::tie::Leader;
use super::{Field, FieldShape, PairLook, Values};
use crate::error::Result;
use crate::file::Table;
use crate::picture::Cell;

impl PairLook {
    /// What is wrong with a pair on a grid of this size. Opposite ends of a line pass, since a board may wrap.
    pub(super) fn fault(self, (one, other): (Cell, Cell), rows: usize, columns: usize) -> Option<String> {
        let extra = usize::from(self == Self::Side);
        if let Some(outside) =
            [one, other].iter().find(|cell| cell.row >= rows + extra || cell.column >= columns + extra)
        {
            return Some(format!("{outside} is not on the board, which has {rows} rows and {columns} columns."));
        }
        let (steps, length) = match (one.row.abs_diff(other.row), one.column.abs_diff(other.column)) {
            (0, steps) => (steps, columns),
            (steps, 0) => (steps, rows),
            _ => (0, 0),
        };
        let goes_round = steps + 1 == length && matches!(self, Self::Wall | Self::Line);
        let fits = steps == 1 || steps > 1 && (self == Self::Bridge || goes_round);
        (!fits).then(|| format!("{one} and {other} are not neighbours. Name two that share a side."))
    }
}

/// Holds the pairs in a file against their grids.
pub fn check_pairs(fields: &[Field], values: &Values, file: &Table) -> Result<()> {
    for field in fields {
        let FieldShape::Pairs { grid, look } = &field.shape else { continue };
        let Some(rows) = Leader::find(grid, fields, values).and_then(Leader::rows) else { continue };
        for item in file.at(&field.path()).and_then(|value| value.list().ok()).unwrap_or_default() {
            let pair = item.text().ok().and_then(|text| Cell::pair_named(text));
            if let Some(fault) = pair.and_then(|pair| look.fault(pair, rows.len(), rows[0].len())) {
                return Err(item.error(fault).about(&field.key));
            }
        }
    }
    Ok(())
}
