//! A constraint that reads its unknowns in turn and keeps a state, such as a running sum.
//!
//! It is unrolled into a decision diagram from which the states that lead nowhere are removed.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{Lit, Model};

/// The values that an unknown may have, of which it has exactly one.
pub type Cases = Vec<(i64, Lit)>;

const ARC_BYTES: usize = 24;
const DEAD: usize = usize::MAX;

impl Model {
    /// Requires that `step` leads from `start` through all the inputs to a state that is accepted.
    pub fn automaton<State: Clone + Eq + Hash>(
        &mut self,
        inputs: &[Cases],
        start: State,
        step: impl Fn(usize, &State, i64) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> unstuck_base::error::Result<()> {
        let (mut states, mut layers, mut arcs) = (vec![start], Vec::new(), 0);
        let mut memory = self.budget.reserve(0)?;
        for (place, cases) in inputs.iter().enumerate() {
            arcs += states.len() * cases.len();
            memory.resize(arcs * ARC_BYTES)?;
            self.budget.check()?;
            let (mut numbers, mut next) = (HashMap::new(), Vec::new());
            let mut targets = Vec::with_capacity(states.len() * cases.len());
            for (state, &(value, _)) in states.iter().flat_map(|state| cases.iter().map(move |case| (state, case))) {
                targets.push(step(place, state, value).map_or(DEAD, |state| {
                    *numbers.entry(state.clone()).or_insert_with(|| {
                        next.push(state);
                        next.len() - 1
                    })
                }));
            }
            layers.push(targets);
            states = next;
        }
        // From the end, so that states with the same future become one. A node's literal says that its future is met.
        let mut later: Vec<Lit> = states.iter().map(|state| Self::constant(accepts(state))).collect();
        for (targets, cases) in layers.iter().zip(inputs).rev() {
            let mut nodes: HashMap<Vec<Lit>, Lit> = HashMap::new();
            let mut these = Vec::new();
            for targets in targets.chunks(cases.len().max(1)) {
                let children =
                    targets.iter().map(|&target| later.get(target).copied().unwrap_or(Self::constant(false)));
                these.push(*nodes.entry(children.collect()).or_insert_with_key(|children| self.node(cases, children)));
            }
            self.require(nodes.into_values().collect::<std::collections::BTreeSet<Lit>>());
            later = these;
        }
        self.require(later.first().copied());
        Ok(())
    }

    fn node(&mut self, cases: &Cases, children: &[Lit]) -> Lit {
        if children.iter().all(|&child| child == children[0]) {
            return children[0];
        }
        let node = self.literal();
        let live = || cases.iter().zip(children).filter(|&(_, &child)| child != Self::constant(false));
        for (&(_, case), &child) in cases.iter().zip(children) {
            self.define([!node, !case, child]);
            self.define([node, !case, !child]);
        }
        self.define(live().map(|(&(_, case), _)| case).chain([!node]));
        self.define(live().map(|(_, &child)| child).chain([!node]));
        node
    }
}
