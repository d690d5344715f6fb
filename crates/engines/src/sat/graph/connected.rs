//! All nodes that are there can reach each other.
//!
//! A node that is cut off from one that is there is not there; a cut node or a bridge between two that are there is.

use std::cell::RefCell;

use super::search::Search;
use super::{Graph, Lit, Model, Partial};
use crate::sat::propagator::Propagator;

struct Connected {
    graph: Graph,
    search: RefCell<Search>,
}

impl Model {
    /// Requires that the graph is in one piece, or empty.
    pub fn connected(&mut self, graph: Graph) {
        self.propagate(Connected { graph, search: RefCell::default() });
    }
}

impl Propagator for Connected {
    fn wakers(&self) -> Vec<Lit> {
        self.graph.wakers()
    }

    fn propagate(&self, partial: Partial<'_>, forced: &mut Vec<Lit>) -> bool {
        let (graph, search) = (&self.graph, &mut *self.search.borrow_mut());
        let Some(root) = graph.nodes.iter().position(|&node| partial.holds(node)) else { return true };
        search.run(graph, root, |arc| graph.is_open(arc, partial), |node| partial.holds(graph.nodes[node]));
        for (node, &literal) in graph.nodes.iter().enumerate() {
            if search.has_seen(node) || partial.fails(literal) {
                continue;
            }
            if partial.holds(literal) {
                return false;
            }
            forced.push(!literal);
        }
        for visit in search.visits[1..].iter().filter(|visit| visit.is_needed && visit.hangs_on_parent()) {
            let parent = graph.nodes[search.visits[visit.parent()].node];
            if !partial.holds(parent) {
                forced.push(parent);
            }
            if visit.hangs_on_edge() && !partial.holds(visit.arc.literal) {
                forced.push(visit.arc.literal);
            }
        }
        true
    }

    fn refute(&self, partial: Partial<'_>, because: &mut Vec<Lit>) {
        let nodes = &self.graph.nodes;
        let mut is_seen = vec![false; nodes.len()];
        // Each piece with a node that is there: the oldest such node, and what shuts the piece in.
        let mut pieces: Vec<(Lit, Vec<Lit>)> = Vec::new();
        for (node, &literal) in nodes.iter().enumerate() {
            if !is_seen[node] && partial.holds(literal) {
                let (reached, cut) = self.graph.flood(node, partial, &mut is_seen);
                let there = reached.iter().map(|&node| nodes[node]).filter(|&node| partial.holds(node));
                pieces.push((there.min_by_key(|&node| partial.age(node)).unwrap_or(literal), cut));
            }
        }
        pieces.sort_by_key(|(_, cut)| cut.len());
        let (inside, cut) = &pieces[0];
        let outside = pieces[1..].iter().map(|&(node, _)| node).min_by_key(|&node| partial.age(node));
        because.extend(cut.iter().copied().chain([*inside]).chain(outside));
    }
}
