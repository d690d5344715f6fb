use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::budget::Budget;

use super::{Graph, Model};

fn is_one_piece(nodes: &[bool], edges: &[(usize, usize)]) -> bool {
    let mut reached: Vec<usize> = nodes.iter().position(|&is_there| is_there).into_iter().collect();
    for _ in nodes {
        for (from, to) in edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]) {
            if reached.contains(&from) && nodes[to] && !reached.contains(&to) {
                reached.push(to);
            }
        }
    }
    reached.len() == nodes.iter().filter(|&&is_there| is_there).count()
}

fn subsets(size: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1 << size).map(move |bits| (0..size).map(|bit| bits >> bit & 1 == 1).collect())
}

fn random_edges(random: &mut Xoshiro256PlusPlus, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
    (0..edges).map(|_| (random.random_range(0..nodes), random.random_range(0..nodes))).collect()
}

#[test]
fn connected_graphs_are_counted_as_by_trying_all() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..30 {
        let (size, edges) = (4, random_edges(&mut random, 4, 6));
        let mut model = Model::new(&Budget::default()).unwrap();
        let mut graph = Graph::new((0..size).map(|_| model.flag()).collect());
        edges.iter().for_each(|&(one, other)| graph.join(one, other, model.flag()));
        model.clue(|model| model.connected(graph));
        let plain = subsets(size + edges.len()).filter(|bits| {
            let there = edges.iter().zip(&bits[size..]).filter(|&(_, &is_there)| is_there).map(|(&edge, _)| edge);
            is_one_piece(&bits[..size], &there.collect::<Vec<_>>())
        });
        assert_eq!(model.count().unwrap(), plain.count().into(), "{edges:?}");
    }
}

#[test]
fn islands_are_counted_as_by_trying_all() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for round in 0..80 {
        let (size, edges) = (1 + round % 8, random_edges(&mut random, 10, 16));
        let mut model = Model::new(&Budget::default()).unwrap();
        let mut graph = Graph::new((0..10).map(|_| model.flag()).collect());
        edges.iter().for_each(|&(one, other)| graph.join(one, other, Model::constant(true)));
        model.clue(|model| model.island(graph, 0, size));
        let fits = |bits: &Vec<bool>| bits.iter().filter(|&&it| it).count() == size && is_one_piece(bits, &edges);
        assert_eq!(model.count().unwrap(), subsets(10).filter(|bits| bits[0]).filter(fits).count().into(), "{edges:?}");
    }
}
