//! Tells scenery from a word that was meant as a value but is misspelt or not listed.

use unstuck_base::words::{nearest, quoted};

use super::Problem;
use super::lexicon::{Class, TITLES};
use super::mentions::Index;
use super::tokens::Token;

impl Index<'_> {
    /// `beside` says whether the words before and after this unknown one belong to values.
    pub fn check_stranger(&self, words: &[Token<'_>], at: usize, beside: [bool; 2]) -> Result<(), Problem> {
        let (word, before, after) = (&words[at], words.get(at.wrapping_sub(1)), words.get(at + 1));
        if word.is(TITLES) || !word.is_spelled() || !self.has_case && word.is_capital() && !self.is_rare(word) {
            return Ok(());
        }
        let is_class = |it: Option<&Token<'_>>, classes: &[Class]| it.is_some_and(|it| classes.contains(&it.class));
        let is_in_name =
            beside[0] && before.is_some_and(Token::is_capital) || beside[1] && after.is_some_and(Token::is_capital);
        // "The farm Michael will dust" and "gave Ally the toaster" tell of someone outside the grid.
        let is_bystander = is_class(before, &[Class::Unknown, Class::Spot, Class::Person])
            && !beside[0]
            && is_class(after, &[Class::Helper, Class::Verb, Class::Unknown])
            || is_class(before, &[Class::Verb, Class::Unknown])
                && is_class(after, &[Class::Article])
                && !after.is_some_and(|it| it.is("'s"));
        let acts = is_class(after, &[Class::Helper, Class::Verb])
            || after.is_some_and(|it| it.is("'s and") || it.looks_like_verb());
        let is_name = self.has_case && word.is_capital() && word.text.contains(char::is_lowercase) && (at > 0 || acts);
        let is_name =
            is_name && !is_in_name && !is_bystander && (self.is_rare(word) || !is_class(before, &[Class::Article]));
        let is_adjective =
            is_class(before, &[Class::Article]) && after.is_some_and(|it| it.is("house one")) && !beside[1];
        let is_misspelt = self.is_rare(word) && !beside[0] && !beside[1] && self.is_slip(word);
        if !(is_name || is_misspelt || is_adjective && self.is_rare(word)) {
            return Ok(());
        }
        let values = self.grid.things().map(|thing| &*self.grid.value(thing).text);
        let advice = match nearest(word.text, values) {
            Some(value) => format!("Did you mean {}?", quoted(value)),
            None => "List its category (as in `Pets: cat, dog, fish`), or make it an alias under [aliases].".into(),
        };
        let problem = Problem::mended(at..at + 1, format!("is not a listed value. {advice}"));
        Err(Problem { is_about_a_value: at > 0 || is_class(after, &[Class::Helper, Class::Verb]), ..problem })
    }

    /// Whether a letter was dropped, added or swapped in a value. A changed letter too often makes another word.
    fn is_slip(&self, word: &Token<'_>) -> bool {
        let sorted = |text: &str| {
            let mut letters: Vec<char> = text.chars().collect();
            letters.sort_unstable();
            letters
        };
        word.word.len() >= 3
            && self.first_keys().any(|key| {
                key.len().abs_diff(word.key.len()) <= 1
                    && key.bytes().next() == word.key.bytes().next()
                    && strsim::osa_distance(key, &word.key) == 1
                    && if key.len() == word.key.len() { sorted(key) == sorted(&word.key) } else { key.len() >= 6 }
            })
    }
}
