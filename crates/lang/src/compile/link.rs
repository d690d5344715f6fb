//! Adds a routine to the program, with single operations in place of common runs of them.

use super::Compiler;
use crate::ops::{Address, Calculation, Op, Slot};

/// A jump table covers the values below this.
const MOST_CASES: i64 = 64;
/// How many jumps in a row are followed.
const MOST_HOPS: usize = 32;

impl Compiler {
    /// Moves the routine from `code` to the program, and gives its address.
    pub(super) fn link(&mut self) -> Address {
        self.optimise();
        let start = self.program.code.len() as Address;
        for at in 0..self.code.len() {
            let mut op = self.switch(at, start).or_else(|| self.without_branch(at)).unwrap_or(self.code[at].0);
            op.target_mut().into_iter().for_each(|target| *target += start);
            self.program.code.push(op);
            self.program.sites.extend(self.code[at].1.take().map(|site| (start + at as Address, site)));
        }
        start
    }

    /// One operation in place of a test that only skips the next.
    fn without_branch(&self, at: usize) -> Option<Op> {
        let Op::IfNotEqual { a, b, target } = self.code[at].0 else { return None };
        match self.code[at + 1].0 {
            _ if target as usize != at + 2 => None,
            Op::Move { to, from } => Some(Op::MoveIfEqual { a, b, to, from }),
            Op::Calculate { how: Calculation::Add, to, a: count, b: step } if to == count && step == self.one => {
                Some(Op::CountIfEqual { a, b, count })
            }
            _ => None,
        }
    }

    /// The slot that this operation compares with a small constant, that constant, and where it goes if they are equal
    /// and if not.
    fn case(&self, at: usize) -> Option<(Slot, i64, [usize; 2])> {
        let (a, b, ways) = match self.code[at].0 {
            Op::IfEqual { a, b, target } => (a, b, [target as usize, at + 1]),
            Op::IfNotEqual { a, b, target } => (a, b, [at + 1, target as usize]),
            _ => return None,
        };
        self.known(b).filter(|value| (0..MOST_CASES).contains(value)).map(|value| (a, value, ways))
    }

    /// One jump through a table, in place of a chain of tests such as `if x == 'A' … elif x == 'B'`.
    fn switch(&mut self, at: usize, start: Address) -> Option<Op> {
        let (on, ..) = self.case(at)?;
        let this = &*self;
        let tests = |value: i64| {
            let test = move |at: usize| {
                this.case(at)
                    .filter(|case| case.0 == on)
                    .map(|(_, tested, ways)| (tested, ways[usize::from(tested != value)]))
            };
            std::iter::successors(test(at), move |&(_, next)| test(next)).take(MOST_HOPS)
        };
        tests(MOST_CASES).nth(1)?;
        let last = tests(MOST_CASES).map(|(tested, _)| tested + 1).max()?;
        let entries: Vec<_> = (0..last).chain([MOST_CASES]).filter_map(|value| tests(value).last()).collect();
        let table = self.program.jump_tables.len() as u32;
        self.program.jump_tables.extend(entries.into_iter().map(|(_, target)| start + target as Address));
        Some(Op::Switch { on, table, last: last as u32 })
    }
}
