//! A board with one gap. A tile is known by its home, and a path is the cells that the gap goes to.

#[derive(Clone)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// The cells beside each cell. A hole has none.
    pub neighbours: Vec<Vec<usize>>,
    /// The home of what stands on each cell, the gap included.
    pub homes: Vec<usize>,
    pub gap: usize,
    /// The path so far.
    pub path: Vec<usize>,
    /// Where the gap was before each step of the path.
    trail: Vec<usize>,
}

impl Board {
    pub fn new(columns: usize, neighbours: Vec<Vec<usize>>, homes: Vec<usize>, gap: usize) -> Self {
        Self { rows: homes.len() / columns, columns, neighbours, homes, gap, path: Vec::new(), trail: Vec::new() }
    }

    /// The cells that are not holes.
    pub fn floor(&self) -> impl Iterator<Item = usize> {
        (0..self.homes.len()).filter(|&cell| !self.neighbours[cell].is_empty())
    }

    pub fn is_rectangle(&self) -> bool {
        self.rows.min(self.columns) > 1 && self.floor().count() == self.homes.len()
    }

    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| cell == home)
    }

    /// Rows plus columns apart.
    pub fn distance(&self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns) + (a % self.columns).abs_diff(b % self.columns)
    }

    /// Moves the gap to a neighbour. A step straight back shortens the path.
    pub fn step(&mut self, to: usize) {
        self.homes.swap(self.gap, to);
        if self.trail.pop_if(|before| *before == to).is_some() {
            self.path.pop();
        } else {
            self.trail.push(self.gap);
            self.path.push(to);
        }
        self.gap = to;
    }
}
