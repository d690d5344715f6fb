//! What an option says, and the plain rules for whether that is true. Questions count from 1, and so do letters.

use std::sync::Arc;

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::formal::Formal;
use super::set::Set;

/// What a question's answer is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Letters(Set),
    /// The same as that question's answer, or not.
    Like(usize, bool),
    /// The same as the answer to the question after it.
    LikeNext,
}

/// The questions, of those `among`, that pass the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub among: Set,
    pub test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    First,
    Last,
}

/// Has one value or none, but for [`Term::Each`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Answer(usize),
    /// The letter that is the answer more often than any other.
    Commonest(Set),
    /// The letter that is the answer less often than any other, which may be never.
    Rarest(Set),
    Count(Group),
    /// How many different letters are answers.
    Variety(Set),
    /// The most times that any letter is the answer.
    Peak,
    /// The fewest, which may be none.
    Trough,
    LongestRun,
    /// How far apart two values are.
    Distance(Box<[Term; 2]>),
    /// How much greater the first value is, unless it is less.
    Excess(Box<[Term; 2]>),
    /// Counted from 1 at that end.
    Nth(usize, End, Group),
    Only(Group),
    Each(Group),
}

/// What the values of a term stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Letter,
    Number,
    Question,
}

/// For which of less, equal and greater a comparison holds.
pub type Order = [bool; 3];
pub const EQUAL: Order = [false, true, false];

pub fn is_in_order(one: usize, order: Order, other: usize) -> bool {
    order[(one.cmp(&other) as isize + 1) as usize]
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Is(Term, Set),
    Compare(Term, Order, Term),
    Not(Box<Claim>),
    All(Vec<Claim>),
    /// Each of these options of the same question, counted from 0, has that truth.
    Options(Set, bool),
    Formal(Arc<Formal>),
}

impl Term {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Answer(_) | Self::Commonest(_) | Self::Rarest(_) => Sort::Letter,
            Self::Nth(..) | Self::Only(_) | Self::Each(_) => Sort::Question,
            _ => Sort::Number,
        }
    }
}

impl Claim {
    pub const TRUE: Self = Self::All(Vec::new());

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }
}

/// A quiz with every answer filled in.
pub struct Sheet<'a> {
    pub answers: &'a [usize],
    pub letters: usize,
    pub budget: &'a Budget,
}

impl Sheet<'_> {
    /// `earlier` holds the truth of the options that this one speaks of.
    pub fn holds(&self, claim: &Claim, earlier: &[bool]) -> Result<bool> {
        Ok(match claim {
            Claim::Is(term, values) => self.values(term).iter().any(|&value| values.has(value)),
            Claim::Compare(one, order, other) => {
                self.pairs(one, other).into_iter().any(|(one, other)| is_in_order(one, *order, other))
            }
            Claim::Not(inner) => !self.holds(inner, earlier)?,
            Claim::All(claims) => {
                claims.iter().try_fold(true, |all, it| self.holds(it, earlier).map(|it| all && it))?
            }
            Claim::Options(options, truth) => options.iter().all(|option| earlier[option] == *truth),
            Claim::Formal(formal) => formal.is_true(self)?,
        })
    }

    fn answer(&self, question: usize) -> usize {
        self.answers[question - 1]
    }

    fn members(&self, group: &Group) -> Vec<usize> {
        let passes = |&question: &usize| match group.test {
            Test::Letters(letters) => letters.has(self.answer(question)),
            Test::Like(other, same) => (self.answer(question) == self.answer(other)) == same,
            Test::LikeNext => self.answers.get(question) == Some(&self.answer(question)),
        };
        group.among.iter().filter(passes).collect()
    }

    fn times(&self, letter: usize, among: &Set) -> usize {
        among.iter().filter(|&question| self.answer(question) == letter).count()
    }

    fn frequencies(&self) -> impl Iterator<Item = usize> {
        (1..=self.letters).map(|letter| self.times(letter, &Set::span(1, self.answers.len())))
    }

    fn outstanding(&self, among: &Set, beats: fn(usize, usize) -> bool) -> Vec<usize> {
        let times: Vec<usize> = (1..=self.letters).map(|letter| self.times(letter, among)).collect();
        let beaten = |letter: usize| times.iter().filter(|&&other| beats(times[letter - 1], other)).count();
        (1..=self.letters).filter(|&letter| beaten(letter) == self.letters - 1).collect()
    }

    fn pairs(&self, one: &Term, other: &Term) -> Vec<(usize, usize)> {
        let others = self.values(other);
        self.values(one).into_iter().flat_map(|one| others.iter().map(move |&other| (one, other))).collect()
    }

    fn values(&self, term: &Term) -> Vec<usize> {
        match term {
            Term::Answer(question) => vec![self.answer(*question)],
            Term::Commonest(among) => self.outstanding(among, |one, other| one > other),
            Term::Rarest(among) => self.outstanding(among, |one, other| one < other),
            Term::Count(group) => vec![self.members(group).len()],
            Term::Variety(among) => vec![(1..=self.letters).filter(|&letter| self.times(letter, among) > 0).count()],
            Term::Peak => self.frequencies().max().into_iter().collect(),
            Term::Trough => self.frequencies().min().into_iter().collect(),
            Term::LongestRun => self.answers.chunk_by(usize::eq).map(<[usize]>::len).max().into_iter().collect(),
            Term::Distance(two) => self.pairs(&two[0], &two[1]).iter().map(|pair| pair.0.abs_diff(pair.1)).collect(),
            Term::Excess(two) => self.pairs(&two[0], &two[1]).iter().filter_map(|it| it.0.checked_sub(it.1)).collect(),
            Term::Nth(nth, End::First, group) => self.members(group).into_iter().skip(nth - 1).take(1).collect(),
            Term::Nth(nth, End::Last, group) => self.members(group).into_iter().rev().skip(nth - 1).take(1).collect(),
            Term::Only(group) => Some(self.members(group)).filter(|members| members.len() == 1).unwrap_or_default(),
            Term::Each(group) => self.members(group),
        }
    }
}
