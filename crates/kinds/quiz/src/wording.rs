//! Claims in plain words, so that a player can see how each question was read.

use unstuck_base::words::listed;

use super::claim::{Claim, End, Group, Sort, Term, Test};
use super::english::Setting;
use super::letter;
use super::set::Set;

/// Runs are shortened to "3 to 7".
fn numbers(set: Set, conjunction: &str) -> String {
    let members: Vec<usize> = set.iter().collect();
    if let [first, _, _, _, _, .., last] = members[..]
        && members.windows(2).all(|pair| pair[0] + 2 == pair[1])
    {
        return format!("{first}, {}, … {conjunction} {last}", first + 2);
    }
    let runs = members.chunk_by(|one, next| one + 1 == *next).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    listed(runs, conjunction)
}

/// What each of these claims denies, if all are denials.
fn undenied(claims: &[Claim]) -> Option<Vec<&Claim>> {
    claims.iter().map(|claim| if let Claim::Not(inner) = claim { Some(&**inner) } else { None }).collect()
}

impl Setting {
    /// The options of one question, with the words that they all begin with said once.
    pub fn options(&self, claims: &[Claim]) -> String {
        let said: Vec<String> = claims.iter().map(|claim| self.claim(claim)).collect();
        let own = || said.iter().zip(claims).filter(|(_, claim)| !matches!(claim, Claim::Options(..))).map(|it| it.0);
        let first = own().next().map_or("", String::as_str);
        let is_break = |words: &&str| [" is ", " answer ", " to ", " as "].iter().any(|word| words.ends_with(word));
        let mut beginnings = first.rmatch_indices(' ').map(|(at, _)| &first[..=at]).filter(is_break);
        let shared = beginnings.find(|shared| own().all(|it| it.starts_with(shared))).unwrap_or_default();
        let ends = said
            .iter()
            .zip(1..)
            .map(|(said, place)| format!("({}) {}", letter(place), said.strip_prefix(shared).unwrap_or(said)));
        format!("{shared}{}", ends.collect::<Vec<_>>().join(" "))
    }

    pub fn claim(&self, claim: &Claim) -> String {
        match claim {
            Claim::Is(Term::Each(group), Set::ALL) => format!("there is a question{}", self.group(group)),
            Claim::Is(term, Set::ALL) => format!("{} exists", self.term(term)),
            Claim::Is(term, values) => format!("{} is {}", self.term(term), self.values(term, *values)),
            Claim::Compare(one, order, other) => {
                let order = match order {
                    [false, true, false] => "the same as",
                    [true, false, false] => "less than",
                    [false, false, true] => "greater than",
                    [true, true, false] => "at most",
                    [false, true, true] => "at least",
                    _ => "different from",
                };
                format!("{} is {order} {}", self.term(one), self.term(other))
            }
            Claim::Not(inner) => match &**inner {
                Claim::Is(term, Set::ALL) => format!("{} is missing", self.term(term)),
                Claim::All(denials) if let Some(options) = undenied(denials) => {
                    listed(options.into_iter().map(|claim| self.claim(claim)), "or")
                }
                inner => format!("it is false that {}", self.claim(inner)),
            },
            Claim::All(claims) if claims.is_empty() => "anything".into(),
            Claim::All(claims) => listed(claims.iter().map(|claim| self.claim(claim)), "and"),
            Claim::Options(options, truth) => {
                let options = listed(options.iter().map(|option| letter(option + 1)), "and");
                format!("{} of the options {options}", if *truth { "all" } else { "none" })
            }
            Claim::Formal(formal) if formal.condition.mentions_option() => {
                format!("{}, where option is {}", formal.condition.text.trim(), listed(&formal.option, "and"))
            }
            Claim::Formal(formal) => formal.condition.text.trim().to_owned(),
        }
    }

    fn letters(&self, letters: Set) -> String {
        let letters = listed((letters & Set::span(1, self.letters)).iter().map(letter), "or");
        if letters.is_empty() { "no letter of this quiz".into() } else { letters }
    }

    fn values(&self, term: &Term, values: Set) -> String {
        let possible = values & Set::span(0, self.questions.max(self.letters));
        match (term.sort(), values.single()) {
            (Sort::Letter, _) => self.letters(values),
            (_, Some(only)) => only.to_string(),
            _ if possible == Set::default() => "out of reach".into(),
            _ => numbers(possible, "or"),
        }
    }

    fn among(&self, among: Set) -> String {
        match among {
            _ if among == Set::span(1, self.questions) => String::new(),
            _ if among == Set::default() => " among no questions".into(),
            _ => format!(" among {}", numbers(among, "and")),
        }
    }

    fn group(&self, group: &Group) -> String {
        let test = match group.test {
            Test::Letters(letters) => format!("the answer {}", self.letters(letters)),
            Test::Like(other, true) => format!("the same answer as {other}"),
            Test::Like(other, false) => format!("another answer than {other}"),
            Test::LikeNext => return " with the same answer as the one after it".into(),
        };
        format!("{} with {test}", self.among(group.among))
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Answer(question) => format!("the answer to {question}"),
            Term::Commonest(among) => format!("the most frequent answer{}, without a tie,", self.among(*among)),
            Term::Rarest(among) => format!("the least frequent answer{}, without a tie,", self.among(*among)),
            Term::Count(group) => format!("the number of questions{}", self.group(group)),
            Term::Variety(among) => format!("the number of different answers{}", self.among(*among)),
            Term::Peak => "the most times that one letter is the answer".into(),
            Term::Trough => "the fewest times that one letter is the answer".into(),
            Term::LongestRun => "the length of the longest run of one answer".into(),
            Term::Distance(two) => format!("the distance between {} and {}", self.term(&two[0]), self.term(&two[1])),
            Term::Excess(two) => format!("{} minus {}", self.term(&two[0]), self.term(&two[1])),
            Term::Nth(1, End::First, group) => format!("the first question{}", self.group(group)),
            Term::Nth(1, End::Last, group) => format!("the last question{}", self.group(group)),
            Term::Nth(nth, End::First, group) => format!("number {nth} of the questions{}", self.group(group)),
            Term::Nth(nth, End::Last, group) => {
                format!("number {nth} from the end of the questions{}", self.group(group))
            }
            Term::Only(group) => format!("the only question{}", self.group(group)),
            Term::Each(group) => format!("a question{}", self.group(group)),
        }
    }
}
