//! Phrases that stand for a letter, a number or a question, and what can be said of one.

use super::super::claim::{Claim, EQUAL, End, Group, Order, Sort, Term, Test, is_in_order};
use super::super::set::Set;
use super::reader::{Found, Reader};

pub fn distance(one: Term, other: Term) -> Option<Term> {
    (one.sort() == other.sort() && one.sort() != Sort::Question).then(|| Term::Distance(Box::new([one, other])))
}

/// Two counts as one, where they count different letters of the same questions.
fn together(one: Group, other: Group) -> Option<Group> {
    let (Test::Letters(ones), Test::Letters(others)) = (one.test, other.test) else { return None };
    let adds = one.among == other.among && ones & others == Set::default();
    adds.then_some(Group { test: Test::Letters(ones | others), ..one })
}

/// Leaves out the question that the others are compared with, since it always matches itself.
fn others(group: Group) -> Group {
    match group.test {
        Test::Like(question, _) => Group { among: group.among & !Set::of(question), ..group },
        _ => group,
    }
}

/// Whether it is beyond doubt what it means that `subject` is one of `values`.
fn is_clear(subject: &Term, values: Set) -> bool {
    match subject {
        _ if values == Set::ALL => true,
        // A difference below zero has no value here, though it is "less than 2" and may be "odd".
        Term::Excess(_) => values.single().is_some() || !values.has(0) && values != Set::such_that(|it| it % 2 == 1),
        // Past the question that the others are likened to, it matters whether that one counts itself.
        Term::Nth(_, end, Group { among, test: Test::Like(question, true) }) if among.has(*question) => {
            values.iter().all(|value| if *end == End::First { value <= *question } else { value >= *question })
        }
        _ => true,
    }
}

impl Reader<'_> {
    /// Whether a question counts as having the same answer as itself is anyone's guess, unless the sentence says.
    pub fn counted(&self, group: Group) -> Option<Term> {
        let is_included = |question: usize| {
            let mut places = (0..self.words.len()).filter(|&at| self.words[at] == "including");
            places.any(|at| self.numbered(at + 1).iter().any(|(named, _)| *named == question))
        };
        let is_unclear = matches!(group.test, Test::Like(it, true) if group.among.has(it) && !is_included(it));
        (!is_unclear).then_some(Term::Count(group))
    }

    fn count(&self, at: usize) -> Found<Group> {
        grammar! { self, at;
            ["number|count|amount|frequency of" group:group()] => Some(group),
            ["number of" group:twins()] => Some(group),
        }
    }

    /// Pairs of neighbours with one answer, as the first question of each.
    pub fn twins(&self, at: usize) -> Found<Group> {
        let twins = Some(Group { among: Set::span(1, self.last - 1), test: Test::LikeNext });
        grammar! { self, at;
            ["pair_of|two|time_two? consecutive pair_of? question|answer \
                with|has|that_has|share|that_share same answer"] => twins,
            ["pair_of|two|time_two? consecutive question whose answer is same"] => twins,
            ["pair_of|two|time_two? consecutive answer that? is same"] => twins,
            ["pair_of|two consecutive_same|same_consecutive answer"] => twins,
        }
    }

    pub fn end(&self, at: usize) -> Found<End> {
        grammar! { self, at;
            ["first|earliest"] => Some(End::First),
            ["last|latest"] => Some(End::Last),
        }
    }

    /// "Appears first", as said of a letter.
    pub fn appears_at(&self, at: usize) -> Found<End> {
        grammar! { self, at;
            ["is?" end:end() "appears|chosen|answer as_answer|as_an_answer?"] => Some(end),
            ["is? appears|chosen|answer as_answer|as_an_answer?" end:end() "as_answer|as_an_answer?"] => Some(end),
        }
    }

    /// "Most often".
    pub fn extreme(&self, at: usize) -> Found<fn(Set) -> Term> {
        grammar! { self, at;
            ["most common|time|number_of_time?"] => Some(Term::Commonest as fn(Set) -> Term),
            ["least|fewest common|time|number_of_time?"] => Some(Term::Rarest as fn(Set) -> Term),
        }
    }

    pub fn term(&self, at: usize) -> Found<Term> {
        let (every, this) = (self.every(), self.this);
        let within =
            |group: Group, low: usize, high: usize| Group { among: group.among & Set::span(low, high), ..group };
        grammar! { self, at;
            [question:answer()] => Some(Term::Answer(question)),
            [extreme:extreme() "chosen|appears? answer|letter|answer_letter" among:places(every)] =>
                Some(extreme(among)),
            ["commonest answer|letter" among:places(every)] => Some(Term::Commonest(among)),
            ["rarest answer|letter" among:places(every)] => Some(Term::Rarest(among)),
            ["answer|letter that?" among:appears() extreme:extreme() among:places(among)] => Some(extreme(among)),

            ["for|in|to|on" question:numbered() "answer"] => Some(Term::Answer(question)),
            ["of|among" group:group() end:end() "one?"] => Some(Term::Nth(1, end, group)),

            [group:count()] => self.counted(group),
            ["sum_of?" one:count() "plus|and" other:count()] => together(one, other).map(Term::Count),
            ["combined? number of" one:group() "plus|and" other:group() "combined|together?"] =>
                together(one, other).map(Term::Count),
            [one:count() "minus" other:count()] =>
                self.counted(one).zip(self.counted(other)).map(|two| Term::Excess(Box::new(two.into()))),
            ["alphabetically|absolute? distance|difference|gap in_alphabet? between" term:apart()] => Some(term),
            ["number of different letter|answer chosen|that_appears|that_is_chosen? as_answer?" among:places(every)] =>
                Some(Term::Variety(among)),
            ["number_of_time|count_of|frequency_of" term:extreme_count()] => Some(term),
            ["number_of_time|count_of|frequency_of" one:extreme_count() "minus that_of|number_of_time|count_of|frequency_of"
                other:extreme_count()] => (one == Term::Peak).then(|| Term::Excess(Box::new([one, other]))),
            ["difference between count_of|counts_of|frequency_of|frequencies_of|number_of_time" one:extreme_count()
                "and that_of|count_of|frequency_of|number_of_time?" other:extreme_count()] => distance(one, other),
            ["length of longest run|streak|sequence of consecutive? same consecutive? answer"] =>
                Some(Term::LongestRun),

            ["number_of|place_of?" nth:ordinal() group:group()] => {
                // "The first question before this one" may be counted from here or from the top.
                let is_unclear = group.among == Set::span(1, this - 1) && self.says(&["before"], at);
                (!is_unclear).then_some(Term::Nth(nth, End::First, group))
            },
            ["number_of|place_of? earliest|lowest_numbered|lowest|smallest" group:group()] =>
                Some(Term::Nth(1, End::First, group)),
            ["number_of|place_of? last|latest|highest_numbered|highest|largest" group:group()] =>
                Some(Term::Nth(1, End::Last, group)),
            ["number_of|place_of?" nth:ordinal() "to|from? last" group:group()] =>
                Some(Term::Nth(nth, End::Last, group)),
            ["number_of|place_of? next" group:group()] => {
                let is_placed = !group.among.has(1) && self.says(&["after"], at);
                let start = if is_placed { 1 } else { this + 1 };
                Some(Term::Nth(1, End::First, within(group, start, self.last)))
            },
            ["number_of|place_of? before|most_recent" group:group()] => {
                let befores = self.words[at..].iter().filter(|&&word| word == "before").count();
                let is_placed = !group.among.has(self.last) && befores > usize::from(!self.says(&["most", "recent"], at));
                Some(Term::Nth(1, End::Last, within(group, 1, if is_placed { self.last } else { this - 1 })))
            },
            ["number_of|place_of? closest|nearest" group:group()] => self.nearest(group),
            ["number_of|place_of? only|sole|one_and_only" group:group()] => Some(Term::Only(others(group))),
        }
    }

    /// "The commonest answer", for how often it is the answer.
    fn extreme_count(&self, at: usize) -> Found<Term> {
        let is_whole_quiz = self.scope.is_none();
        grammar! { self, at;
            ["most_common|commonest answer|letter|one? appears|is_chosen?"] => is_whole_quiz.then_some(Term::Peak),
            ["least_common|rarest answer|letter|one? appears|is_chosen?"] => is_whole_quiz.then_some(Term::Trough),
        }
    }

    /// Of questions that run to one end of the quiz, the nearest is the furthest from that end.
    fn nearest(&self, group: Group) -> Option<Term> {
        if !self.says(&["before"], 0) && !self.says(&["after"], 0) {
            return None;
        }
        match (group.among.has(1), group.among.has(self.last)) {
            (true, false) => Some(Term::Nth(1, End::Last, group)),
            (false, true) => Some(Term::Nth(1, End::First, group)),
            _ => None,
        }
    }

    /// Two questions, for their answers.
    pub fn couple(&self, at: usize) -> Found<(usize, usize)> {
        grammar! { self, at;
            [one:answer() "and" other:likened()] => Some((one, other)),
            [one:numbered() "and?" other:numbered()] => Some((one, other)),
        }
    }

    /// Two things, as the distance between them.
    pub fn apart(&self, at: usize) -> Found<Term> {
        grammar! { self, at;
            [one:answer() "and|from" other:likened()] => distance(Term::Answer(one), Term::Answer(other)),
            [one:count() "and" other:count()] => distance(Term::Count(one), Term::Count(other)),
            ["number of" one:group() "and" other:group()] => distance(Term::Count(one), Term::Count(other)),
        }
    }

    pub fn order(&self, at: usize) -> Found<Order> {
        grammar! { self, at;
            ["equal|same|equal_to|same_as|as_many_as|as_common_as|as_many_time_as|match"] => Some(EQUAL),
            ["greater|greater_than|greater_common_than|greater_time_than|>|over|exceeds"] => Some([false, false, true]),
            ["less|less_than|less_common_than|less_time_than|<|under"] => Some([true, false, false]),
            ["at_least|no_less_than|greater_than_or_equal_to|≥|>_equal"] => Some([false, true, true]),
            ["at_most|no_greater_than|less_than_or_equal_to|≤|<_equal"] => Some([true, true, false]),
            ["different|different_from|different_to|different_than|differ_from|≠"] => Some([true, false, true]),
        }
    }

    fn amount(&self, at: usize) -> Found<usize> {
        grammar! { self, at;
            ["only|just?" number:number()] => Some(number),
            ["none|never|no"] => Some(0),
            ["only|just? once"] => Some(1),
            ["only|just? twice"] => Some(2),
            ["thrice"] => Some(3),
        }
    }

    /// "3", "at most two", "a prime".
    pub fn amounts(&self, at: usize) -> Found<Set> {
        let multiples = |of: usize| Some(Set::such_that(|count| count.is_multiple_of(of)));
        grammar! { self, at;
            [amount:amount()] => Some(Set::of(amount)),
            [order:order() amount:amount()] => Some(Set::such_that(|count| is_in_order(count, order, amount))),
            [amount:amount() "or_greater|plus"] => Some(Set::span(amount, Set::END)),
            [amount:amount() "or less"] => Some(Set::span(0, amount)),
            ["either?" one:amount() "or" rest:amounts()] => Some(Set::of(one) | rest),
            ["either?" one:number() two:number() "or" three:number()] => Some(Set::from_iter([one, two, three])),
            ["from?" low:amount() "to" high:amount() "inclusive?"] => (low <= high).then(|| Set::span(low, high)),
            ["between" low:amount() "and" high:amount() "inclusive"] => Some(Set::span(low, high)),
            ["an? even number?"] => multiples(2),
            ["an? odd number?"] => multiples(2).map(|even| !even),
            ["a? prime number?"] => Some(super::primes()),
            ["a? composite number?"] => Some(!super::primes() & Set::span(4, Set::END)),
            ["a? perfect? square number?"] => Some((0..16).map(|root| root * root).collect()),
            ["a? perfect? cube number?"] => Some((0..7).map(|root| root * root * root).collect()),
            ["a? number? divisible_by|multiple_of" divisor:number()] => multiples(divisor),
        }
    }

    fn values(&self, sort: Sort, at: usize) -> Found<Set> {
        match sort {
            Sort::Letter => self.letters(at),
            Sort::Number => grammar! { self, at;
                [amounts:amounts() "time|question|answer|letter|place? apart|away|of_them?"] => Some(amounts),
            },
            Sort::Question => grammar! { self, at;
                ["in|at|on|answer_to|answer_of|answer_for|that_of?" question:numbered()] => Some(Set::of(question)),
                ["in|at|on? question?" number:number()] => Some(Set::of(number)),
                ["either?" one:numbered() "or" other:numbered()] => Some(Set::of(one) | Set::of(other)),
                ["before" end:numbered()] => Some(Set::span(1, end - 1)),
                ["after" end:numbered()] => Some(Set::span(end + 1, self.last)),
                ["an? even numbered|number? question?"] => Some(Set::such_that(|question| question % 2 == 0)),
                ["an? odd numbered|number? question?"] => Some(Set::such_that(|question| question % 2 == 1)),
            },
        }
    }

    /// What `subject` is said to be, after any "is".
    pub fn complement(&self, subject: &Term, at: usize) -> Found<Claim> {
        let is = |values: Set| is_clear(subject, values).then(|| Claim::Is(subject.clone(), values));
        let compare = |order: Order, other: Term| {
            (other.sort() == subject.sort()).then(|| Claim::Compare(subject.clone(), order, other))
        };
        let may_be_missing = matches!(subject, Term::Nth(..) | Term::Only(_) | Term::Each(_));
        let missing = || is(Set::ALL).map(Claim::negated);
        let is_answer = matches!(subject, Term::Answer(_));
        grammar! { self, at;
            [values:values(subject.sort())] => is(values),
            ["equal|equal_to" values:values(subject.sort())] => is(values),
            [other:term()] => compare(EQUAL, other),
            [order:order() other:term()] => compare(order, other).filter(|_| order[0] == order[2] || !is_answer),
            [order:order() other:likened()] =>
                compare(order, Term::Answer(other)).filter(|_| order[0] == order[2] && is_answer),
            [order:order() "that_of" other:group()] => self.counted(other).and_then(|other| compare(order, other)),
            ["alphabetically? before in_alphabet_than?" other:answer() "alphabetically|in_alphabet?"] =>
                compare([true, false, false], Term::Answer(other)),
            ["alphabetically? after in_alphabet_than?" other:answer() "alphabetically|in_alphabet?"] =>
                compare([false, false, true], Term::Answer(other)),
            [amounts:amounts() "letter|place? away|apart? from" other:likened() "alphabetically|in_alphabet?"] =>
                distance(subject.clone(), Term::Answer(other)).map(|distance| Claim::Is(distance, amounts)),
            ["same|equal|same_letter"] => is(Set::of(0)).filter(|_| matches!(subject, Term::Distance(_))),
            ["there_is? none|no_question|no_such_question|not_one|does_not_exist|nonexistent|nowhere|never"] =>
                missing().filter(|_| may_be_missing),
            ["there_is|it_is? a? tie|tied"] =>
                missing().filter(|_| matches!(subject, Term::Commonest(_) | Term::Rarest(_))),
            ["not" claim:complement(subject)] => match is(Set::ALL).filter(|_| may_be_missing) {
                Some(exists) => Some(Claim::All(vec![exists, claim.negated()])),
                None => Some(claim.negated()),
            },
        }
    }
}
