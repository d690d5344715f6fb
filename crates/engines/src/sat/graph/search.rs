//! Depth-first search with low links (Hopcroft and Tarjan), which finds the nodes and edges that hold a graph together.

use super::{Arc, Graph, Model};

#[derive(Clone, Copy)]
pub struct Visit {
    pub node: usize,
    /// From the parent, whose place among the visits stands in `to`.
    pub arc: Arc,
    /// The earliest visit that this one's subtree has another edge to.
    pub low: usize,
    /// How many nodes the subtree has.
    pub size: usize,
    /// Whether one of them must be there.
    pub is_needed: bool,
}

impl Visit {
    pub fn parent(&self) -> usize {
        self.arc.to
    }

    /// Whether the subtree is cut off without the parent.
    pub fn hangs_on_parent(&self) -> bool {
        self.low >= self.parent()
    }

    pub fn hangs_on_edge(&self) -> bool {
        self.low > self.parent()
    }
}

const UNSEEN: usize = usize::MAX;

#[derive(Default)]
pub struct Search {
    /// The root first.
    pub visits: Vec<Visit>,
    places: Vec<usize>,
    /// A visit, and its next arc.
    stack: Vec<(usize, usize)>,
}

impl Search {
    pub fn has_seen(&self, node: usize) -> bool {
        self.places[node] != UNSEEN
    }

    pub fn run(
        &mut self,
        graph: &Graph,
        root: usize,
        is_open: impl Fn(Arc) -> bool,
        is_needed: impl Fn(usize) -> bool,
    ) {
        self.places.resize(graph.nodes.len(), UNSEEN);
        self.visits.drain(..).for_each(|visit| self.places[visit.node] = UNSEEN);
        let arc = Arc { to: 0, edge: usize::MAX, literal: Model::constant(true) };
        self.visits.push(Visit { node: root, arc, low: 0, size: 1, is_needed: true });
        self.places[root] = 0;
        let (mut at, mut next) = (0, 0);
        loop {
            let visit = self.visits[at];
            let Some(&arc) = graph.arcs[visit.node].get(next) else {
                let Some(resumed) = self.stack.pop() else { return };
                (at, next) = resumed;
                let parent = &mut self.visits[at];
                parent.low = parent.low.min(visit.low);
                parent.size += visit.size;
                parent.is_needed |= visit.is_needed;
                continue;
            };
            next += 1;
            if arc.edge == visit.arc.edge || !is_open(arc) {
                continue;
            }
            if self.places[arc.to] == UNSEEN {
                let (node, low) = (arc.to, self.visits.len());
                self.places[node] = low;
                self.visits.push(Visit { node, arc: Arc { to: at, ..arc }, low, size: 1, is_needed: is_needed(node) });
                self.stack.push((at, next));
                (at, next) = (low, 0);
            } else {
                self.visits[at].low = visit.low.min(self.places[arc.to]);
            }
        }
    }
}
