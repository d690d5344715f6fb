//! What is connected: one piece, one piece of a given size, one path and one loop.

use hashbrown::HashMap;
use unstuck_base::error::{Error, Result};
use unstuck_base::scene::Spot;
use unstuck_engines::sat::{Graph, Lit, Model};

use crate::board::{Board, EAST, SOUTH};
use crate::evaluate::Evaluator;
use crate::functions::{number, usage};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Piece,
    Island { root: Option<usize>, size: i64 },
    Path,
    Loop,
}

pub struct Network {
    shape: Shape,
    /// Each with whether it is there. For a path or a loop, that is left to its edges.
    nodes: Vec<(Value, Lit)>,
    edges: Vec<(usize, usize, Lit)>,
}

impl Evaluator<'_> {
    pub fn network(&mut self, name: &str, arguments: &[Value]) -> Result<Network> {
        let (nodes, edges) = match (name, arguments) {
            ("connected", [nodes]) | ("island", [nodes, _, _]) => (Some(nodes), None),
            ("connected", [nodes, edges]) => (Some(nodes), Some(edges)),
            ("path" | "loop", [edges]) => (None, Some(edges)),
            _ => return Err(usage(name)),
        };
        let mut network = Network { shape: Shape::Piece, nodes: Vec::new(), edges: Vec::new() };
        let mut places: HashMap<Value, usize> = HashMap::new();
        let listed = nodes.map(|nodes| self.items_of(nodes)).transpose()?.unwrap_or_default();
        for (node, guard) in listed.guarded() {
            let place = network.node(&mut places, node)?;
            network.nodes[place].1 = self.model.or(network.nodes[place].1, guard);
        }
        if let Some(edges) = edges {
            for (edge, guard) in self.items_of(edges)?.guarded() {
                let ends = self.fixed_items(edge)?;
                let [one, other] = &ends.items[..] else { return Err(Error::invalid("An edge has two ends.")) };
                let ends = (network.node(&mut places, one)?, network.node(&mut places, other)?);
                network.edges.push((ends.0, ends.1, guard));
            }
        } else {
            for (place, (node, _)) in network.nodes.iter().enumerate() {
                let Value::Spot(spot) = node else { return Err(usage(name)) };
                let onwards = self.board.steps(*spot, [EAST, SOUTH]).filter_map(|next| places.get(&Value::Spot(next)));
                network.edges.extend(onwards.map(|&next| (place, next, Model::constant(true))));
            }
        }
        self.spend(network.nodes.len() + network.edges.len())?;
        network.shape = match name {
            "island" => Shape::Island { root: places.get(&arguments[1]).copied(), size: number(&arguments[2])? },
            "path" => Shape::Path,
            "loop" => Shape::Loop,
            _ => Shape::Piece,
        };
        Ok(network)
    }
}

impl Network {
    fn node(&mut self, places: &mut HashMap<Value, usize>, node: &Value) -> Result<usize> {
        if !node.is_plain() {
            return Err(Error::invalid("List the places themselves, as in `c for c in cells if shaded[c]`."));
        }
        Ok(*places.entry(node.clone()).or_insert_with(|| {
            self.nodes.push((node.clone(), Model::constant(false)));
            self.nodes.len() - 1
        }))
    }

    /// Whether it holds, where nothing in it is unknown.
    pub fn plainly_holds(&self) -> Option<bool> {
        let mut is_there: Vec<bool> = self.nodes.iter().map(|node| Model::fixed(node.1)).collect::<Option<_>>()?;
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for &(one, other, literal) in &self.edges {
            if Model::fixed(literal)? {
                neighbours[one].push(other);
                neighbours[other].push(one);
            }
        }
        let with_degree = |degree: usize| neighbours.iter().filter(|next| next.len() == degree).count();
        if matches!(self.shape, Shape::Path | Shape::Loop) {
            is_there = neighbours.iter().map(|next| !next.is_empty()).collect();
        }
        let size = is_there.iter().filter(|&&it| it).count();
        let has_shape = match self.shape {
            Shape::Piece => true,
            Shape::Island { root, size: wanted } => root.is_some_and(|root| is_there[root]) && size as i64 == wanted,
            Shape::Path => with_degree(1) == 2 && with_degree(2) + 2 == size,
            Shape::Loop => size > 0 && with_degree(2) == size,
        };
        let mut stack: Vec<usize> = is_there.iter().position(|&it| it).into_iter().collect();
        while let Some(node) = stack.pop() {
            if std::mem::take(&mut is_there[node]) {
                stack.extend(&neighbours[node]);
            }
        }
        Some(has_shape && !is_there.contains(&true))
    }

    pub fn require(mut self, evaluator: &mut Evaluator) -> Result<()> {
        if let Some(holds) = self.plainly_holds() {
            evaluator.require_any([Model::constant(holds)]);
            return Ok(());
        }
        let (model, board) = (&mut evaluator.model, evaluator.board);
        if matches!(self.shape, Shape::Path | Shape::Loop) {
            self.require_degrees(model);
        }
        if self.shape == Shape::Loop && !board.wraps {
            self.colour_faces(model, board);
        }
        let mut graph = Graph::new(self.nodes.iter().map(|node| node.1).collect());
        self.edges.iter().for_each(|&(one, other, literal)| graph.join(one, other, literal));
        match self.shape {
            Shape::Island { root: Some(root), size: size @ 1.. } => model.island(graph, root, size as usize),
            Shape::Island { .. } => model.require([]),
            _ => model.connected(graph),
        }
        Ok(())
    }

    fn require_degrees(&mut self, model: &mut Model) {
        let mut edges_at = vec![Vec::new(); self.nodes.len()];
        for &(one, other, literal) in &self.edges {
            edges_at[one].push(literal);
            edges_at[other].push(literal);
        }
        let mut ends = Vec::new();
        for (node, edges) in self.nodes.iter_mut().zip(&edges_at) {
            node.1 = model.any(edges.iter().copied());
            model.count_within(edges, 0, 2);
            if self.shape == Shape::Path {
                ends.push(model.exactly(1, edges));
                continue;
            }
            ends.push(node.1);
            for lone in 0..edges.len() {
                model.require(edges.iter().enumerate().map(|(place, &edge)| if place == lone { !edge } else { edge }));
            }
        }
        model.require(ends);
    }

    /// A loop parts inside from outside. With a literal for each, the search learns that it crosses any cut an even
    /// number of times, which the edges alone make very slow to learn.
    fn colour_faces(&self, model: &mut Model, board: Board) {
        let mut steps: Vec<(Spot, Spot, Lit)> = Vec::new();
        for &(one, other, literal) in &self.edges {
            match (&self.nodes[one].0, &self.nodes[other].0) {
                (&Value::Spot(one), &Value::Spot(other))
                    if matches!((one.y.abs_diff(other.y), one.x.abs_diff(other.x)), (0, 2) | (2, 0))
                        && board.has(one)
                        && board.has(other) =>
                {
                    steps.push((one, other, literal));
                }
                _ => return,
            }
        }
        let mut faces: HashMap<Spot, Lit> = HashMap::new();
        for (one, other, edge) in steps {
            let middle = Spot { y: one.y.midpoint(other.y), x: one.x.midpoint(other.x) };
            let (down, right) = (i32::from(one.y == other.y), i32::from(one.x == other.x));
            let [near, far] = [-1, 1].map(|side| {
                let face = middle.shifted(side * down, side * right);
                let is_inner = board.has(face.shifted(-1, -1)) && board.has(face.shifted(1, 1));
                if is_inner { *faces.entry(face).or_insert_with(|| model.helper()) } else { Model::constant(false) }
            });
            for clause in [[!edge, near, far], [!edge, !near, !far], [edge, !near, far], [edge, near, !far]] {
                model.require(clause);
            }
        }
    }
}
