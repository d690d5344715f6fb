//! The ways of joining statements: "and", "or", "if", "only if", "unless".

use super::cursor::Parser;
use super::pieces::{Condition, Part};
use crate::fact::{Custom, Fact};

impl Parser<'_> {
    /// All that the sentence says, if every piece of it has a part in that.
    pub fn sentence(&mut self) -> Option<Fact> {
        self.eat("and but yet");
        let mut facts = vec![self.compound()?];
        while self.at < self.pieces.len() {
            let has_stop = self.eat(", ;");
            (self.eat("and but while whilst whereas although though yet") || has_stop || self.is("nor"))
                .then_some(())?;
            facts.push(self.compound()?);
        }
        Some(Fact::all(std::mem::take(&mut self.given).into_iter().chain(facts)))
    }

    /// A statement, or two that are joined by a condition or by "or".
    fn compound(&mut self) -> Option<Fact> {
        if let Some(condition) = self.condition() {
            let cause = self.series()?;
            self.eat(",");
            self.eat("then");
            let effect = self.series()?;
            // Whatever followed could stand under the condition or not.
            return self.is_at_stop().then(|| conditional(condition, cause, effect));
        }
        let is_first = self.at == 0 || self.is_at(self.at - 1, ";");
        let first = self.attempt(Self::statement).or_else(|| self.need("either").and_then(|()| self.statement()))?;
        let joined = self.attempt(|parser| {
            parser.eat(",");
            if let Some(condition) = parser.condition() {
                return Some(conditional(condition, parser.series()?, first.clone()));
            }
            parser.need("or")?;
            Some(Fact::any([first.clone(), parser.statement()?]))
        });
        let is_joined = joined.is_some();
        let fact = joined.unwrap_or(first);
        let fact = self.attempt(|parser| parser.on_both(&fact)).unwrap_or(fact);
        // "A and B or C" can be bracketed in two ways.
        (!is_joined || is_first && self.is_at_stop()).then_some(fact)
    }

    fn is_at_stop(&self) -> bool {
        self.at == self.pieces.len() || self.is(";")
    }

    fn condition(&mut self) -> Option<Condition> {
        let Part::If(condition) = self.part(self.at)? else { return None };
        self.advance();
        Some(*condition)
    }

    /// Statements with "and" between them all, or "or".
    fn series(&mut self) -> Option<Fact> {
        let mut facts = vec![self.statement()?];
        let joint = if self.is("or") { "or" } else { "and" };
        while self.eat(joint) {
            facts.push(self.statement()?);
        }
        Some(if joint == "or" { Fact::any(facts) } else { Fact::all(facts) })
    }

    /// ", but not both" or ", or both" after two alternatives.
    fn on_both(&mut self, fact: &Fact) -> Option<Fact> {
        self.eat(",");
        let (part, Fact::Any(options)) = (self.part(self.at)?, fact) else { return None };
        (matches!(part, Part::NotBoth | Part::OrBoth) && options.len() == 2).then(|| self.advance())?;
        self.given.retain(|fact| !matches!(fact, Fact::Loose(Custom::Distinct, _)));
        let not_both = matches!(part, Part::NotBoth).then(|| Fact::All(options.clone()).denied());
        Some(Fact::all([fact.clone()].into_iter().chain(not_both)))
    }
}

fn conditional(condition: Condition, cause: Fact, effect: Fact) -> Fact {
    let implies = |cause: &Fact, effect: &Fact| Fact::any([cause.clone().denied(), effect.clone()]);
    match condition {
        Condition::Sufficient => implies(&cause, &effect),
        Condition::Necessary => implies(&effect, &cause),
        Condition::Both => Fact::all([implies(&cause, &effect), implies(&effect, &cause)]),
        Condition::Exception => Fact::any([effect, cause]),
    }
}
