//! Cuts a sentence into pieces: values, places, relations and single words.

use std::ops::Range;

use unstuck_base::words::{listed, quoted};

use super::lexicon::Class;
use super::senses::Sense;
use super::tokens::Token;
use super::{Problem, Reader};
use crate::fact::{Fact, Link};
use crate::grid::Thing;
use crate::scale::Unit;

#[derive(Clone, Debug)]
pub enum Part {
    Value(Thing),
    /// "at either end", "over 30": a fact about [`IT`](crate::fact::IT).
    Place(Fact),
    /// "left of", "$5 more than".
    Link(Link),
    /// "next to each other", "two years apart".
    Mutual(Link),
    /// "two houses between".
    Gap(Link),
    /// "between", as the link from the first to the middle and from the middle to the last.
    Between(Link),
    Different,
    Together,
    Not,
    InThatOrder,
    InSomeOrder,
    /// A word, with the class that it has in this sentence.
    Word(Class),
    /// Words that say nothing, which the grammar never sees.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub part: Part,
    /// Empty for a relation that was moved in front of its object, as in "on Ann's left".
    pub words: Range<usize>,
}

/// Fixed phrases; `|` separates the words that may stand in one position.
const IDIOMS: [(&str, Part); 24] = [
    ("nothing to do with", Part::Not),
    ("a different person|one|house|place from|than|to", Part::Not),
    ("different from|than|to", Part::Not),
    ("other|rather than", Part::Not),
    ("instead of", Part::Not),
    ("in that|this order", Part::InThatOrder),
    ("respectively", Part::InThatOrder),
    ("in some|either|any order", Part::InSomeOrder),
    ("in no particular order", Part::InSomeOrder),
    ("not necessarily in that order", Part::InSomeOrder),
    ("but|though not necessarily directly|immediately|adjacent", Part::Nothing),
    ("not necessarily directly|immediately|adjacent", Part::Nothing),
    ("but not both", Part::Word(Class::Loaded)),
    ("the same person|one|house|place|man|woman as", Part::Nothing),
    ("first|last|family name|names", Part::Nothing),
    ("we|i|you know|remember|recall that", Part::Nothing),
    ("it is known|true that", Part::Nothing),
    ("in the row|line|street|queue", Part::Nothing),
    ("of the row|line|street|queue", Part::Nothing),
    ("of course|all", Part::Nothing),
    ("a total of", Part::Nothing),
    ("as well as", Part::Word(Class::Loaded)),
    ("in total|all", Part::Nothing),
    ("took|takes|take place", Part::Word(Class::Verb)),
];

pub struct Cutter<'a> {
    pub reader: &'a Reader<'a>,
    pub words: &'a [Token<'a>],
    taken: Vec<bool>,
    pub pieces: Vec<Piece>,
}

impl<'a> Cutter<'a> {
    /// With `is_eager`, a word that only may be a value counts as one.
    pub fn cut(reader: &'a Reader<'a>, words: &'a [Token<'a>], is_eager: bool) -> Result<Vec<Piece>, Problem> {
        let mut cutter = Self { reader, words, taken: vec![false; words.len()], pieces: Vec::new() };
        let mut mentions = cutter.take_mentions(true, is_eager);
        cutter.scan(Self::idiom)?;
        cutter.scan(Self::side)?;
        cutter.scan(Self::relation)?;
        cutter.scan(Self::place)?;
        cutter.refuse_swallowed_values()?;
        mentions.extend(cutter.take_mentions(false, is_eager));
        mentions.sort_by_key(|(words, _)| words.start);
        cutter.settle(mentions)?;
        for at in 0..words.len() {
            if !cutter.taken[at] {
                let part = cutter.single(at)?;
                cutter.take(at..at + 1, part);
            }
        }
        cutter.pieces.sort_by_key(|piece| (piece.words.start, piece.words.end));
        Ok(cutter.without_asides())
    }

    /// From the right, so that "more than two years older than" is one phrase.
    fn scan(&mut self, find: fn(&mut Self, usize) -> Result<(), Problem>) -> Result<(), Problem> {
        (0..self.words.len()).rev().try_for_each(|at| if self.taken[at] { Ok(()) } else { find(self, at) })
    }

    /// The word, unless it is already part of a piece.
    pub fn word(&self, at: usize) -> Option<&'a Token<'a>> {
        self.words.get(at).filter(|_| !self.taken[at])
    }

    pub fn before(&self, at: usize) -> Option<&'a Token<'a>> {
        self.word(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, words: &str) -> bool {
        self.word(at).is_some_and(|word| word.is(words))
    }

    /// Moves a phrase's start back over one of these words.
    pub fn back(&self, start: &mut usize, words: &str) -> bool {
        let found = self.is(start.wrapping_sub(1), words);
        *start -= usize::from(found);
        found
    }

    /// Moves a phrase's end on over one of these words.
    pub fn on(&self, end: &mut usize, words: &str) -> bool {
        let found = self.is(*end, words);
        *end += usize::from(found);
        found
    }

    pub fn take(&mut self, words: Range<usize>, part: Part) {
        self.taken[words.clone()].fill(true);
        self.pieces.push(Piece { part, words });
    }

    fn idiom(&mut self, at: usize) -> Result<(), Problem> {
        let length_here = |idiom: &str| {
            let mut start = at + 1;
            let fits = idiom.rsplit(' ').all(|options| {
                start = start.wrapping_sub(1);
                self.word(start).is_some_and(|word| options.split('|').any(|option| option == word.word))
            });
            fits.then_some(start)
        };
        if let Some((start, part)) = IDIOMS.iter().find_map(|(idiom, part)| Some((length_here(idiom)?, part))) {
            self.take(start..at + 1, part.clone());
        }
        Ok(())
    }

    /// Names and long values come before the grammar's words ("Stars Below"); numbers and short ones after.
    fn take_mentions(&mut self, only_sure: bool, is_eager: bool) -> Vec<(Range<usize>, Vec<Thing>)> {
        let (mut found, mut at) = (Vec::new(), 0);
        while at < self.words.len() {
            let mention = self.word(at).and_then(|_| self.reader.index.find(self.words, at));
            let mention =
                mention.filter(|it| (is_eager || !it.is_doubtful) && !self.taken[at..at + it.length].contains(&true));
            let Some(mention) = mention else {
                at += 1;
                continue;
            };
            let (span, first) = (at..at + mention.length, &self.words[at]);
            let is_ordered = mention.things.iter().any(|it| self.reader.grid.categories[it.category].scale.is_some());
            let is_measure =
                is_ordered && (first.number.is_some() || !first.is_spelled() || first.class == Class::Loaded);
            if !only_sure || !is_measure && (mention.length > 1 || at > 0 && first.is_capital()) {
                self.taken[span.clone()].fill(true);
                found.push((span.clone(), mention.things));
            }
            at = span.end;
        }
        found
    }

    /// "More for her hat than" must not lose the hat.
    fn refuse_swallowed_values(&self) -> Result<(), Problem> {
        let (index, categories) = (&self.reader.index, &self.reader.grid.categories);
        let is_value = |&at: &usize| {
            let word = &self.words[at];
            word.class == Class::Unknown
                && !index.is_cue(word)
                && Unit::named(&word.key).is_none()
                && Sense::of(word).is_none()
                && index.find(self.words, at).is_some_and(|it| {
                    !it.is_doubtful && it.things.iter().any(|it| categories[it.category].scale.is_none())
                })
        };
        let swallowed = self.pieces.iter().flat_map(|piece| piece.words.clone()).find(is_value);
        swallowed.map_or(Ok(()), |at| {
            Err(Problem::new(at..at + 1, "stands inside a comparison, where I cannot tell whose it is."))
        })
    }

    /// Gives each mention its one meaning.
    fn settle(&mut self, mentions: Vec<(Range<usize>, Vec<Thing>)>) -> Result<(), Problem> {
        let (grid, mut earlier) = (self.reader.grid, Vec::new());
        for (span, mut things) in mentions {
            if things.len() > 1 {
                let is_free = |&at: &usize| !self.taken[at] && !self.words[at].is("and or nor ,");
                let start = (0..span.start).rev().take_while(is_free).last().unwrap_or(span.start);
                let end = (span.end..self.words.len()).find(|&at| self.taken[at]).unwrap_or(self.words.len());
                self.reader.index.narrow(
                    &mut things,
                    &self.words[start..span.start],
                    &self.words[span.end..end],
                    &earlier,
                );
            }
            if things.len() > 1 {
                let wordings = listed(things.iter().map(|&thing| quoted(&grid.name(thing))), "or");
                return Err(Problem::mended(span, format!("can mean more than one value. Write {wordings}.")));
            }
            self.pieces.push(Piece { part: Part::Value(things[0]), words: span });
            earlier = things;
        }
        Ok(())
    }

    /// Drops what says nothing, with the commas or brackets around it: ", however,", "(hair)".
    fn without_asides(self) -> Vec<Piece> {
        let is_comma = |piece: &Piece| matches!(piece.part, Part::Word(_)) && self.words[piece.words.start].is(",");
        let mut kept: Vec<Piece> = Vec::new();
        let mut follows_aside = false;
        for piece in self.pieces {
            let is_aside = matches!(piece.part, Part::Nothing | Part::Word(Class::Aside));
            let is_plain =
                |it: &&Piece| matches!(it.part, Part::Word(Class::Unknown | Class::Spot | Class::Person | Class::Verb));
            let opening = kept.len() - kept.iter().rev().take_while(is_plain).count();
            let is_label = is_comma(&piece)
                && self.words[piece.words.start].text == ")"
                && opening > 0
                && self.words[kept[opening - 1].words.start].text == "(";
            if is_label {
                kept.truncate(opening - 1);
            } else if is_comma(&piece) && kept.last().is_none_or(is_comma) {
                kept.truncate(kept.len().saturating_sub(usize::from(follows_aside)));
            } else if !is_aside {
                kept.push(piece);
            }
            follows_aside = is_aside;
        }
        while kept.last().is_some_and(is_comma) {
            kept.pop();
        }
        kept
    }
}
