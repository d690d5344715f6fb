use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::{Budget, MEGABYTE};
use unstuck_base::error::Status;

use super::*;

/// One-way edges `(from, to, cost)`. A state is its node's number, repeated `width` times.
struct Graph {
    edges: Vec<(u64, u64, u64)>,
    goals: Vec<u64>,
    width: usize,
    two_ended: bool,
}

const NODES: u64 = 40;

impl Graph {
    fn random(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |end: u64| random.random_range(0..end);
        let edges = (0..80).map(|_| (below(NODES), below(NODES), below(4))).collect();
        let goals = (0..=below(3)).map(|_| below(NODES)).collect();
        Self { edges, goals, width: 1 + seed as usize % 3, two_ended: seed.is_multiple_of(2) }
    }

    /// Bellman and Ford's distances from node 0 to the goals that it leads to.
    fn distances(&self, price: fn(u64) -> u64) -> Vec<(u64, u64)> {
        let mut distances = vec![u64::MAX; NODES as usize];
        distances[0] = 0;
        for &(from, to, cost) in (0..NODES).flat_map(|_| &self.edges) {
            distances[to as usize] = distances[to as usize].min(distances[from as usize].saturating_add(price(cost)));
        }
        self.goals.iter().map(|&goal| (goal, distances[goal as usize])).filter(|&(_, far)| far < u64::MAX).collect()
    }

    /// Where a route ends, and its cost.
    fn walk(&self, route: &Route<u32>) -> (u64, u64) {
        assert!(route.shortest);
        let end = route.moves.iter().map(|&id| self.edges[id as usize]).fold((0, 0), |(at, sum), (from, to, cost)| {
            assert_eq!(at, from);
            (to, sum + cost)
        });
        assert!(self.goals.contains(&end.0));
        end
    }
}

impl Space for Graph {
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<()> {
        for (id, &(_, to, cost)) in (0..).zip(&self.edges).filter(|(_, edge)| edge.0 == state[0]) {
            next.push_costing(id, cost, &vec![to; self.width]);
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool> {
        Ok(self.goals.contains(&state[0]))
    }

    fn value(&mut self, goal: &[u64]) -> Result<i64> {
        Ok(goal[0] as i64 % 2)
    }

    fn goals(&mut self, most: usize) -> Option<Vec<u64>> {
        let words = self.goals.iter().flat_map(|&goal| vec![goal; self.width]);
        (self.two_ended && self.goals.len() <= most).then(|| words.collect())
    }

    fn expand_back(&mut self, state: &[u64], earlier: &mut Successors) -> Result<()> {
        for edge in self.edges.iter().filter(|edge| edge.1 == state[0]) {
            earlier.push(0, &vec![edge.0; self.width]);
        }
        Ok(())
    }
}

#[test]
fn every_method_agrees_with_plain_relaxation() {
    for seed in 0..600 {
        let (mut graph, budget) = (Graph::random(seed), Budget::default());
        let start = vec![0; graph.width];

        let route = shortest(&mut graph, &start, &budget).unwrap().route;
        let moves = route.inspect(|route| _ = graph.walk(route)).map(|route| route.moves.len() as u64);
        assert_eq!(moves, graph.distances(|_| 1).iter().map(|goal| goal.1).min(), "seed {seed}");

        let costs = graph.distances(|cost| cost);
        let route = cheapest(&mut graph, &start, &budget, &mut drop).unwrap().route;
        assert_eq!(route.map(|route| graph.walk(&route).1), costs.iter().map(|goal| goal.1).min(), "seed {seed}");

        let merit = |(goal, cost): (u64, u64)| (goal % 2, std::cmp::Reverse(cost));
        let route = maximize(&mut graph, &start, &budget, &mut drop).unwrap().route;
        assert_eq!(route.map(|route| merit(graph.walk(&route))), costs.into_iter().map(merit).max(), "seed {seed}");
    }
}

/// The numbers below `end` as a binary tree, in states of 128 bits.
struct Tree {
    end: u64,
    all_goals: bool,
}

impl Space for Tree {
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<()> {
        for (id, child) in (0..).zip([2 * state[1] + 1, 2 * state[1] + 2]).filter(|&(_, child)| child < self.end) {
            next.push(id, &[7, child]);
        }
        Ok(())
    }

    fn is_goal(&mut self, _: &[u64]) -> Result<bool> {
        Ok(self.all_goals)
    }

    fn value(&mut self, goal: &[u64]) -> Result<i64> {
        Ok(goal[1] as i64)
    }
}

#[test]
fn a_state_of_128_bits_takes_at_most_48_bytes() {
    // Just past a doubling of the index, where a state costs the most.
    let end = (3 << 16) + 10;
    let budget = Budget::default().with_memory_limit(48 * end);
    let mut tree = Tree { end: end as u64, all_goals: false };
    assert_eq!(shortest(&mut tree, &[7, 0], &budget).unwrap(), Outcome { route: None, reached: end });
    assert_eq!(cheapest(&mut tree, &[7, 0], &budget, &mut drop).unwrap(), Outcome { route: None, reached: end });
}

#[test]
fn a_limit_leaves_a_bound_or_the_best_so_far() {
    let budget = Budget::default().with_memory_limit(MEGABYTE);
    let error = shortest(&mut Tree { end: u64::MAX, all_goals: false }, &[7, 0], &budget).unwrap_err();
    assert_eq!((error.status(), error.field("lower_bound")), (Status::Stopped, Some(&15.into())));

    let outcome = maximize(&mut Tree { end: u64::MAX, all_goals: true }, &[7, 0], &budget, &mut drop).unwrap();
    assert!(outcome.route.is_some_and(|route| !route.shortest && route.moves.len() == 14));
    assert_eq!(budget.memory_left(), MEGABYTE);

    let late = Budget::default().with_time_limit(Duration::ZERO);
    let error = shortest(&mut Tree { end: u64::MAX, all_goals: false }, &[7, 0], &late).unwrap_err();
    assert!(error.reason().contains("time limit"));
}
