//! What is said of a subject: "owns the cat", "is neither red nor blue", "isn't first, but is left of Bob".

use super::cursor::Parser;
use super::descriptions::{Description, Role, Slot};
use super::lexicon::Class;
use super::pieces::Part;
use super::statements::so_many;
use crate::fact::{Custom, Fact, IT};
use crate::grid::Thing;

impl Parser<'_> {
    /// One predicate and those that are joined to it, as a fact about [`IT`].
    pub fn predicates(&mut self) -> Option<Fact> {
        let is_plural = self.is("are were");
        let mut awaits_verb = !self.has_verb(self.at);
        let mut facts = vec![self.predicate(awaits_verb)?];
        loop {
            let last = facts.last()?;
            let is_denial = last.contains(&|fact| matches!(fact, Fact::Not(_)));
            let is_relation = last.contains(&|fact| matches!(fact, Fact::Pair(..)));
            let next = self.attempt(|parser| {
                if awaits_verb && parser.has_verb(parser.at) {
                    return parser.predicate(false);
                }
                let (has_comma, is_contrast) = (parser.eat(","), parser.is("but yet though although"));
                let has_joint = parser.eat("and but yet though although");
                if !(has_comma || has_joint) || parser.begins_statement() {
                    return None;
                }
                let has_verb = parser.has_verb(parser.at);
                let is_not = matches!(parser.part(parser.at)?, Part::Not);
                let head = parser.at + usize::from(is_not);
                let is_adverbial = matches!(parser.part(head)?, Part::Link(_) | Part::Between(_) | Part::Place(_) | Part::Word(Class::Preposition))
                    || matches!(parser.part(head)?, Part::Value(thing) if thing.category == parser.grid.places);
                // Without a verb, it could as well be a further object, be denied too, or be a clause cut short.
                let is_unclear = is_denial && !is_contrast && !is_not
                    || !is_adverbial && (is_relation || is_plural || !has_joint && !is_not);
                // "… and Bob in seat 2" is a clause without its verb.
                let is_peer = matches!(parser.part(parser.at)?, Part::Value(it) if parser.topic.subject.is_some_and(|subject| subject.category == it.category));
                // "Doesn't drink tea and own a cat" is one denial.
                let is_denied_too = is_denial && !is_contrast && has_verb && !parser.is_finite(parser.at);
                if is_denied_too || !has_verb && (is_unclear || is_peer) {
                    return None;
                }
                parser.predicate(false)
            });
            let Some(next) = next else { return Some(Fact::all(facts)) };
            facts.push(next);
            awaits_verb = false;
        }
    }

    pub fn predicate(&mut self, awaits_verb: bool) -> Option<Fact> {
        let slot = Slot { role: Role::Complement, awaits_verb };
        let not = self.past_scenery(self.at);
        let is_denied = matches!(self.part(not)?, Part::Not);
        if is_denied {
            self.skip_scenery();
            self.advance();
        }
        let head = self.past_scenery(self.at);
        if matches!(self.part(head), Some(Part::OneOf(_))) {
            self.skip_scenery();
            let (share, items) = self.choice(slot)?;
            let fact = so_many(share, items.into_iter().map(|item| self.option(item)).collect::<Option<_>>()?);
            return Some(if is_denied { fact.denied() } else { fact });
        }
        let (is_either, is_neither) = (self.is_at(head, "either"), self.is_at(head, "neither"));
        if is_either || is_neither {
            self.skip_scenery();
            self.advance();
        }
        let mut options = vec![self.description(slot)?];
        while let Some(more) = self.attempt(|parser| parser.further_options(slot, is_denied || is_neither)) {
            options.extend(more);
        }
        if (is_either || is_neither) && options.len() == 1 || is_denied && is_neither {
            return None;
        }
        if options.len() == 1 && !is_denied {
            return options.pop().map(Description::whole);
        }
        // "Doesn't drink tea in the red house" may put the subject in the red house, or deny only the two together.
        if let [it] = &options[..]
            && let ([denied, other], true) = (&it.facts[..], !it.is_definite && it.asides.is_empty())
        {
            let is_whole = self.turns(not, "may deny one thing or two together");
            return Some(if is_whole {
                Fact::All(it.facts.clone()).denied()
            } else {
                Fact::all([denied.clone().denied(), other.clone()])
            });
        }
        if options.last()?.has_relative && self.is("and") && self.has_verb(self.at + 1) && !awaits_verb {
            self.unclear = Some(self.at);
            return None;
        }
        let facts: Vec<Fact> = options.into_iter().map(|option| self.option(option)).collect::<Option<_>>()?;
        let anchors: Vec<Thing> = facts.iter().filter_map(Fact::anchor).collect();
        if is_denied || is_neither {
            self.eat("either");
            return Some(Fact::any(facts).denied());
        }
        self.given.push(Fact::loose(Custom::Distinct, Fact::TRUE, Fact::distinct(&anchors)));
        Some(Fact::any(facts))
    }

    /// ", green or blue".
    fn further_options(&mut self, slot: Slot, is_denied: bool) -> Option<Vec<Description>> {
        let mut options = Vec::new();
        loop {
            let (has_comma, is_nor) = (self.eat(","), self.is("nor"));
            let is_last = self.eat(if is_denied { "or nor" } else { "or" });
            // "Nor does she drink tea" goes on; "nor does Bob" has a new subject.
            let is_inverted =
                is_nor && self.class(self.at) == Some(Class::Helper) && !self.is_at(self.at + 1, "he she it they");
            // "Doesn't drink tea or has the cat" is not all denied.
            let is_apart = is_denied && !is_nor && self.is_finite(self.at);
            if !(has_comma || is_last) || is_apart || is_inverted || self.begins_statement() {
                return None;
            }
            options.push(self.description(slot)?);
            if is_last {
                return Some(options);
            }
        }
    }

    /// A description that is denied or is one of several, so that it matters which of its facts are claimed.
    fn option(&mut self, mut it: Description) -> Option<Fact> {
        if it.facts.len() == 1 && it.asides.is_empty() {
            let is_name = |thing: &Thing| self.grid.value(*thing).text.starts_with(char::is_uppercase);
            if let Some(name) =
                it.anchor().filter(|thing| is_name(thing) && self.grid.categories[thing.category].names_people())
            {
                self.topic.rival = Some((name, true));
            }
            return it.facts.pop();
        }
        (it.is_definite || it.facts.len() == 1).then_some(())?;
        Some(Fact::Same(IT, self.refer(it)?))
    }
}
