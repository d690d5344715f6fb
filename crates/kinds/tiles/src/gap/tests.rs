use std::sync::{Arc, Mutex};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use unstuck_base::budget::{Budget, Store};
use unstuck_engines::search::{Best, shortest};

use super::layout::Layout;
use super::patterns::Patterns;
use super::{Improver, prove};
use crate::space::Board;
use crate::task::Task;
use crate::tests::{numbered, rules, scrambled};

fn with_improver<T>(text: &str, job: impl FnOnce(&Task, &mut Improver) -> T) -> T {
    let puzzle = rules(text);
    let task = Task::new(&puzzle.shifts, &puzzle.labels, &puzzle.goal);
    job(&task, &mut Improver::new(&puzzle, &task, &Budget::default()).unwrap().unwrap())
}

#[test]
fn peeling_and_beams_solve_any_rectangle() {
    let (mut random, budget) = (Random::seed_from_u64(1), Budget::default());
    for _ in 0..150 {
        let [rows, columns] = [(); 2].map(|()| random.random_range(2..8));
        let goal = numbered(rows * columns, random.random_range(0..rows * columns));
        with_improver(&scrambled(&goal, columns, "gap", 600, &mut random), |task, improver| {
            let mut check = |route: unstuck_base::moves::Route<u32>| {
                let mut labels = task.start.clone();
                route.moves.iter().for_each(|&shift| task.shifts[shift as usize].turn(&mut labels));
                assert_eq!(labels.into_iter().map(Some).collect::<Vec<_>>(), task.goal);
            };
            let mut best = Best::new(&mut check);
            improver.begin(&budget, &mut best).unwrap();
            improver.improve(1, &budget, &mut best).unwrap();
            assert!(best.has_route());
        });
    }
}

#[test]
fn deepening_agrees_with_breadth_first_search_on_any_number_of_threads() {
    let mut random = Random::seed_from_u64(2);
    for (cells, columns, holes, moves) in
        [(16, 4, 0, 60), (15, 5, 0, 70), (25, 5, 0, 40), (20, 4, 3, 60), (9, 3, 0, 999)]
    {
        for _ in 0..12 {
            let mut goal = numbered(cells, random.random_range(holes..cells));
            goal[..holes].fill("#".into());
            let text = scrambled(&goal, columns, "gap", moves, &mut random);
            let [alone, shared] = [1, 3].map(|threads| {
                let (budget, mut ignore) = (Budget::default().with_threads(threads), drop);
                let mut best = Best::new(&mut ignore);
                let ended = with_improver(&text, |_, improver| prove(improver, &budget, &mut best));
                best.conclude(ended).unwrap()
            });
            let plain = with_improver(&text, |task, _| {
                let budget = Budget::default();
                let mut board = Board::new(task, &budget);
                let start = board.pack(&task.start);
                shortest(&mut board, &start, &budget).unwrap().route.unwrap()
            });
            assert!(alone.shortest && alone.moves.len() == plain.moves.len() && alone == shared, "{text}");
        }
    }
}

#[derive(Clone, Default)]
struct Shelf(Arc<Mutex<Vec<u8>>>);

impl Store for Shelf {
    fn load(&self, _: &str) -> Option<Vec<u8>> {
        Some(self.0.lock().unwrap().clone())
    }

    fn save(&self, _: &str, bytes: &[u8]) {
        *self.0.lock().unwrap() = bytes.to_vec();
    }
}

#[test]
fn only_intact_tables_of_the_same_layout_are_loaded() {
    let [corner, other_corner, edge] = [0, 15, 1].map(|gap| {
        let text = scrambled(&numbered(16, gap), 4, "gap", 9, &mut Random::seed_from_u64(3));
        with_improver(&text, |_, improver| Layout::of(improver.board()).0)
    });
    let shelf = Shelf::default();
    let budget = Budget::default().with_store(shelf.clone());
    let loads = |layout: &Layout| Patterns::plan(layout, 3).load(&budget).unwrap().is_some();
    assert!(!loads(&corner));
    Patterns::plan(&corner, 3).build(&corner, &budget).unwrap().save(&budget).unwrap();
    assert!(loads(&corner) && loads(&other_corner) && !loads(&edge));
    shelf.0.lock().unwrap()[100] ^= 1;
    assert!(!loads(&corner));
}
