//! The other side of a relation: "next to *Bob or the baker*", "between *Ann and Cy*".

use super::cursor::Parser;
use super::descriptions::{Role, Slot};
use super::lexicon::{Class, Group};
use super::pieces::Part;
use crate::fact::{Fact, IT, Link};
use crate::grid::Thing;

impl Parser<'_> {
    /// A relation and its objects, as a fact about [`IT`].
    pub fn relation(&mut self, awaits_verb: bool) -> Option<Fact> {
        let start = self.at;
        let (part, slot) = (self.part(self.at)?, Slot { role: Role::Object, awaits_verb });
        let is_denied = (0..self.at)
            .rev()
            .find(|&at| !self.is_scenery(at))
            .is_some_and(|at| matches!(self.part(at), Some(Part::Not)));
        self.advance();
        let link = match part {
            Part::Link(link) => link,
            Part::Between(link) => return self.between(link, slot),
            _ => return None,
        };
        let is_neither = self.is("neither");
        self.eat("either neither");
        let (mut facts, mut joint) = (vec![self.object(link, slot)?], None);
        self.attempt(|parser| {
            let mut more = Vec::new();
            while joint.is_none() || parser.is("and or nor") && parser.is(joint?) {
                let mut word = None;
                let next = parser.attempt(|parser| {
                    let has_comma = parser.eat(",");
                    word = ["and", "or", "nor"].into_iter().find(|word| parser.eat(word));
                    let is_listed = if word.is_some() { !has_comma || !more.is_empty() } else { has_comma };
                    (is_listed && parser.begins_object() && !parser.begins_statement())
                        .then(|| parser.object(link, slot))?
                });
                let Some(next) = next else { break };
                more.push(next);
                joint = word;
            }
            joint.map(|_| facts.extend(more))
        });
        match joint {
            Some("nor") if is_neither => Some(Fact::any(facts).denied()),
            _ if is_neither => None,
            Some("and") if is_denied && !self.turns(start, "may be denied of each, or only of both together") => {
                Some(Fact::any(facts))
            }
            Some("nor") if !is_denied => None,
            Some("or" | "nor") => Some(Fact::any(facts)),
            _ => Some(Fact::all(facts)),
        }
    }

    fn begins_object(&self) -> bool {
        let is_value = matches!(self.part(self.at), Some(Part::Value(_)));
        let is_name = (is_value || self.class(self.at) == Some(Class::Unknown))
            && self.first_word(self.at).is_some_and(|word| word.is_capital());
        let is_typed_name = matches!(self.part(self.at), Some(Part::Value(thing)) if self.grid.value(*thing).text.starts_with(char::is_uppercase));
        is_name || is_typed_name || self.is("the whoever someone")
    }

    fn object(&mut self, link: &Link, slot: Slot) -> Option<Fact> {
        // "After lunch" is no row, whatever follows it.
        let is_bare_noun = self.class(self.at) == Some(Class::Unknown)
            && self.first_word(self.at).is_some_and(|word| !word.is_capital() && !word.is_a(Group::Title))
            && !matches!(self.part(self.at + 1), Some(Part::Value(_)))
            && !self.is_at(self.at + 1, "number #");
        // Nor is "before drinking tea".
        let is_deed = self.class(self.at).and(self.first_word(self.at)).is_some_and(|word| word.word.ends_with("ing"));
        let is_bare_noun = is_bare_noun || is_deed;
        let mut it = self.description(slot).filter(|it| !(is_bare_noun || it.has_stray_verb && slot.awaits_verb))?;
        // In "next to the man who has the cat and drinks tea", either of them may be the drinker.
        if (it.has_relative || !it.asides.is_empty())
            && self.is("and")
            && self.has_verb(self.at + 1)
            && self.turns(self.at, "leaves open who is meant")
        {
            self.advance();
            it.asides.push(self.predicate(slot.awaits_verb)?);
        }
        if it.anchor().is_none() {
            let fact = it.whole();
            return self.some_row(link.category, |row| Fact::all([fact.about(row), link.between(IT, row)]));
        }
        let may_be_person = !it.is_spot;
        let other = self.refer(it)?;
        self.topic.rival = Some((other, may_be_person));
        Some(link.between(IT, other))
    }

    /// That the fact holds for the row of some value of the category.
    pub fn some_row(&self, category: usize, fact: impl Fn(Thing) -> Fact) -> Option<Fact> {
        let first = fact(Thing { category, value: 0 });
        // Nesting would multiply the size.
        let is_flat = !first.contains(&|fact| matches!(fact, Fact::Any(_)));
        is_flat.then(|| Fact::any((0..self.grid.rows()).map(|value| fact(Thing { category, value }))))
    }

    fn between(&mut self, link: &Link, slot: Slot) -> Option<Fact> {
        let first = self.row(Slot { awaits_verb: false, ..slot })?;
        self.need("and")?;
        let last = self.row(slot)?;
        self.topic.rival = Some((last, true));
        let is_ordered = self.attempt(|parser| {
            parser.eat(",");
            let is_ordered = matches!(parser.part(parser.at)?, Part::InThatOrder);
            (is_ordered || matches!(parser.part(parser.at)?, Part::InSomeOrder)).then(|| parser.advance())?;
            Some(is_ordered)
        });
        let order = |first: Thing, last: Thing| Fact::all([link.between(first, IT), link.between(IT, last)]);
        Some(if is_ordered == Some(true) {
            order(first, last)
        } else {
            Fact::any([order(first, last), order(last, first)])
        })
    }
}
