//! Phrases that pick questions, by their numbers and by their answers.

use super::super::claim::{Group, Test};
use super::super::set::Set;
use super::reader::{Found, Reader};
use super::words;

const VOWELS: [usize; 5] = [1, 5, 9, 15, 21];

impl Reader<'_> {
    fn existing(&self, question: usize) -> Option<usize> {
        (1..=self.last).contains(&question).then_some(question)
    }

    /// "Question 4", "this one".
    pub fn question(&self, at: usize) -> Found<usize> {
        grammar! { self, at;
            ["this question|one"] => Some(self.this),
            ["question|number|no|question_number|question_no" number:number()] => self.existing(number),
            ["directly? next|after question|one"] => self.existing(self.this + 1),
            ["directly? before question|one"] => self.existing(self.this - 1),
            ["question|one right|just|directly? after this question|one?"] => self.existing(self.this + 1),
            ["question|one right|just|directly? before this question|one?"] => self.existing(self.this - 1),
            ["last question"] => Some(self.last),
            ["penultimate|second_to_last|second_last|next_to_last question"] => self.existing(self.last - 1),
            [place:ordinal() "question"] => self.existing(place),
        }
    }

    /// A question, where a bare number can mean nothing else.
    pub fn numbered(&self, at: usize) -> Found<usize> {
        grammar! { self, at;
            [question:question()] => Some(question),
            [number:number()] => self.existing(number),
            ["next"] => self.existing(self.this + 1).filter(|_| at + 1 == self.gap || at + 1 == self.words.len()),
            ["this"] => (self.words.get(at + 1) != Some(&"one")).then_some(self.this),
        }
    }

    /// "The answer to question 4", as that question.
    pub fn answer(&self, at: usize) -> Found<usize> {
        grammar! { self, at;
            ["answer|letter chosen? to|of|for|in|on" question:numbered()] => Some(question),
            [question:question() "'s answer|letter"] => Some(question),
            ["this answer"] => Some(self.this),
            ["next|after answer"] => self.existing(self.this + 1),
            ["before answer"] => self.existing(self.this - 1),
            ["last answer"] => Some(self.last),
            [place:ordinal() "answer"] => self.existing(place),
            ["answer number?" number:number()] => self.existing(number),
        }
    }

    /// What an answer is compared with.
    pub fn likened(&self, at: usize) -> Found<usize> {
        grammar! { self, at;
            [question:answer()] => Some(question),
            ["that_of|that_to|that_for|one_to|one_for|for|in|to?" question:numbered() "'s|does|has?"] => Some(question),
        }
    }

    /// "3 to 7", "2, 4 and 9".
    pub fn list(&self, at: usize) -> Found<Set> {
        grammar! { self, at;
            [low:numbered() "to|-" high:numbered() "inclusive?"] => (low <= high).then(|| Set::span(low, high)),
            [one:numbered() "and" other:numbered()] => Some(Set::of(one) | Set::of(other)),
            [one:numbered() rest:list()] => Some(Set::of(one) | rest),
        }
    }

    /// What stands before "questions": "odd-numbered", "later", "first five".
    fn adjective(&self, at: usize) -> Found<Set> {
        let (this, last) = (self.this, self.last);
        grammar! { self, at;
            ["odd numbered?"] => Some(Set::such_that(|question| question % 2 == 1)),
            ["even numbered?"] => Some(Set::such_that(|question| question % 2 == 0)),
            ["prime numbered"] => Some(super::primes()),
            ["after"] => Some(Set::span(this + 1, last)),
            ["before"] => Some(Set::span(1, this - 1)),
            ["other"] => Some(!Set::of(this)),
            ["first" count:number()] => Some(Set::span(1, count)),
            ["last" count:number()] => (count <= last).then(|| Set::span(last + 1 - count, last)),
            ["next|after" count:number()] => Some(Set::span(this + 1, this + count)),
            ["before" count:number()] => (count < this).then(|| Set::span(this - count, this - 1)),
        }
    }

    pub fn place(&self, at: usize) -> Found<Set> {
        let last = self.last;
        grammar! { self, at;
            ["that? comes|is|appears? before than|to?" end:numbered()] => Some(Set::span(1, end - 1)),
            ["that? comes|is|appears? after than?" end:numbered()] => Some(Set::span(end + 1, last)),
            ["that? comes? after it?"] => Some(Set::span(self.this + 1, last)),
            ["that? comes? before it?"] => Some(Set::span(1, self.this - 1)),
            ["up to and including" end:numbered()] => Some(Set::span(1, end)),
            ["before and|or including" end:numbered()] => Some(Set::span(1, end)),
            ["after and|or including" end:numbered()] => Some(Set::span(end, last)),
            ["from" end:numbered() "on|to_end"] => Some(Set::span(end, last)),
            ["from|among|in|of|within|numbered" list:list()] => Some(list),
            ["between" low:numbered() "and" high:numbered() "inclusive"] => Some(Set::span(low, high)),
            ["between" low:numbered() "and" high:numbered() "exclusive"] => Some(Set::span(low + 1, high - 1)),
            ["among|amongst|in|of|to|for|within|out_of" among:questions()] => Some(among),
            ["other_than|except|except_for|besides|excluding|not_including|apart_from" one:numbered()] =>
                Some(!Set::of(one)),
        }
    }

    /// Any number of phrases such as "before this one", which narrow `among`.
    pub fn places(&self, among: Set, at: usize) -> Found<Set> {
        grammar! { self, at;
            [] => Some(among),
            [place:place() among:places(among & place)] => Some(among),
            ["including this question|one?"] => {
                let adjoins = [self.this - 1, self.this, self.this + 1].iter().any(|&near| among.has(near));
                adjoins.then(|| among | Set::of(self.this))
            },
        }
    }

    /// "The odd-numbered questions after this one".
    pub fn questions(&self, at: usize) -> Found<Set> {
        let every = self.every();
        grammar! { self, at;
            ["all|all_of? question|answer" among:places(every)] => Some(among),
            ["all|all_of?" some:adjective() "question|answer" among:places(every & some)] => Some(among),
            ["question|answer number?" list:list()] => Some(list),
            ["all|these?" count:number() "question|answer"] => (count == self.last).then_some(every),
        }
    }

    pub fn letter(&self, at: usize) -> Found<Set> {
        let plural =
            |word: &str| words::letter(word.strip_suffix('s')?).filter(|&it| it <= self.letters && word != "is");
        let vowels = Set::from_iter(VOWELS);
        grammar! { self, at;
            ["a|an|letter?" letter:word(words::letter) "'s?"] => Some(Set::of(letter)),
            [letter:word(plural)] => Some(Set::of(letter)),
            ["a? vowel"] => Some(vowels),
            ["a? consonant"] => Some(!vowels),
        }
    }

    /// "B", "a vowel", "A, B or E".
    pub fn letters(&self, at: usize) -> Found<Set> {
        grammar! { self, at;
            [letter:letter()] => Some(letter),
            ["either?" one:letter() "or" rest:letters()] => Some(one | rest),
            ["either?" one:word(words::letter) two:letter() "or" three:letter()] => Some(Set::of(one) | two | three),
            ["neither" one:letter() "nor" other:letter()] => Some(!(one | other)),
            ["vowel a|a,|an? e"] => (self.letters < 9).then(|| Set::from_iter(VOWELS)),
        }
    }

    /// What an answer is said to be.
    fn kind(&self, at: usize) -> Found<Test> {
        grammar! { self, at;
            [letters:letters()] => Some(Test::Letters(letters)),
            ["not|other_than|anything_but|different_from" letters:letters()] => Some(Test::Letters(!letters)),
            ["same|equal as|to" other:likened()] => Some(Test::Like(other, true)),
            ["different|not_same from|to|than|as" other:likened()] => Some(Test::Like(other, false)),
        }
    }

    /// What follows "has".
    fn had(&self, at: usize) -> Found<Test> {
        grammar! { self, at;
            ["a|an? answer of|that_is|equal_to?" kind:kind()] => Some(kind),
            [kind:kind() "as|for? a|an|its|their? answer"] => Some(kind),
            ["as|for a|an|its|their? answer" kind:kind()] => Some(kind),
            [letters:letters()] => Some(Test::Letters(letters)),
            ["same answer|letter as" other:likened()] => Some(Test::Like(other, true)),
            ["a? different answer|letter from|to|than" other:likened()] => Some(Test::Like(other, false)),
        }
    }

    /// What is said of a question: "has the answer B", "whose answer is a vowel".
    pub fn test(&self, at: usize) -> Found<Test> {
        grammar! { self, at;
            ["with|has|that_has|to_has" test:had()] => Some(test),
            ["that? does not has" test:had()] => opposite(test),
            ["without" test:had()] => opposite(test),
            ["whose|for_that|to_that|in_that|where answer is" kind:kind()] => Some(kind),
            ["for_that|to_that|in_that|where" kind:kind() "is answer|correct"] => Some(kind),
            ["that|to? is? answered with|by|as?" kind:kind()] => Some(kind),
            ["that? is" kind:kind()] => Some(kind),
            ["that? equal|match to?" letters:letters()] => Some(Test::Letters(letters)),
            ["that? match" other:likened()] => Some(Test::Like(other, true)),
            ["whose answer match|equal" other:likened()] => Some(Test::Like(other, true)),
            ["that? share a|an|its|their|same? answer with|as|of" other:numbered()] => Some(Test::Like(other, true)),
            ["that? share this question_'s|one_'s? answer"] => Some(Test::Like(self.this, true)),
        }
    }

    /// "Appears", as said of a letter, and where.
    pub fn appears(&self, at: usize) -> Found<Set> {
        grammar! { self, at;
            ["appears|chosen|is_chosen|is_answer|answer|is_correct|correct as_answer|as_an_answer?"
                among:places(self.every())] => Some(among),
        }
    }

    /// In "the questions with the same answer as the next one", that may be this question's next or each one's own.
    pub fn passing(&self, among: Set, test: Test) -> Option<Group> {
        let names_neighbour = |words: &[&str]| {
            ["as", "from", "than", "to", "of", "match", "with", "equal"].contains(&words[0])
                && ["next", "before", "after"].contains(&words[1])
        };
        let is_unclear = matches!(test, Test::Like(other, _) if other.abs_diff(self.this) == 1)
            && self.words.windows(2).enumerate().any(|(at, words)| at > 2 && names_neighbour(words));
        (!is_unclear).then_some(Group { among, test })
    }

    /// "Later questions with the answer B", "vowels before this one".
    pub fn group(&self, at: usize) -> Found<Group> {
        let every = self.every();
        let of = |letters: Set, among: Set| Some(Group { among, test: Test::Letters(letters) });
        grammar! { self, at;
            [among:questions() "is_there|and|in_all|number?" test:test() among:places(among)] =>
                self.passing(among, test),
            ["one|those" test:test() among:places(every)] => self.passing(among, test),
            ["answer|occurrence_of|occurrence_of_answer?" letters:letters() "answer?" among:places(every)] =>
                of(letters, among),
            [letters:letters() "answered? question" among:places(every)] => of(letters, among),
            [some:adjective() letters:letters() "answer?" among:places(every & some)] => of(letters, among),
            ["time that? answer?" letters:letters() among:appears()] => of(letters, among),
            ["time that? answer is" letters:letters() among:places(every)] => of(letters, among),
        }
    }
}

pub fn opposite(test: Test) -> Option<Test> {
    match test {
        Test::Letters(letters) => Some(Test::Letters(!letters)),
        Test::Like(other, same) => Some(Test::Like(other, !same)),
        Test::LikeNext => None,
    }
}
