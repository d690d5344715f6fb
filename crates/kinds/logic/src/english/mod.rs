//! Reads a clue's English.
//!
//! A sentence becomes `tokens`; those become `pieces` (`mentions` of values, `places`, `relations` and single words);
//! and a small grammar (`statements`, `predicates`, `descriptions`, `objects`) must then find a part for every piece. A word
//! that could change the meaning is in the `lexicon`, and a sentence with one left over is declined.

mod amounts;
mod comparisons;
mod cursor;
mod descriptions;
mod leftovers;
mod lexicon;
mod mentions;
mod objects;
mod pieces;
mod places;
mod predicates;
mod relations;
mod senses;
mod statements;
mod strangers;
mod tokens;
#[allow(dead_code)]
pub mod wordnet;

use std::ops::Range;

use self::cursor::Parser;
pub use self::cursor::Topic;
pub use self::lexicon::{Class, TITLES};
use self::mentions::Index;
use self::pieces::{Cutter, Part, Piece};
pub use self::senses::Sense;
pub use self::tokens::{Token, stem, tokens};
use super::fact::Fact;
use super::grid::{Grid, Thing};
use unstuck_base::budget::Budget;
use unstuck_base::words::quoted;

pub const MOST_WORDS: usize = 400;

/// Why a sentence was not read.
#[derive(Debug)]
pub struct Problem {
    /// The words to blame, of which `what` is said; none where it is the whole sentence.
    pub words: Range<usize>,
    what: String,
    says_how_to_mend: bool,
    /// Whether a word looks like a value, but is none.
    pub is_about_a_value: bool,
}

impl Problem {
    fn new(words: Range<usize>, what: impl Into<String>) -> Self {
        Self { words, what: what.into(), says_how_to_mend: false, is_about_a_value: false }
    }

    fn mended(words: Range<usize>, what: impl Into<String>) -> Self {
        Self { says_how_to_mend: true, ..Self::new(words, what) }
    }
}

pub struct Reader<'a> {
    grid: &'a Grid,
    index: Index<'a>,
    /// Whether the rows stand in a line that the clues speak of.
    is_spatial: bool,
    has_floors: bool,
    /// A puzzle that says "directly left" in one clue does not mean it in another.
    says_directly: bool,
}

impl<'a> Reader<'a> {
    pub fn new(grid: &'a Grid, sentences: &[Vec<Token<'_>>], budget: &Budget) -> unstuck_base::error::Result<Self> {
        let pairs = || sentences.iter().flat_map(|words| words.windows(2));
        let is_spatial = |pair: &[Token<'_>]| {
            pair[0].is("left right") && pair[1].is("of")
                || pair[0].is("next adjacent") && pair[1].is("to door")
                || pair[1].is("beside sits seated neighbor neighbour neighbors neighbours leftmost rightmost")
                || pair[0].is("the far") && pair[1].is("left right")
                || pair[0].is("either the") && pair[1].is("end ends middle")
                || pair[0].is_ordinal && pair[1].is("house seat chair")
        };
        let is_direct = |words: &Vec<Token<'_>>| {
            let is_side = |at: usize| words[at + 1..].iter().take(3).any(|word| word.is("left right"));
            (0..words.len()).any(|at| words[at].is("directly immediately immediate exactly just") && is_side(at))
        };
        Ok(Self {
            grid,
            index: Index::new(grid, sentences, budget)?,
            is_spatial: pairs().any(is_spatial),
            has_floors: pairs().any(|pair| pair[1].is("floor floors storey shelf shelves")),
            says_directly: sentences.iter().any(is_direct),
        })
    }

    /// The values that the sentence names, each by its first meaning.
    pub fn mentioned(&self, words: &[Token<'_>]) -> Vec<Thing> {
        let (mut things, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let mention = self.index.find(words, at).filter(|mention| !mention.is_doubtful);
            at += mention.as_ref().map_or(1, |mention| mention.length);
            things.extend(mention.map(|mention| mention.things[0]));
        }
        things
    }

    /// What the sentence says. `topic` is whom its pronouns may mean, and is brought up to date.
    pub fn read(&self, words: &[Token<'_>], topic: &mut Topic) -> Result<Fact, Problem> {
        if words.len() > MOST_WORDS {
            return Err(Problem::mended(0..0, format!("A sentence may have at most {MOST_WORDS} words. Split it up.")));
        }
        let earlier = std::mem::take(topic);
        let attempt = |is_eager: bool| self.parse(words, &Cutter::cut(self, words, is_eager)?, earlier);
        let (fact, next) = attempt(false).or_else(|problem| attempt(true).map_err(|_| problem))?;
        *topic = next;
        Ok(fact)
    }

    fn parse(&self, words: &[Token<'_>], pieces: &[Piece], topic: Topic) -> Result<(Fact, Topic), Problem> {
        let mut parser = Parser::new(self.grid, words, pieces, topic);
        let fact = parser.sentence();
        if parser.is_spent() {
            return Err(Problem::mended(0..0, "It is too involved. Split it into shorter sentences."));
        }
        if let Some(fact) = fact {
            return self.check(&fact).map(|()| (fact, parser.topic));
        }
        let stuck = pieces.get(parser.furthest).filter(|piece| !piece.words.is_empty());
        let stuck = stuck.filter(|_| !parser.is_clause_end(parser.furthest));
        Err(match (parser.unclear, stuck) {
            (Some(at), _) => Problem::new(pieces[at].words.clone(), "leaves open who is meant."),
            (None, Some(Piece { part: Part::Word(_), words: at })) if words[at.start].number.is_some() => {
                Problem::new(at.clone(), "is not a listed value, nor an amount that I can place.")
            }
            (None, Some(piece)) => {
                Problem::new(piece.words.clone(), "could change the meaning, and I cannot tell how.")
            }
            (None, None) => {
                Problem::new(0..0, "I cannot tell which two values it connects; a word for one may need an alias.")
            }
        })
    }

    /// A reading that is absurd on its face is a misreading.
    fn check(&self, fact: &Fact) -> Result<(), Problem> {
        let plain = fact.under(&[]);
        let same =
            plain.parts().iter().filter_map(|part| if let Fact::Same(a, b) = part { Some((*a, *b)) } else { None });
        for (a, b) in same.clone() {
            let mut others = same.clone().filter(|other| other.0 == a).map(|other| other.1).chain([a]);
            if let Some(other) = others.find(|other| other.category == b.category && *other != b) {
                let (b, other) = (quoted(&self.grid.name(b)), quoted(&self.grid.name(other)));
                return Err(Problem::new(
                    0..0,
                    format!("It seems to put {b} and {other} in one row, which cannot be."),
                ));
            }
        }
        let is_idle = |part: &Fact| matches!(part, Fact::Not(inner) if matches!(**inner, Fact::Same(a, b) if a.category == b.category));
        let is_circular = plain.contains(&|part| matches!(part, Fact::Pair([a, b], ..) if a == b))
            && !plain.contains(&|part| matches!(part, Fact::Any(_)));
        if is_circular || plain.parts().iter().all(is_idle) {
            return Err(Problem::new(0..0, "It seems to say nothing about two different values."));
        }
        Ok(())
    }

    /// The problem in words, with a wording that would work. `blamed` is the text of its words.
    pub fn advise(&self, problem: &Problem, blamed: &str, words: &[Token<'_>]) -> String {
        let what = if problem.words.is_empty() {
            problem.what.clone()
        } else {
            format!("{} {}", quoted(blamed), problem.what)
        };
        if problem.says_how_to_mend {
            return what;
        }
        let mut things = self.mentioned(&words[..words.len().min(MOST_WORDS)]).into_iter().chain(self.grid.things());
        let first = things.next().expect("a grid has values");
        let second = things.find(|&thing| thing != first).expect("a category has two values");
        let (a, b) = (self.grid.name(first), self.grid.name(second));
        let ordered =
            self.grid.listed().iter().enumerate().find(|(at, it)| it.scale.is_some() && *at != self.grid.places);
        let compared = match ordered.filter(|_| !self.is_spatial) {
            Some((_, category)) => format!("`{a} is {} in {} than {b}`", category.upward(), category.name),
            None => format!("`{a} is somewhere left of {b}`"),
        };
        if first.category == second.category {
            format!("{what} A wording that works: {compared}.")
        } else {
            format!("{what} Wordings that work: `{a} goes with {b}`, `{a} does not go with {b}`, {compared}.")
        }
    }
}
