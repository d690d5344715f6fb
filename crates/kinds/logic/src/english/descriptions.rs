//! Descriptions of a row: "Ann", "the red house", "the man who lives next to the baker".

use super::cursor::Parser;
use super::lexicon::Class;
use super::pieces::Part;
use crate::fact::{Fact, IT};
use crate::grid::Thing;

/// Where a description stands, which decides where it ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Subject,
    /// What a verb says of the subject, or an item of a list.
    Complement,
    /// The other side of a relation.
    Object,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub role: Role,
    /// Whether the clause's verb is still to come, so that a verb ends the description.
    pub awaits_verb: bool,
}

impl Slot {
    pub const SUBJECT: Self = Self { role: Role::Subject, awaits_verb: true };
    pub const ITEM: Self = Self { role: Role::Complement, awaits_verb: false };
}

#[derive(Default)]
pub struct Description {
    /// All about [`IT`].
    pub facts: Vec<Fact>,
    /// What stands between commas or brackets, and holds even where the description is denied.
    pub asides: Vec<Fact>,
    /// Whether it takes for granted that its facts belong together.
    pub is_definite: bool,
    pub has_relative: bool,
    /// Whether a clause's own verb seems to have come before any value.
    pub has_stray_verb: bool,
    pub is_name: bool,
    pub is_spot: bool,
}

impl Description {
    pub fn anchor(&self) -> Option<Thing> {
        self.facts.iter().find_map(Fact::anchor)
    }

    pub fn whole(self) -> Fact {
        Fact::all(self.facts.into_iter().chain(self.asides))
    }
}

impl Parser<'_> {
    pub fn description(&mut self, slot: Slot) -> Option<Description> {
        self.spend()?;
        let (start, mut it) =
            (self.at, Description { is_definite: slot.role != Role::Complement, ..Description::default() });
        if slot.role != Role::Complement && self.is("he she it his her its him") {
            it.facts.push(Fact::Same(IT, self.pronoun(slot.role)?));
        }
        // A relative pronoun allows one verb; until a value follows, the clause may still be denied.
        let (mut owes_verb, mut is_open) = (false, false);
        while let Some(part) = self.part(self.at) {
            let count = it.facts.len();
            match part {
                Part::Value(thing) => {
                    if it.facts.contains(&Fact::Same(IT, *thing)) {
                        self.advance();
                        continue;
                    }
                    // "Has the cat the vet drinks tea" lacks a full stop.
                    let is_run_on = slot.role == Role::Complement
                        && count > 0
                        && !is_open
                        && !slot.awaits_verb
                        && (self.is_bare_name(self.at)
                            || self.is_at(self.at - 1, "the") && self.class(self.at - 2).is_none())
                        && self.has_known_verb(self.at + 1);
                    if is_run_on || slot.role == Role::Object && it.is_name && !it.has_relative {
                        return None;
                    }
                    it.is_name |= count == 0 && self.is_bare_name(self.at);
                    it.is_spot |= thing.category == self.grid.places;
                    it.is_definite |= count == 0 && self.is_definite(start);
                    it.facts.push(Fact::Same(IT, *thing));
                    self.advance();
                }
                Part::Place(fact) => {
                    it.facts.push(fact.clone());
                    self.advance();
                }
                Part::Link(_) | Part::Between(_) => {
                    match slot.role {
                        Role::Subject if count > 0 && !is_open => break,
                        Role::Object if count > 0 && !is_open && slot.awaits_verb => break,
                        Role::Object if count > 0 && !is_open || self.at == start => return None,
                        _ => {}
                    }
                    it.facts.push(self.relation(slot.awaits_verb)?);
                    owes_verb = false;
                }
                Part::Not if is_open => it.facts.push(self.predicate(slot.awaits_verb)?),
                Part::Word(_) if is_open && self.is("either neither") => {
                    it.facts.push(self.predicate(slot.awaits_verb)?)
                }
                Part::Word(_) if self.is(",") && count > 0 => match self.attempt(|parser| parser.aside(slot)) {
                    Some(aside) => it.asides.push(aside),
                    None => break,
                },
                Part::Word(_)
                    if self.is("and but")
                        && it.has_relative
                        && slot.role == Role::Subject
                        && self.has_verb(self.at + 1) =>
                {
                    (owes_verb, is_open) = (true, true);
                    self.advance();
                }
                Part::Word(Class::Relative) => {
                    (it.has_relative, it.is_definite, owes_verb, is_open) = (true, true, true, true);
                    let takes_verb = self.is("who that which whoever");
                    self.advance();
                    if takes_verb && self.class(self.at) == Some(Class::Unknown) {
                        owes_verb = false;
                        self.advance();
                    }
                }
                Part::Word(Class::Loaded) => break,
                Part::Word(_) | Part::Idiom { .. } => {
                    let class = self.class(self.at)?;
                    let is_known = matches!(class, Class::Helper | Class::Verb);
                    if owes_verb && (is_known || self.has_likely_verb(self.at)) {
                        owes_verb = false;
                        // "is kept" is one verb.
                        while self.class(self.at) == Some(Class::Helper) && self.class(self.at + 1) == Some(Class::Verb)
                        {
                            self.advance();
                        }
                    } else if count == 0 || is_open {
                        it.has_stray_verb |=
                            !is_open && is_known && !self.is_at(self.at.wrapping_sub(1), "they someone somebody there");
                    } else if slot.awaits_verb && self.has_verb(self.at) {
                        break;
                    } else if slot.role == Role::Object && class == Class::Helper && self.has_known_verb(self.at) {
                        return None;
                    }
                    it.is_spot |= class == Class::Spot;
                    self.advance();
                }
                _ => break,
            }
            is_open &= it.facts.len() == count;
        }
        // "…, but the vet does" is a clause cut short.
        let is_cut_short = slot.role == Role::Complement
            && !it.has_relative
            && self.at > start
            && self.is_at(self.at - 1, "is are was were do does did has have had will");
        (!it.facts.is_empty() && !is_cut_short).then_some(it)
    }

    /// Whether the value here is part of "is the baker from Leeds" or "the red Ford", which name one row.
    fn is_definite(&self, start: usize) -> bool {
        let article = (start..self.at).find(|&at| self.is_at(at, "the"));
        let follows_copula = article.is_some_and(|at| at == start || self.is_at(at - 1, "is was are were be"));
        follows_copula
            || self.is_at(self.at + 1, "'s")
            || article.is_some() && matches!(self.part(self.at + 1), Some(Part::Value(_)))
    }

    fn pronoun(&mut self, role: Role) -> Option<Thing> {
        let is_personal = !self.is("it its");
        let meant = match self.topic.rival {
            // "It" is no person, nor the subject of a denial: "Ann doesn't have the cat; its owner drinks tea."
            _ if !is_personal && matches!(self.echo, Some(Fact::Not(_))) && self.is("its") => None,
            None => self
                .topic
                .subject
                .filter(|it| is_personal || !self.is("its") || !self.grid.categories[it.category].names_people()),
            // Nobody is next to themselves, so this is the other one.
            Some((rival, _)) if role == Role::Object => Some(rival),
            Some((_, false)) if is_personal => self.topic.subject,
            Some((rival, _)) if self.turns(self.at, "leaves open who is meant") => Some(rival),
            Some(_) => self.topic.subject,
        };
        self.unclear = self.unclear.or(meant.is_none().then_some(self.at));
        meant
    }

    /// ", who owns the cat," or ", the baker,".
    fn aside(&mut self, slot: Slot) -> Option<Fact> {
        let is_bracket = self.first_word(self.at)?.text == "(";
        self.advance();
        let is_relative = self.class(self.at) == Some(Class::Relative);
        let mut facts = vec![self.predicate(false)?];
        while is_relative && (slot.awaits_verb || is_bracket) && self.eat("and but") {
            facts.push(self.predicate(false)?);
        }
        let is_closed = self.is(",") && slot.awaits_verb && self.has_verb(self.at + 1);
        if is_closed || is_bracket {
            self.eat(",");
        }
        // In "next to Bob (in red)" and "next to Bob (not Carl)", the bracket could go with either.
        let is_clear = is_relative || slot.role == Role::Subject && (is_closed || is_bracket);
        is_clear.then(|| Fact::all(facts))
    }

    /// The row that a description names. Whatever else it says is taken for granted.
    pub fn refer(&mut self, it: Description) -> Option<Thing> {
        let anchor = it.anchor()?;
        self.given.push(it.whole().about(anchor));
        Some(anchor)
    }

    /// A description of one row that has a value in it.
    pub fn row(&mut self, slot: Slot) -> Option<Thing> {
        let it = self.description(slot)?;
        self.refer(it)
    }
}
