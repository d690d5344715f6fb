//! A route for large boards whose moves need no gap, by rotating three tiles at a time.
//!
//! Where two moves share exactly one cell, making both and then taking both back rotates three tiles and leaves the
//! rest alone. Any other three tiles are first carried to those cells, and carried back afterwards. A search over the
//! triples of cells finds the shortest such sequence for each.

use hashbrown::{HashMap, HashSet};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::{Budget, Reservation};
use unstuck_base::error::Result;
use unstuck_engines::search::Best;

use super::shifts::Shift;
use super::task::{Task, is_odd};

/// The table has an entry for every three cells.
const MOST_CELLS: usize = 256;

/// The tile on the first cell goes to the second, that one to the third, and that one to the first.
type Triple = [u8; 3];

struct Turn {
    shift: u32,
    /// Where each cell's tile goes.
    image: Vec<u8>,
    /// The turn that takes this one back.
    back: usize,
}

#[derive(Clone, Copy)]
struct Recipe {
    /// 0 where there is none.
    moves: u16,
    /// With 4 moves, the two turns. With more, the turn that leads to a shorter recipe.
    turns: [u16; 2],
}

pub struct Sorter<'a> {
    task: &'a Task<'a>,
    turns: Vec<Turn>,
    recipes: Option<(Vec<Recipe>, Reservation)>,
}

impl<'a> Sorter<'a> {
    pub fn new(task: &'a Task) -> Self {
        let cells = task.start.len();
        let usable = (0..).zip(task.shifts).filter(|(_, shift)| cells <= MOST_CELLS && shift.room().next().is_none());
        let image = |shift: &Shift| {
            let mut image: Vec<u8> = (0..=u8::MAX).take(cells).collect();
            shift.arrows().for_each(|(from, to)| image[from] = to as u8);
            image
        };
        let mut images: Vec<_> = usable.map(|(id, it)| (id, image(it), image(&it.reversed(String::new())))).collect();
        let known: HashSet<Vec<u8>> = images.iter().map(|(_, image, _)| image.clone()).collect();
        images.retain(|(_, _, inverse)| known.contains(inverse));
        let places: HashMap<&Vec<u8>, usize> = images.iter().map(|(_, image, _)| image).zip(0..).collect();
        let turn = |(shift, image, inverse): &(u32, Vec<u8>, _)| Turn {
            shift: *shift,
            image: image.clone(),
            back: places[&inverse],
        };
        Self { task, turns: images.iter().map(turn).collect(), recipes: None }
    }

    /// Offers the best of several routes, each with an opening of its own.
    pub fn improve(&mut self, effort: u64, budget: &Budget, best: &mut Best) -> Result<()> {
        if self.turns.is_empty() {
            return Ok(());
        }
        let cells = self.task.start.len();
        if self.recipes.is_none() {
            let reservation = budget.reserve(cells.pow(3) * (size_of::<Recipe>() + size_of::<Triple>()))?;
            self.recipes = Some((self.find_recipes(budget)?, reservation));
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(budget.seed() ^ effort);
        for attempt in 0..(effort / (cells.pow(3) / 16 + 1024) as u64).clamp(4, 4096) {
            let opening = (0..attempt % 4).map(|_| random.random_range(0..self.turns.len())).collect();
            let Some(turns) = self.sort(opening, budget)? else { continue };
            best.offer(turns.into_iter().map(|turn| self.turns[turn].shift).collect());
        }
        Ok(())
    }

    /// A triple has three spellings; the one that begins with its lowest cell stands for all.
    fn slot(&self, [a, b, c]: Triple) -> usize {
        let first = if a < b && a < c {
            [a, b, c]
        } else if b < c {
            [b, c, a]
        } else {
            [c, a, b]
        };
        first.iter().fold(0, |slot, &cell| slot * self.task.start.len() + usize::from(cell))
    }

    fn find_recipes(&self, budget: &Budget) -> Result<Vec<Recipe>> {
        let cells = self.task.start.len();
        let (mut recipes, mut found) = (Vec::with_capacity(cells.pow(3)), Vec::<Triple>::new());
        for _ in 0..cells {
            budget.check()?;
            recipes.resize(recipes.len() + cells * cells, Recipe { moves: 0, turns: [0; 2] });
        }
        let mut touching = vec![Vec::new(); cells];
        for (first, a) in (0..).zip(&self.turns) {
            budget.check()?;
            let moved = || (0..=u8::MAX).zip(&a.image).filter(|(cell, to)| cell != *to).map(|(cell, _)| cell);
            moved().for_each(|cell| touching[usize::from(cell)].push(usize::from(first)));
            for (second, b) in (0..).zip(&self.turns) {
                let mut shared = moved().filter(|&cell| b.image[usize::from(cell)] != cell);
                let (Some(cell), None) = (shared.next(), shared.next()) else { continue };
                let before = |turn: &Turn| self.turns[turn.back].image[usize::from(cell)];
                let triple = [before(a), cell, before(b)];
                recipes[self.slot(triple)] = Recipe { moves: 4, turns: [first, second] };
                found.push(triple);
            }
        }
        let mut next = 0;
        while let Some(&triple) = found.get(next) {
            if next % 256 == 0 {
                budget.check()?;
            }
            next += 1;
            let moves = recipes[self.slot(triple)].moves.saturating_add(2);
            for turn in triple.iter().flat_map(|&cell| &touching[usize::from(cell)]).map(|&turn| &self.turns[turn]) {
                let carried = triple.map(|cell| turn.image[usize::from(cell)]);
                let recipe = &mut recipes[self.slot(carried)];
                if recipe.moves == 0 {
                    *recipe = Recipe { moves, turns: [turn.back as u16, 0] };
                    found.push(carried);
                }
            }
        }
        Ok(recipes)
    }

    fn recipe(&self, triple: Triple) -> Option<Recipe> {
        self.recipes.as_ref().map(|(recipes, _)| recipes[self.slot(triple)]).filter(|recipe| recipe.moves > 0)
    }

    fn spell(&self, triple: Triple) -> Option<Vec<usize>> {
        let recipe = self.recipe(triple)?;
        let [first, second] = recipe.turns.map(usize::from);
        if recipe.moves == 4 {
            return Some(vec![first, second, self.turns[first].back, self.turns[second].back]);
        }
        let inner = self.spell(triple.map(|cell| self.turns[first].image[usize::from(cell)]))?;
        Some([&[first][..], &inner, &[self.turns[first].back]].concat())
    }

    fn sort(&self, mut route: Vec<usize>, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let (task, cells) = (self.task, self.task.start.len());
        let mut opened =
            Task { orbits: task.orbits.clone(), start: task.start.clone(), goal: task.goal.clone(), ..*task };
        route.iter().for_each(|&turn| task.shifts[self.turns[turn].shift as usize].turn(&mut opened.start));
        let mut homes = opened.homes();
        // Rotations of three are even. Where no two tiles can trade homes, another opening will be of the right parity.
        for orbit in &task.orbits {
            if is_odd(&homes, orbit.iter().copied()) {
                let mut pairs = orbit.iter().flat_map(|&a| orbit.iter().map(move |&b| (a, b)));
                let Some((a, b)) = pairs.find(|&(a, b)| a < b && opened.may_trade(&homes, a, b)) else {
                    return Ok(None);
                };
                homes.swap(a, b);
            }
        }
        loop {
            budget.check()?;
            let astray: Vec<usize> = (0..cells).filter(|&cell| homes[cell] != cell).collect();
            if astray.is_empty() {
                return Ok(Some(route));
            }
            let triples =
                astray.iter().flat_map(|&a| astray.iter().map(move |&c| (a, c))).map(|(a, c)| [a, homes[a], c]);
            let priced = triples.filter(|&[a, b, c]| c != a && c != b).filter_map(|[a, b, c]| {
                let settled = 1 + u32::from(homes[b] == c) + u32::from(homes[c] == a);
                Some((u32::from(self.recipe([a, b, c].map(|cell| cell as u8))?.moves) * 6 / settled, [a, b, c]))
            });
            let Some((_, [a, b, c])) = priced.min() else { return Ok(None) };
            [homes[b], homes[c], homes[a]] = [homes[a], homes[b], homes[c]];
            for turn in self.spell([a, b, c].map(|cell| cell as u8)).into_iter().flatten() {
                if route.pop_if(|last| self.turns[*last].back == turn).is_none() {
                    route.push(turn);
                }
            }
        }
    }
}
