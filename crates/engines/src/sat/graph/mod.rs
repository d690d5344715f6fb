//! Constraints on graphs whose nodes and edges are there where their literals hold.

mod connected;
mod island;
mod search;
#[cfg(test)]
mod tests;

use super::propagator::Partial;
use super::{Lit, Model};

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    edge: usize,
    literal: Lit,
}

/// An undirected graph. An edge counts only while both of its nodes are there.
pub struct Graph {
    nodes: Vec<Lit>,
    arcs: Vec<Vec<Arc>>,
    edges: usize,
}

impl Graph {
    pub fn new(nodes: Vec<Lit>) -> Self {
        Self { arcs: vec![Vec::new(); nodes.len()], nodes, edges: 0 }
    }

    pub fn join(&mut self, one: usize, other: usize, literal: Lit) {
        if literal != Model::constant(false) {
            self.arcs[one].push(Arc { to: other, edge: self.edges, literal });
            self.arcs[other].push(Arc { to: one, edge: self.edges, literal });
            self.edges += 1;
        }
    }

    #[inline]
    fn is_open(&self, arc: Arc, partial: Partial<'_>) -> bool {
        !partial.fails(arc.literal) && !partial.fails(self.nodes[arc.to])
    }

    /// The literal that holds and shuts an arc.
    fn shut_by(&self, arc: Arc, partial: Partial<'_>) -> Lit {
        if partial.fails(arc.literal) { !arc.literal } else { !self.nodes[arc.to] }
    }

    /// All that can still be reached from a node, which it marks, and the literals that shut it in.
    fn flood(&self, start: usize, partial: Partial<'_>, is_seen: &mut [bool]) -> (Vec<usize>, Vec<Lit>) {
        let (mut reached, mut next) = (vec![start], 0);
        let mut is_inside = vec![false; self.nodes.len()];
        is_inside[start] = true;
        while let Some(&node) = reached.get(next) {
            next += 1;
            is_seen[node] = true;
            for &arc in &self.arcs[node] {
                if !is_inside[arc.to] && self.is_open(arc, partial) {
                    is_inside[arc.to] = true;
                    reached.push(arc.to);
                }
            }
        }
        let leaving = reached.iter().flat_map(|&node| &self.arcs[node]).filter(|arc| !is_inside[arc.to]);
        let cut = leaving.map(|&arc| self.shut_by(arc, partial)).collect();
        (reached, cut)
    }

    fn wakers(&self) -> Vec<Lit> {
        let nodes = self.nodes.iter().flat_map(|&node| [node, !node]);
        let mut wakers: Vec<Lit> = nodes.chain(self.arcs.iter().flatten().map(|arc| !arc.literal)).collect();
        wakers.sort_unstable();
        wakers.dedup();
        wakers
    }
}
