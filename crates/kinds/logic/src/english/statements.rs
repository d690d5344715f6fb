//! Whole statements: a subject, or several, and what is said of them.

use super::cursor::{Parser, Topic};
use super::descriptions::{Description, Role, Slot};
use super::lexicon::Class;
use super::pieces::{Part, Share};
use crate::fact::{Custom, Fact};
use crate::grid::Thing;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    And,
    Or,
    Nor,
}

impl Parser<'_> {
    pub fn statement(&mut self) -> Option<Fact> {
        let forms =
            [Self::echo, Self::one_and_other, Self::one_of, Self::gap, Self::roll_call, Self::jotting, Self::clause];
        forms.into_iter().find_map(|form| self.attempt(form))
    }

    /// Whether a new subject and its verb come next.
    pub fn begins_statement(&mut self) -> bool {
        if self.has_verb(self.at) || matches!(self.part(self.at), Some(Part::Not)) {
            return false;
        }
        self.is("he she it there of")
            || matches!(self.part(self.at), Some(Part::If(_) | Part::OneOf(_)))
            || self.foresees(|parser| {
                let (subjects, _) = parser.subjects()?;
                (parser.has_verb(parser.at) && !subjects[0].has_stray_verb).then_some(())
            })
    }

    /// "… and neither is Bob", "… and so does the baker".
    fn echo(&mut self) -> Option<Fact> {
        let said = self.echo.clone().filter(|said| said.parts().len() == 1)?;
        let is_denial = matches!(said, Fact::Not(_));
        self.need(if is_denial { "neither nor" } else { "so" })?;
        (self.class(self.at) == Some(Class::Helper)).then(|| self.advance())?;
        let it = self.description(Slot { role: Role::Object, awaits_verb: false }).filter(|it| it.facts.len() == 1)?;
        Some(said.about(self.refer(it)?))
    }

    /// "Only one of A and B is C."
    fn one_of(&mut self) -> Option<Fact> {
        let (share, items) = self.choice(Slot::SUBJECT)?;
        let rows: Vec<Thing> = items.into_iter().map(|item| self.refer(item)).collect::<Option<_>>()?;
        self.topic = Topic::default();
        let predicate = self.predicates()?;
        Some(so_many(share, rows.iter().map(|&row| predicate.about(row)).collect()))
    }

    /// "one of A, B and C".
    pub fn choice(&mut self, slot: Slot) -> Option<(Share, Vec<Description>)> {
        let Part::OneOf(share) = self.part(self.at)? else { return None };
        self.advance();
        self.eat("of");
        let (items, joint) = self.list(slot)?;
        (items.len() > 1 && joint != Joint::Nor).then_some((*share, items))
    }

    /// "Of A and B, one is C and the other is D", and "Of A and B, only one is C".
    fn one_and_other(&mut self) -> Option<Fact> {
        if matches!(self.part(self.at)?, Part::Between(_)) {
            self.advance();
        } else {
            self.eat("out");
            self.need("of")?;
        }
        let first = self.row(Slot::ITEM)?;
        self.eat(", ;");
        self.need("and")?;
        let second = self.row(Slot::ITEM)?;
        self.need(",")?;
        let is_exact = self.follows("only exactly just");
        self.need("one")?;
        let one = self.predicate(false)?;
        if self.at == self.pieces.len() {
            let share = if is_exact { Share::Exactly } else { Share::AtLeast };
            return Some(so_many(share, vec![one.about(first), one.about(second)]));
        }
        self.eat(", ;");
        self.eat("and while whilst but whereas");
        self.need("the")?;
        self.need("other")?;
        let other = self.predicate(false)?;
        self.topic = Topic::default();
        Some(paired([first, second], [&one, &other]))
    }

    /// "There are two houses between A and B."
    fn gap(&mut self) -> Option<Fact> {
        while self.class(self.at) == Some(Class::Helper) {
            self.advance();
        }
        let Part::Gap(link) = self.part(self.at)? else { return None };
        self.advance();
        let slot = Slot { role: Role::Object, awaits_verb: false };
        let first = self.row(slot)?;
        self.need("and")?;
        let second = self.row(slot)?;
        self.topic = Topic::default();
        Some(link.between(first, second))
    }

    /// "The five hikers are A, B, C, D and E."
    fn roll_call(&mut self) -> Option<Fact> {
        self.eat("the");
        let count = self.class(self.at).and(self.first_word(self.at)?.number);
        self.at += usize::from(count.is_some());
        self.at += usize::from(matches!(self.part(self.at)?, Part::Different));
        while self.is_scenery(self.at) && !self.is("are were be include included") {
            self.advance();
        }
        (self.eat("are were be include included") | self.eat(",")).then_some(())?;
        let (items, Joint::And) = self.list(Slot::ITEM)? else { return None };
        (items.len() > 1 && items.len() as f64 == count.unwrap_or(self.grid.rows() as f64)).then_some(())?;
        let rows: Vec<Thing> = items.into_iter().map(|item| self.refer(item)).collect::<Option<_>>()?;
        self.topic = Topic::default();
        Some(self.all_different(&rows))
    }

    /// "Ann: red, cat".
    fn jotting(&mut self) -> Option<Fact> {
        let is_marked = self.at == 0 && self.is_at(1, ",") && self.first_word(1)?.text != ",";
        let (Part::Value(head), true) = (self.part(0)?, is_marked) else { return None };
        let values = (2..self.pieces.len()).filter(|&at| !self.is_at(at, ", and"));
        let same =
            |at: usize| if let Part::Value(thing) = self.part(at)? { Some(Fact::Same(*head, *thing)) } else { None };
        let facts: Vec<Fact> = values.map(same).collect::<Option<_>>()?;
        self.at = self.pieces.len();
        Some(Fact::all(facts))
    }

    fn all_different(&self, rows: &[Thing]) -> Fact {
        let names = unstuck_base::words::listed(rows.iter().map(|&row| self.grid.name(row)), "and");
        Fact::Worded(format!("{names} are all different"), Box::new(Fact::distinct(rows)))
    }

    /// One description, or "A, B and C".
    fn list(&mut self, slot: Slot) -> Option<(Vec<Description>, Joint)> {
        let mut items = vec![self.description(slot)?];
        let mut joint = Joint::And;
        let more = self.attempt(|parser| {
            let mut more = Vec::new();
            loop {
                let has_comma = parser.eat(",");
                let joints = [("and", Joint::And), ("or", Joint::Or), ("nor", Joint::Nor)];
                let last = joints.into_iter().find(|(word, _)| parser.eat(word));
                (has_comma || last.is_some()).then_some(())?;
                // ", and the …" after a single item begins a clause, as a pronoun does.
                let is_clause = has_comma && more.is_empty() && last.is_some_and(|(word, _)| word == "and");
                (!is_clause && !parser.is("he she it") && !parser.has_known_verb(parser.at)).then_some(())?;
                more.push(parser.description(slot)?);
                if let Some((word, last)) = last.filter(|(word, _)| !parser.is(word)) {
                    joint = last;
                    return (word != "and" || !parser.is("or nor")).then_some(more);
                }
            }
        });
        items.extend(more.into_iter().flatten());
        Some((items, joint))
    }

    fn subjects(&mut self) -> Option<(Vec<Description>, Joint)> {
        if self.eat("none") {
            self.need("of")?;
            return self
                .list(Slot::SUBJECT)
                .filter(|(subjects, _)| subjects.len() > 1)
                .map(|(subjects, _)| (subjects, Joint::Nor));
        }
        let (is_either, is_neither) = (self.eat("either"), self.eat("neither"));
        let (subjects, joint) = self.list(Slot::SUBJECT)?;
        let is_complete = is_neither == (joint == Joint::Nor) && (!is_either || joint == Joint::Or);
        is_complete.then_some((subjects, joint))
    }

    fn clause(&mut self) -> Option<Fact> {
        // A clause without a verb borrows the one before, which only works for a plain one.
        let may_lack_verb = !self.pieces[..self.at]
            .iter()
            .any(|piece| matches!(piece.part, Part::Not | Part::Link(_) | Part::Between(_)));
        let is_fronted = matches!(self.part(self.at)?, Part::Link(_) | Part::Word(Class::Preposition));
        // "Of A and B, …" says nothing of both.
        (!self.is("of out")).then_some(())?;
        let (mut subjects, joint) = self.subjects()?;
        if self.is(",") && (is_fronted || self.has_known_verb(self.at + 1)) {
            self.advance();
        }
        if subjects.len() == 1 {
            (may_lack_verb || !self.is_clause_end(self.at)).then_some(())?;
            return self.about_one(subjects.pop()?);
        }
        let rows: Vec<Thing> = subjects.into_iter().map(|subject| self.refer(subject)).collect::<Option<_>>()?;
        self.topic = Topic::default();
        if let Some(fact) = self.attempt(|parser| parser.mutual(&rows).filter(|_| joint == Joint::And)) {
            return Some(fact);
        }
        if let Some(fact) = self.attempt(|parser| parser.shared_out(&rows).filter(|_| joint == Joint::And)) {
            return Some(fact);
        }
        let predicate = self.predicates()?;
        let is_denial = predicate.contains(&|fact| matches!(fact, Fact::Not(_)));
        // "A or B is not C" may mean that neither is.
        if joint != Joint::And && (is_denial || predicate.parts().len() > 1) {
            return None;
        }
        // "Ann and the cook paid $12" is a sum, since no two rows share a value.
        if joint == Joint::And && predicate.parts().iter().any(|fact| fact.anchor().is_some()) {
            return None;
        }
        self.given.push(Fact::loose(Custom::Distinct, Fact::TRUE, Fact::distinct(&rows)));
        let facts = rows.iter().map(|&row| predicate.about(row));
        Some(match joint {
            Joint::And => Fact::all(facts),
            Joint::Or => Fact::any(facts),
            Joint::Nor => Fact::any(facts).denied(),
        })
    }

    fn about_one(&mut self, subject: Description) -> Option<Fact> {
        let (anchor, has_verb) = (subject.anchor(), self.has_verb(self.at));
        if subject.has_stray_verb && !has_verb {
            return None;
        }
        // While the predicate is read, "her" is the subject before this one.
        let earlier = self.topic.subject.filter(|&earlier| Some(earlier) != anchor);
        let rival = if earlier.is_some() && self.topic.rival.is_some() {
            None
        } else {
            earlier.map(|it| (it, true)).or(self.topic.rival)
        };
        self.topic = Topic { subject: anchor, rival };
        let predicate = if self.is_clause_end(self.at) { Fact::TRUE } else { self.predicates()? };
        if self.topic.rival == rival && earlier.is_some() {
            self.topic.rival = None;
        }
        self.echo = Some(predicate.clone());
        match anchor {
            Some(anchor) if predicate == Fact::TRUE => (subject.facts.len() > 1).then(|| subject.whole().about(anchor)),
            Some(_) => Some(predicate.about(self.refer(subject)?)),
            None => {
                // "The house next to Ann's is not red" may speak of one neighbour or of both.
                let is_one_row = subject.facts.iter().any(Fact::picks_one_row);
                let fact = Fact::all([subject.whole(), predicate.clone()]);
                self.topic.subject = predicate.parts().iter().find_map(Fact::anchor);
                match self.topic.subject {
                    Some(anchor) => Some(fact.about(anchor)),
                    None if is_one_row && predicate != Fact::TRUE => self.some_row(0, |row| fact.about(row)),
                    None => None,
                }
            }
        }
    }

    /// "… are next to each other", "… are three different people".
    fn mutual(&mut self, rows: &[Thing]) -> Option<Fact> {
        self.skip_scenery();
        let is_denied = matches!(self.part(self.at)?, Part::Not);
        self.at += usize::from(is_denied);
        self.skip_scenery();
        if self.class(self.at).and(self.first_word(self.at)?.number) == Some(rows.len() as f64) {
            self.advance();
        }
        let fact = match (self.part(self.at)?, rows) {
            (Part::Different, _) if !is_denied || rows.len() == 2 => self.all_different(rows),
            (Part::Together, &[first, second]) => Fact::Same(first, second),
            (Part::Mutual(link), &[first, second]) => link.between(first, second),
            _ => return None,
        };
        self.advance();
        self.skip_scenery();
        self.at += usize::from(matches!(self.part(self.at), Some(Part::InSomeOrder)));
        Some(if is_denied { fact.denied() } else { fact })
    }

    /// "A and B own the cat and the dog, in some order."
    fn shared_out(&mut self, rows: &[Thing]) -> Option<Fact> {
        let (items, Joint::And) = self.list(Slot::ITEM)? else { return None };
        self.eat(",");
        self.eat("but though");
        let facts: Vec<Fact> = items.into_iter().map(Description::whole).collect();
        let fact = match (self.part(self.at)?, rows, &facts[..]) {
            (Part::InThatOrder, ..) if rows.len() == facts.len() => {
                Fact::all(rows.iter().zip(&facts).map(|(&row, fact)| fact.about(row)))
            }
            (Part::InSomeOrder, &[first, second], [one, other]) => paired([first, second], [one, other]),
            (Part::InSomeOrder, ..)
                if rows.len() == facts.len() && facts.iter().all(|it| matches!(it, Fact::Same(..))) =>
            {
                let taken = facts.iter().map(|fact| Fact::any(rows.iter().map(|&row| fact.about(row))));
                let kinds: Vec<Thing> = facts.iter().filter_map(Fact::anchor).collect();
                Fact::all(taken.chain([self.all_different(&kinds)]))
            }
            _ => return None,
        };
        self.advance();
        Some(fact)
    }
}

/// That one of the facts holds: at least, at most or exactly.
pub fn so_many(share: Share, facts: Vec<Fact>) -> Fact {
    let mut parts = Vec::new();
    if share != Share::AtMost {
        parts.push(Fact::any(facts.clone()));
    }
    for (at, fact) in facts.iter().enumerate().filter(|_| share != Share::AtLeast) {
        parts.extend(facts[..at].iter().map(|earlier| Fact::All(vec![earlier.clone(), fact.clone()]).denied()));
    }
    Fact::all(parts)
}

/// That two different rows have one predicate each, either way round.
fn paired([first, second]: [Thing; 2], [one, other]: [&Fact; 2]) -> Fact {
    let way = |first: Thing, second: Thing| Fact::all([one.about(first), other.about(second)]);
    Fact::all([Fact::any([way(first, second), way(second, first)]), Fact::distinct(&[first, second])])
}
