//! The nodes that are there are one piece of a given size, round a given root.
//!
//! The *slack* is how many nodes are still to be added. No node joins that takes more than those to reach, and a node
//! must join if too few can be reached without it.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::search::Search;
use super::{Graph, Lit, Model, Partial};
use crate::sat::propagator::Propagator;

const FAR: usize = usize::MAX;

struct Island {
    graph: Graph,
    root: usize,
    size: usize,
    scratch: RefCell<(Search, Reach)>,
}

#[derive(Default)]
struct Reach {
    /// For each node, the fewest that must be added to join it to the root.
    costs: Vec<usize>,
    queue: VecDeque<usize>,
}

impl Model {
    /// Requires that the graph is one piece of `size` nodes, among them `root`. Its edges must be constant.
    pub fn island(&mut self, mut graph: Graph, root: usize, size: usize) {
        self.require([graph.nodes[root]]);
        graph.nodes[root] = Self::constant(true);
        self.propagate(Island { graph, root, size, scratch: RefCell::default() });
    }
}

impl Island {
    fn there(&self, partial: Partial<'_>) -> impl Iterator<Item = Lit> {
        self.graph.nodes.iter().copied().filter(move |&node| partial.holds(node))
    }

    /// Breadth-first search with costs of 0 and 1. A node's cost is the same from every side, so the first is the least.
    fn reach(&self, partial: Partial<'_>, slack: usize, reach: &mut Reach) {
        let Reach { costs, queue } = reach;
        costs.clear();
        costs.resize(self.graph.nodes.len(), FAR);
        costs[self.root] = 0;
        queue.push_back(self.root);
        while let Some(node) = queue.pop_front() {
            for &arc in &self.graph.arcs[node] {
                if costs[arc.to] != FAR {
                    continue;
                }
                if partial.holds(self.graph.nodes[arc.to]) {
                    costs[arc.to] = costs[node];
                    queue.push_front(arc.to);
                } else if costs[node] < slack && self.graph.is_open(arc, partial) {
                    costs[arc.to] = costs[node] + 1;
                    queue.push_back(arc.to);
                }
            }
        }
    }
}

impl Propagator for Island {
    fn wakers(&self) -> Vec<Lit> {
        self.graph.wakers()
    }

    fn propagate(&self, partial: Partial<'_>, forced: &mut Vec<Lit>) -> bool {
        let (nodes, (search, reach)) = (&self.graph.nodes, &mut *self.scratch.borrow_mut());
        let Some(slack) = self.size.checked_sub(self.there(partial).count()) else { return false };
        self.reach(partial, slack, reach);
        let mut room = 0;
        for (&node, &cost) in nodes.iter().zip(&reach.costs) {
            if cost != FAR {
                room += 1;
            } else if partial.holds(node) {
                return false;
            } else if !partial.fails(node) {
                forced.push(!node);
            }
        }
        if room < self.size || slack == 0 {
            return room >= self.size;
        }
        search.run(&self.graph, self.root, |arc| reach.costs[arc.to] != FAR, |node| partial.holds(nodes[node]));
        for visit in &search.visits[1..] {
            let (node, parent) = (nodes[visit.node], nodes[search.visits[visit.parent()].node]);
            if room == self.size && !partial.holds(node) {
                forced.push(node);
            }
            let is_wanted = visit.is_needed || room - visit.size <= self.size;
            if is_wanted && visit.hangs_on_parent() && !partial.holds(parent) {
                forced.push(parent);
            }
        }
        true
    }

    fn refute(&self, partial: Partial<'_>, because: &mut Vec<Lit>) {
        let (graph, nodes) = (&self.graph, &self.graph.nodes);
        let Some(slack) = self.size.checked_sub(self.there(partial).count()) else {
            return because.extend(self.there(partial).take(self.size + 1));
        };
        let mut is_seen = vec![false; nodes.len()];
        let (reached, cut) = graph.flood(self.root, partial, &mut is_seen);
        if reached.len() < self.size {
            return because.extend(cut);
        }
        if let Some(stray) = (0..nodes.len()).find(|&node| !is_seen[node] && partial.holds(nodes[node])) {
            let (_, its_cut) = graph.flood(stray, partial, &mut is_seen);
            return because
                .extend(if its_cut.len() < cut.len() { its_cut } else { cut }.into_iter().chain([nodes[stray]]));
        }
        // It is the slack that falls short, which depends on every node that is there.
        let reach = &mut self.scratch.borrow_mut().1;
        self.reach(partial, slack, reach);
        because.extend(self.there(partial));
        for node in (0..nodes.len()).filter(|&node| reach.costs[node] < slack) {
            let shut = graph.arcs[node].iter().filter(|&&arc| !graph.is_open(arc, partial));
            because.extend(shut.map(|&arc| graph.shut_by(arc, partial)));
        }
    }
}
