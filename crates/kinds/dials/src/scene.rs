//! Dials side by side, as rings round each other, or as the cells of a board.

use unstuck_base::error::Result;
use unstuck_base::file::Table;
use unstuck_base::picture::{ANYTHING, Picture};
use unstuck_base::scene::arrange::{self, LooseRing};
use unstuck_base::scene::{Dial, Figure, Grid, Group, Item, Scene, Thing, Tone, declared};

use super::{Dials, Goal, Layout};

/// Beyond these, rings are too fine to read, and dials are drawn instead.
const MOST_RINGS: usize = 12;
const MOST_PLACES: u32 = 64;

/// What `[draw.start]` asks for.
#[derive(Default)]
pub struct Drawing {
    as_rings: bool,
    on_board: Vec<Thing>,
}

impl Drawing {
    pub(super) fn read(file: &Table, layout: Option<&Layout>) -> Result<Self> {
        if let Some(layout) = layout {
            return Ok(Self { as_rings: false, on_board: declared::on_start(file, &layout.picture)? });
        }
        let Some(table) = declared::start_table(file)? else { return Ok(Self::default()) };
        table.only(&["as"])?;
        let as_rings = table.require("as", "\"rings\"")?.word(&[("dials", false), ("rings", true)])?;
        Ok(Self { as_rings, on_board: Vec::new() })
    }
}

impl Dials {
    pub(super) fn draw(&self, dials: &[u32]) -> Scene {
        let Some(layout) = &self.layout else {
            let fit_rings = dials.len() <= MOST_RINGS && self.positions.iter().all(|&places| places <= MOST_PLACES);
            return Scene::of(if self.drawing.as_rings && fit_rings { self.rings(dials) } else { self.faces(dials) });
        };
        let board = Grid { things: self.drawing.on_board.clone(), ..self.board(layout, "", |dial| Some(dials[dial])) };
        let scene = Scene::of(Figure::Grid(board));
        if (0..dials.len()).all(|dial| self.goal_of(dial) == self.goal_of(0)) {
            return scene;
        }
        scene.and("Goal", Figure::Grid(self.board(layout, "goal ", |dial| self.goal_of(dial))))
    }

    fn goal_of(&self, dial: usize) -> Option<u32> {
        if let Goal::Each(goals) = &self.goal { goals[dial] } else { None }
    }

    fn position_name(&self, at: u32) -> String {
        self.names.get(at as usize).cloned().unwrap_or_else(|| at.to_string())
    }

    fn faces(&self, dials: &[u32]) -> Figure {
        let face = |(dial, &at): (usize, &u32)| Dial {
            id: self.dial(dial),
            positions: self.positions[dial] as usize,
            names: self.names.clone(),
            at: at as usize,
            goal: self.goal_of(dial).map(|goal| goal as usize),
            mark: None,
        };
        Figure::Dials { dials: dials.iter().enumerate().map(face).collect() }
    }

    fn rings(&self, dials: &[u32]) -> Figure {
        let ring = |(dial, &at): (usize, &u32)| {
            let id = self.dial(dial);
            let mut places = vec![None; self.positions[dial] as usize];
            places[at as usize] = Some(Item::new(format!("pointer of {id}"), self.position_name(at), Tone::Orange));
            LooseRing { id, places, goal: self.goal_of(dial).map(|goal| goal as usize) }
        };
        Figure::Grid(arrange::rings(dials.iter().enumerate().map(ring).collect()))
    }

    fn board(&self, layout: &Layout, id_prefix: &str, position_of: impl Fn(usize) -> Option<u32>) -> Grid {
        let Picture { rows, columns, .. } = layout.picture;
        let mut grid = Grid { rows, columns, holes: layout.picture.holes(), ..Grid::default() };
        for (dial, &cell) in layout.cells.iter().enumerate() {
            let at = position_of(dial);
            let label = at.map_or(ANYTHING.into(), |at| self.position_name(at));
            let tone = Tone::named(&label).unwrap_or(match at {
                None | Some(0) => Tone::Plain,
                Some(at) => Tone::nth(at as usize + 2),
            });
            grid.groups.push(Group { id: format!("{id_prefix}{cell}"), label, tone, cells: vec![cell], mark: None });
        }
        grid
    }
}
