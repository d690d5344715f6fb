//! The grammar's place among a sentence's pieces, and what it remembers on the way.

use super::Problem;
use super::forks::Forks;
use super::lexicon::Class;
use super::pieces::{Part, Piece};
use super::tokens::Token;
use crate::fact::Fact;
use crate::grid::{Grid, Thing};

/// The descriptions that one sentence may try, which bounds backtracking and depth.
const MOST_TRIES: usize = 400;
pub const JOINTS: &str = ", ; and but or nor while whilst whereas although though yet then";

/// Whom a pronoun may mean.
#[derive(Clone, Copy, Default)]
pub struct Topic {
    pub subject: Option<Thing>,
    /// Another row that was spoken of since, and whether it may be a he or a she.
    pub rival: Option<(Thing, bool)>,
}

pub struct Parser<'a> {
    pub grid: &'a Grid,
    words: &'a [Token<'a>],
    pub pieces: &'a [Piece],
    forks: &'a Forks,
    pub at: usize,
    /// What descriptions take for granted: "the baker from Leeds" says that the baker is from Leeds.
    pub given: Vec<Fact>,
    pub topic: Topic,
    /// What the last clause said of its subject, for "and neither is Bob".
    pub echo: Option<Fact>,
    /// The furthest piece that was reached, which is the one to blame.
    pub furthest: usize,
    /// A piece that has two meanings.
    pub unclear: Option<usize>,
    tries: usize,
}

impl<'a> Parser<'a> {
    pub fn new(grid: &'a Grid, words: &'a [Token<'a>], pieces: &'a [Piece], forks: &'a Forks, topic: Topic) -> Self {
        Self {
            grid,
            words,
            pieces,
            forks,
            at: 0,
            given: Vec::new(),
            topic,
            echo: None,
            furthest: 0,
            unclear: None,
            tries: 0,
        }
    }

    pub fn part(&self, at: usize) -> Option<&'a Part> {
        self.pieces.get(at).map(|piece| &piece.part)
    }

    /// The first word of any piece.
    pub fn first_word(&self, at: usize) -> Option<&'a Token<'a>> {
        self.words.get(self.pieces.get(at)?.words.start)
    }

    pub fn class(&self, at: usize) -> Option<Class> {
        self.pieces.get(at)?.class()
    }

    pub fn is_at(&self, at: usize, words: &str) -> bool {
        self.class(at).and(self.first_word(at)).is_some_and(|word| word.is(words))
    }

    pub fn is(&self, words: &str) -> bool {
        self.is_at(self.at, words)
    }

    /// Whether one of these words stood just before this piece, though the grammar does not see it.
    pub fn follows(&self, words: &str) -> bool {
        self.pieces.get(self.at).and_then(|piece| self.words[..piece.words.start].last()).is_some_and(|it| it.is(words))
    }

    pub fn advance(&mut self) {
        self.at += 1;
        self.furthest = self.furthest.max(self.at);
    }

    pub fn eat(&mut self, words: &str) -> bool {
        let found = self.is(words);
        if found {
            self.advance();
        }
        found
    }

    pub fn need(&mut self, words: &str) -> Option<()> {
        self.eat(words).then_some(())
    }

    /// Whether the piece is a word that changes no meaning.
    pub fn is_scenery(&self, at: usize) -> bool {
        self.class(at).is_some_and(|class| class != Class::Loaded)
    }

    /// The first piece from here on that is not scenery.
    pub fn past_scenery(&self, from: usize) -> usize {
        (from..self.pieces.len()).find(|&at| !self.is_scenery(at)).unwrap_or(self.pieces.len())
    }

    pub fn skip_scenery(&mut self) {
        self.at = self.past_scenery(self.at);
        self.furthest = self.furthest.max(self.at);
    }

    pub fn is_clause_end(&self, at: usize) -> bool {
        self.is_at(at, JOINTS)
            || matches!(self.part(at), None | Some(Part::If(_) | Part::NotBoth | Part::OrBoth | Part::InSomeOrder))
    }

    /// Whether to take the second of the two meanings of this piece.
    pub fn turns(&self, at: usize, why: &'static str) -> bool {
        self.forks.turns(self.pieces[at].words.clone(), why)
    }

    /// Why the sentence was not read.
    pub fn problem(&self) -> Problem {
        let stuck = self.pieces.get(self.furthest).filter(|piece| !piece.words.is_empty());
        match (self.unclear, stuck.filter(|_| !self.is_clause_end(self.furthest))) {
            _ if self.is_spent() => Problem::mended(0..0, "It is too involved. Split it into shorter sentences."),
            (Some(at), _) => Problem::new(self.pieces[at].words.clone(), "leaves open who is meant."),
            (None, Some(Piece { part: Part::Word(_), words })) if self.words[words.start].number.is_some() => {
                Problem::new(words.clone(), "is not a listed value, nor an amount that I can place.")
            }
            (None, Some(piece)) => {
                Problem::new(piece.words.clone(), "could change the meaning, and I cannot tell how.")
            }
            (None, None) => Problem::new(0..0, "I cannot tell which two values it connects."),
        }
    }

    /// Fails once the sentence has taken too long.
    pub fn spend(&mut self) -> Option<()> {
        self.tries += 1;
        (!self.is_spent()).then_some(())
    }

    pub fn is_spent(&self) -> bool {
        self.tries > MOST_TRIES
    }

    /// Undoes `read` if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, given, topic) = (self.at, self.given.len(), self.topic);
        let found = read(self);
        if found.is_none() {
            (self.at, self.topic) = (at, topic);
            self.given.truncate(given);
        }
        found
    }

    /// Whether `read` would succeed.
    pub fn foresees(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let mut succeeds = false;
        self.attempt(|parser| {
            succeeds = read(parser).is_some();
            None::<()>
        });
        succeeds
    }

    /// Whether a verb stands here that has something to say before its clause ends.
    pub fn has_known_verb(&self, at: usize) -> bool {
        match self.class(at) {
            // A verb before "is" closes a description: "the stock Edith bought was".
            Some(Class::Verb) if self.class(at + 1) == Some(Class::Helper) => false,
            Some(Class::Helper | Class::Verb) => self.says_more(at),
            _ => false,
        }
    }

    /// The same for a word that is not in the lexicon, by its ending and its neighbours.
    pub fn has_likely_verb(&self, at: usize) -> bool {
        let Some(word) = self.first_word(at).filter(|_| self.class(at) == Some(Class::Unknown)) else { return false };
        let is_noun = word.is_capital()
            || word.word.ends_with("ing")
            || matches!(self.class(at.wrapping_sub(1)), Some(Class::Article | Class::Preposition))
            || matches!(self.class(at + 1), Some(Class::Helper | Class::Verb | Class::Relative))
            || self.is_at(at + 1, "'s");
        let has_object = self.class(at + 1) == Some(Class::Article);
        !is_noun
            && (word.looks_like_verb() || has_object || self.is_bare_name(at.wrapping_sub(1)))
            && self.says_more(at)
    }

    /// Whether a verb stands here that needs no "does" before it.
    pub fn is_finite(&self, at: usize) -> bool {
        let word = self.class(at).and(self.first_word(at));
        let is_present = |word: &Token<'_>| word.word.ends_with('s') && self.has_verb(at);
        word.is_some_and(|word| {
            word.class == Class::Helper && !word.is("have be")
                || is_present(word)
                || word.is_past() && !self.has_copula_before(at)
        })
    }

    /// Whether a form of "be" came earlier, which makes "made" in "isn't sold or made" a participle.
    fn has_copula_before(&self, at: usize) -> bool {
        (0..at).any(|at| self.is_at(at, "is are was were be been")) && !self.is_at(at.wrapping_sub(1), "and")
    }

    pub fn has_verb(&self, at: usize) -> bool {
        self.has_known_verb(at) || self.has_likely_verb(at)
    }

    fn says_more(&self, at: usize) -> bool {
        let next = self.past_scenery(at);
        !self.is_clause_end(next)
    }

    /// "Ann", but not "the Ford", "from Leeds" or "Ann's".
    pub fn is_bare_name(&self, at: usize) -> bool {
        matches!(self.part(at), Some(Part::Value(thing)) if self.grid.value(*thing).text.starts_with(char::is_uppercase))
            && !self.is_scenery(at.wrapping_sub(1))
            && !self.is_at(at + 1, "'s")
    }
}
