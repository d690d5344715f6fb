//! The points where a sentence can be read in several ways.
//!
//! The reader never picks one. It reads the sentence again for each way, and compares the results.

use std::cell::RefCell;
use std::ops::Range;

/// Words that can mean several things.
#[derive(Clone, Debug)]
pub struct Fork {
    pub words: Range<usize>,
    /// What is said of those words in a question.
    pub why: &'static str,
    pub ways: usize,
}

/// The way that one reading takes at each fork.
#[derive(Default)]
pub struct Forks {
    /// At any other fork, the first way is taken.
    decided: Vec<(Fork, usize)>,
    met: RefCell<Vec<Fork>>,
}

impl Fork {
    fn is(&self, other: &Self) -> bool {
        self.words.start == other.words.start && self.why == other.why
    }
}

impl Forks {
    /// Which of so many ways to go.
    pub fn way(&self, words: Range<usize>, why: &'static str, ways: usize) -> usize {
        let fork = Fork { words, why, ways };
        if let Some((_, way)) = self.decided.iter().find(|(known, _)| known.is(&fork)) {
            return (*way).min(ways - 1);
        }
        let mut met = self.met.borrow_mut();
        if ways > 1 && !met.iter().any(|known| known.is(&fork)) {
            met.push(fork);
        }
        0
    }

    /// Whether to go the second of two ways.
    pub fn turns(&self, words: Range<usize>, why: &'static str) -> bool {
        self.way(words, why, 2) == 1
    }

    pub fn is_straight(&self) -> bool {
        self.decided.is_empty() && self.met.borrow().is_empty()
    }

    /// The last fork at which this reading left the first way.
    pub fn last_turn(&self) -> Option<&Fork> {
        self.decided.last().map(|(fork, _)| fork)
    }

    /// After a reading, the others that first part from it at one of the forks that it met.
    pub fn branches(&self) -> Vec<Self> {
        let (mut branches, mut decided) = (Vec::new(), self.decided.clone());
        for fork in self.met.borrow().iter() {
            for way in 1..fork.ways {
                let decided = [&decided[..], &[(fork.clone(), way)]].concat();
                branches.push(Self { decided, met: RefCell::default() });
            }
            decided.push((fork.clone(), 0));
        }
        branches
    }
}
