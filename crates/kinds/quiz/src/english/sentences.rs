//! Whole sentences: a question with one of its options.

use super::super::claim::{Claim, EQUAL, End, Group, Sort, Term, Test};
use super::super::set::Set;
use super::questions::opposite;
use super::reader::{Found, Reader};
use super::terms::distance;

fn count(letters: Set, among: Set) -> Term {
    Term::Count(Group { among, test: Test::Letters(letters) })
}

fn alike((one, other): (usize, usize), same: bool) -> Option<Claim> {
    Some(Claim::Compare(Term::Answer(one), [!same, same, !same], Term::Answer(other)))
}

fn passes(question: usize, test: Test) -> Option<Claim> {
    match test {
        Test::Letters(letters) => Some(Claim::Is(Term::Answer(question), letters)),
        Test::Like(other, same) => alike((question, other), same),
        Test::LikeNext => None,
    }
}

fn twins_are(term: Term, (one, other): (usize, usize)) -> Option<Claim> {
    (one.abs_diff(other) == 1).then(|| Claim::Is(term, Set::of(one.min(other))))
}

impl Reader<'_> {
    pub fn whole(&self, at: usize) -> Found<Claim> {
        grammar! { self, at;
            [claim:sentence()] => Some(claim),
            [scope:place() claim:within(scope)] => Some(claim),
        }
    }

    pub fn sentence(&self, at: usize) -> Found<Claim> {
        grammar! { self, at;
            ["alphabetically|alphabetically_speaking|in_alphabet?" claim:statement()] => Some(claim),
            ["alphabetically|alphabetically_speaking|in_alphabet?" claim:asked()] => Some(claim),
            ["is_it_true_that|true_or_false?" claim:statement() gap truth:verdict()] =>
                Some(if truth { claim } else { claim.negated() }),
            ["is" subject:term() claim:complement(&subject) gap truth:verdict()] =>
                Some(if truth { claim } else { claim.negated() }),
            ["does" question:question() test:test() gap truth:verdict()] =>
                passes(question, test).map(|claim| if truth { claim } else { claim.negated() }),
            ["is_there a|an|any" group:group() gap claim:existence(group)] => Some(claim),
            ["that|what one? of_these|of_after? statement? is" truth:verdict() gap claim:statement()] =>
                Some(if truth { claim } else { claim.negated() }),
        }
    }

    fn verdict(&self, at: usize) -> Found<bool> {
        grammar! { self, at;
            ["true|yes|correct"] => Some(true),
            ["false|no|not_true|incorrect"] => Some(false),
        }
    }

    /// The reply to "Is there a question with the answer A?"
    fn existence(&self, group: Group, at: usize) -> Found<Claim> {
        grammar! { self, at;
            [truth:verdict()] => {
                let amounts = if truth { Set::span(1, Set::END) } else { Set::of(0) };
                self.counted(group).map(|count| Claim::Is(count, amounts))
            },
            ["yes it_is?" question:numbered()] =>
                self.counted(group).map(|_| Claim::Is(Term::Each(group), Set::of(question))),
        }
    }

    fn statement(&self, at: usize) -> Found<Claim> {
        let there_are = |group: Group, amounts: Set| self.counted(group).map(|count| Claim::Is(count, amounts));
        grammar! { self, at;
            [subject:term() "is|appears|comes|is_found|is_located|can_is_found?" claim:complement(&subject)] =>
                Some(claim),
            [question:question() test:test()] => passes(question, test),
            [question:question() "is" subject:term()] =>
                (subject.sort() == Sort::Question).then(|| Claim::Is(subject, Set::of(question))),
            [letters:letters() claim:said_of(letters)] => Some(claim),
            ["answer" letters:letters() claim:said_of(letters)] => Some(claim),

            [one:answer() "is same|equal as|to answer to|of|for|in question?" others:list()] =>
                Some(Claim::All(others.iter().filter_map(|other| alike((one, other), true)).collect())),
            [one:answer() "is different from|to|than answer to|of|for|in question?" others:list()] =>
                Some(Claim::All(others.iter().filter_map(|other| alike((one, other), false)).collect())),
            [two:couple() "is|has same answer|letter?"] => alike(two, true),
            [two:couple() "is|has different answer|letter?"] => alike(two, false),
            ["same answer has|is|belong_to|appears_in" two:couple()] => alike(two, true),
            [two:couple() "is|has respectively?" one:letter() "and?" other:letter() "respectively?"] =>
                Some(Claim::All(vec![Claim::Is(Term::Answer(two.0), one), Claim::Is(Term::Answer(two.1), other)]))
                    .filter(|_| self.words.contains(&"respectively") || one == other),
            ["letter|answer that" claim:letter_named(false)] => Some(claim),
            ["only letter|answer that" claim:letter_named(true)] => Some(claim),
            [two:couple() "is|has both" kind:letters()] =>
                Some(Claim::All([two.0, two.1].map(|question| Claim::Is(Term::Answer(question), kind)).into())),
            [apart:apart() "is|differ_by alphabetically?" amounts:amounts()
                "letter|place? apart? alphabetically|in_alphabet?"] =>
                Some(Claim::Is(apart, amounts)),
            ["only" twins:twins() "is?" two:couple()] => twins_are(Term::Only(twins), two),
            ["first" twins:twins() "is?" two:couple()] => twins_are(Term::Nth(1, End::First, twins), two),
            ["last" twins:twins() "is?" two:couple()] => twins_are(Term::Nth(1, End::Last, twins), two),
            [twins:twins() "is?" two:couple()] => twins_are(Term::Each(twins), two),

            ["there_is?" amounts:amounts() "of?" group:group()] => there_are(group, amounts),
            ["there_is?" amounts:amounts() twins:twins()] => there_are(twins, amounts),
            ["every|each|all|all_of" among:questions() test:test()] =>
                opposite(test).map(|test| Claim::Is(Term::Count(Group { among, test }), Set::of(0))),
            ["a|an|one|another" group:group() "is" question:numbered()] => {
                let is_itself = self.words[at] == "another" && question == self.this;
                (!is_itself).then(|| Claim::Is(Term::Each(group), Set::of(question)))
            },
            ["there_is?" order:order() one:group() "than" other:group()] =>
                Some(Claim::Compare(Term::Count(one), order, Term::Count(other))),
            ["there_is? as many" one:group() "as there_is?" other:group()] =>
                Some(Claim::Compare(Term::Count(one), EQUAL, Term::Count(other))),
            ["compared to|with" other:term() subject:term() "is" order:order()] =>
                ([subject.sort(), other.sort()] == [Sort::Number; 2]).then_some(Claim::Compare(subject, order, other)),
        }
    }

    /// What follows a letter: "is the answer to question 3", "appears twice", "first appears in question 2".
    fn said_of(&self, letters: Set, at: usize) -> Found<Claim> {
        let group = Group { among: self.every(), test: Test::Letters(letters) };
        grammar! { self, at;
            ["is" subject:term()] => (subject.sort() == Sort::Letter).then_some(Claim::Is(subject, letters)),
            ["is" extreme:extreme() among:places(group.among)] => Some(Claim::Is(extreme(among), letters)),
            [among:appears() extreme:extreme() among:places(among)] => Some(Claim::Is(extreme(among), letters)),
            [among:appears() "to|in|for?" amounts:amounts() "time|question?" among:places(among)] =>
                Some(Claim::Is(count(letters, among), amounts)).filter(|_| self.says_how_often(at)),
            [among:appears() order:order() other:letters()] =>
                Some(Claim::Compare(count(letters, among), order, count(other, among))),
            ["does_not|never|is_not|is_never" among:appears() "at_all|to_any_question|for_any_question|anywhere?"] =>
                Some(Claim::Is(count(letters, among), Set::of(0))),
            [end:appears_at() "to|for?" claim:complement(&Term::Nth(1, end, group))] => Some(claim),
            ["is not|never an answer"] => Some(Claim::Is(Term::Count(group), Set::of(0))),
        }
    }

    /// "B is the answer to 3" names a question, and "B is the answer to 3 questions" counts them.
    fn says_how_often(&self, at: usize) -> bool {
        let rest = &self.words[at..];
        let is_unit = |pair: &[&str]| pair[1] == "question" && !["to", "in", "for"].contains(&pair[0]);
        rest.iter().any(|word| ["time", "once", "twice", "thrice"].contains(word)) || rest.windows(2).any(is_unit)
    }

    /// The option, as what `subject` is.
    fn reply(&self, subject: Option<Term>, at: usize) -> Found<Claim> {
        let Some(subject) = subject else { return Vec::new() };
        grammar! { self, at;
            [gap "it_is|there_is|they_is?" claim:complement(&subject)] => Some(claim),
        }
    }

    fn asked(&self, at: usize) -> Found<Claim> {
        let every = self.every();
        let first = |end: End, among: Set, test: Test| self.passing(among, test).map(|group| Term::Nth(1, end, group));
        grammar! { self, at;
            ["what|that|where|find|give|name question|question_number|one|letter|answer|number? of_these|of_after? \
                question|letter? is|has?" subject:term() claim:reply(Some(subject.clone()))] => Some(claim),
            ["in|at|for|to what|that question is|does" subject:term() "appears|found?"
                claim:reply(Some(subject.clone()))] =>
                Some(claim),
            ["what|that answer|letter does" question:question() "has" claim:reply(Some(Term::Answer(question)))] =>
                Some(claim),
            ["how is" question:question() "answered" claim:reply(Some(Term::Answer(question)))] => Some(claim),
            ["where|when|in_that_question|at_that_question|for_that_question does|is answer?" letters:letters()
                end:appears_at()
                claim:reply(first(end, every, Test::Letters(letters)))] => Some(claim),
            ["where|when does" subject:term() "appears" claim:reply(Some(subject.clone()))] => Some(claim),
            ["what|that question is" end:end() test:test() among:places(every) claim:reply(first(end, among, test))] =>
                Some(claim),
            ["what|that question" test:test() end:end() claim:reply(first(end, every, test))] => Some(claim),
            ["what|that question is|comes" end:end() "among|of" group:group()
                claim:reply(Some(Term::Nth(1, end, group)))] =>
                Some(claim),
            ["count" group:group() claim:reply(self.counted(group))] => Some(claim),
            ["what|that one? of_these|of_after?" group:group() claim:reply(Some(Term::Each(group)))] => Some(claim),
            ["what|that two|pair_of question has|share same answer" gap two:couple()] => alike(two, true),
            ["what|that is? only" twins:twins() gap two:couple()] => twins_are(Term::Only(twins), two),
            ["what|that is first" twins:twins() gap two:couple()] => twins_are(Term::Nth(1, End::First, twins), two),
            ["what|that" twins:twins() gap two:couple()] => twins_are(Term::Each(twins), two),
            ["what|that one? of_these|of_after? letter|answer|answer_letter" claim:letter_asked()] => Some(claim),
            ["what|that one|question|answer? of_these|of_after? question|answer? has|is a|an? answer? that_is? \
                different answer? from|to|than? that_of|answer_to|answer_of?" claim:odd_one_out()] => Some(claim),
            ["what|that one|question|answer? of_these|of_after? question|answer? is odd one out" gap odd:likened()] =>
                self.stands_out(odd),
            ["how" claim:how()] => Some(claim),
            ["what|that letter answer" question:question() claim:reply(Some(Term::Answer(question)))] => Some(claim),
            ["what|that letter|answer is correct for|in|on" question:numbered()
                claim:reply(Some(Term::Answer(question)))] => Some(claim),
            ["for|to|in how many" among:questions() "is answer?" letters:letters() "answer|correct|chosen?"
                claim:reply(Some(count(letters, among)))] => Some(claim),
        }
    }

    /// "The other three", as the questions that the other options name, and then the option.
    fn odd_one_out(&self, at: usize) -> Found<Claim> {
        grammar! { self, at;
            ["others|rest|all_others" gap odd:likened()] => self.stands_out(odd),
            ["other" others:number() gap odd:likened()] =>
                self.stands_out(odd).filter(|_| others + 1 == self.listed.iter().count()),
        }
    }

    /// That the other questions among the options share one answer, and this one has another.
    fn stands_out(&self, odd: usize) -> Option<Claim> {
        let others = Vec::from_iter((self.listed & !Set::of(odd)).iter());
        let [first, rest @ ..] = &others[..] else { return None };
        let shared = rest.iter().filter_map(|&other| alike((*first, other), true));
        (!rest.is_empty()).then(|| Claim::All(alike((odd, *first), false).into_iter().chain(shared).collect()))
    }

    /// "Which letter appears twice? B" is read as "B appears twice".
    fn letter_asked(&self, at: usize) -> Found<Claim> {
        let said = |letter: usize| self.said_of(Set::of(letter), at).into_iter().filter(|(_, end)| *end == self.gap);
        let mut found = Vec::new();
        for (letters, end) in self.letters(self.gap) {
            if let Some(letter) = letters.single() {
                found.extend(said(letter).map(|(claim, _)| (claim, end)));
                continue;
            }
            // "A or B" says it of one of the two, and not of their sum.
            let each = (1..=self.letters).filter(|&letter| letters.has(letter));
            let denials: Option<Vec<Claim>> =
                each.map(|it| said(it).next().map(|(claim, _)| claim.negated())).collect();
            found.extend(denials.map(|denials| (Claim::All(denials).negated(), end)));
        }
        found
    }

    /// "The letter that appears twice is B" is read likewise, and "the only letter" denies it of the others.
    fn letter_named(&self, is_only: bool, at: usize) -> Found<Claim> {
        let ends_stem = |(_, end): &(Claim, usize)| self.words.get(*end..self.gap) == Some(&["is"]);
        let mut found = Vec::new();
        for (letters, end) in self.letters(self.gap).into_iter().filter(|(letters, _)| letters.single().is_some()) {
            let others = (1..=self.letters).filter(|&other| is_only && !letters.has(other));
            let denied = others.flat_map(|other| self.said_of(Set::of(other), at)).filter(ends_stem);
            let denied: Vec<Claim> = denied.map(|(claim, _)| claim.negated()).collect();
            for (claim, _) in self.said_of(letters, at).into_iter().filter(ends_stem) {
                found.push((if is_only { Claim::All([vec![claim], denied.clone()].concat()) } else { claim }, end));
            }
        }
        found
    }

    /// What follows "how".
    fn how(&self, at: usize) -> Found<Claim> {
        let every = self.every();
        let excess = |one, other| Some(Term::Excess(Box::new([Term::Count(one), Term::Count(other)])));
        grammar! { self, at;
            ["many of?" group:group() "is_there|is|appears|is_chosen|comes?" among:places(group.among)
                claim:reply(self.counted(Group { among, ..group }))] => Some(claim),
            ["many of_them?" test:test() claim:reply(self.passing(every, test).and_then(|it| self.counted(it)))] => Some(claim),
            ["many question|answer has same answer as question|one before|after it|them"
                claim:reply(Some(Term::Count(Group { among: Set::span(1, self.last - 1), test: Test::LikeNext })))] =>
                Some(claim),
            ["many_time|common does|is most common answer|letter appears|chosen" claim:reply(Some(Term::Peak))] =>
                Some(claim),
            ["many_time|common does|is least common answer|letter appears|chosen" claim:reply(Some(Term::Trough))] =>
                Some(claim),
            ["many" twins:twins() "is_there?" claim:reply(Some(Term::Count(twins)))] => Some(claim),
            ["many_time|common does|is answer?" letters:letters() among:appears()
                claim:reply(Some(count(letters, among)))] => Some(claim),
            ["many_time|common is answer" letters:letters() among:places(every)
                claim:reply(Some(count(letters, among)))] =>
                Some(claim),
            ["many different letter|answer is_there|appears|is_chosen? as_answer?" among:places(every)
                claim:reply(Some(Term::Variety(among)))] => Some(claim),
            ["many greater" one:group() "is_there? than" other:group() "is_there?" claim:reply(excess(one, other))] =>
                Some(claim),
            ["many less" one:group() "is_there? than" other:group() "is_there?" claim:reply(excess(other, one))] =>
                Some(claim),
            ["far|many_letter|many_place apart|away? alphabetically|in_alphabet? is" apart:apart()
                "apart? alphabetically|in_alphabet?" claim:reply(Some(apart.clone()))] => Some(claim),
            ["much|many_letter does" two:couple() "differ by?"
                claim:reply(distance(Term::Answer(two.0), Term::Answer(two.1)))] => Some(claim),
            ["long is longest run|streak|sequence of consecutive? same consecutive? answer"
                claim:reply(Some(Term::LongestRun))] => Some(claim),
        }
    }
}
