//! Tells a clue from the story, the headings and the question around it. In doubt, a sentence is a clue.

use super::Logic;
use super::clues::Meaning;
use super::english::{Class, Problem, Reader, Token, Topic, tokens};
use super::grid::Thing;
use super::sentences::Sentence;

const ONLY_LINES: &str =
    "I read rows that stand in a line, numbered from the left. Other layouts need the formal notation.";

/// A sentence that is neither formal nor a list of values.
pub struct Prose<'a> {
    pub logic: &'a Logic,
    pub reader: &'a Reader<'a>,
    pub sentence: &'a Sentence,
    /// With its blanks filled in.
    pub text: &'a str,
    pub words: &'a [Token<'a>],
    pub is_introduction: bool,
}

impl Prose<'_> {
    /// `None` for an introduction or a heading, which is not worth showing.
    pub fn meaning(&self, topic: &mut Topic) -> Option<Meaning> {
        let unread =
            |why: &str| Some(Meaning::Unread(why.into(), self.logic.text.span_at(self.sentence.bytes.clone())));
        let mut mentioned = self.reader.mentioned(self.words);
        if self.has("circle circular clockwise") && mentioned.is_empty() || has_unusual_layout(self.words) {
            return unread(ONLY_LINES);
        }
        if self.is_introduction {
            mentioned.retain(|thing| self.logic.grid.categories[thing.category].scale.is_none());
        }
        if mentioned.is_empty() && (self.is_introduction || self.is_heading()) {
            return None;
        }
        let is_question = self.text.trim_end_matches(['*', '_', '"', '”']).ends_with('?')
            && self.has("who whom whose which what where when how can could");
        let is_task = self.opens("determine find work figure match use using can solve question identify deduce")
            && mentioned.len() < 2;
        if is_question && self.has("if given knowing") && mentioned.len() > 1 {
            return unread("It is a question that may hold a clue. Give the clue a sentence of its own.");
        } else if is_question || is_task {
            return Some(Meaning::Nothing);
        }
        Some(match self.reader.read(self.words, topic) {
            Ok(fact) => Meaning::English(fact),
            Err(problem) if self.is_story(&mentioned, &problem) => Meaning::Nothing,
            Err(problem) => self.unread(&problem),
        })
    }

    fn has(&self, words: &str) -> bool {
        self.words.iter().any(|word| word.is(words))
    }

    fn opens(&self, words: &str) -> bool {
        self.words
            .iter()
            .find(|word| word.class != Class::Aside && !word.is(", and but"))
            .is_some_and(|word| word.is(words))
    }

    fn is_heading(&self) -> bool {
        self.text.trim_end_matches(['*', '_']).ends_with(':')
            || self.text.starts_with('#')
            || self.words.len() <= 2 && self.opens("clues hints facts rules question questions")
    }

    /// Whether a sentence that was not read names too little to be a clue.
    fn is_story(&self, mentioned: &[Thing], problem: &Problem) -> bool {
        let (grid, sentence) = (&self.logic.grid, self.sentence);
        let has_verb = self.words.iter().any(|word| matches!(word.class, Class::Helper | Class::Verb));
        let is_title = sentence.line == 1
            && !sentence.is_numbered
            && !self.text.ends_with('.')
            && self.words.len() < 8
            && !has_verb;
        let relates = self.has("between next beside before after than not neither")
            || self.has("left right") && !self.has("numbered from")
            || self.opens("he she his her");
        let is_general = self.has("each every different unique row there same all")
            && mentioned
                .iter()
                .all(|thing| thing.category == grid.places || grid.categories[thing.category].counts_up());
        let is_paragraph =
            self.logic.is_pasted && !sentence.is_numbered && !sentence.is_bulleted && !problem.is_about_a_value;
        mentioned.is_empty() && is_title
            || !relates
                && (is_general || mentioned.is_empty() && is_paragraph || self.is_introduction && mentioned.len() < 2)
    }

    fn unread(&self, problem: &Problem) -> Meaning {
        let (file, words) = (&self.logic.text, &self.words[problem.words.clone()]);
        let blamed = words
            .first()
            .zip(words.last())
            .map_or(self.text, |(first, last)| &self.text[first.within(self.text).start..last.within(self.text).end]);
        let is_as_typed = self.text.as_ptr() == file[self.sentence.bytes.clone()].as_ptr();
        let span = if is_as_typed { file.span_of(blamed) } else { file.span_at(self.sentence.bytes.clone()) };
        Meaning::Unread(self.reader.advise(problem, blamed, self.words), span)
    }
}

impl Logic {
    /// How many sentences of a pasted puzzle come before its clues.
    pub(super) fn introduction(&self) -> usize {
        let listing = self.sentences.iter().rposition(|sentence| !sentence.lists.is_empty()).map_or(0, |last| last + 1);
        match self.sentences.iter().position(|it| it.is_numbered && it.lists.is_empty()) {
            _ if !self.is_pasted => 0,
            Some(first_numbered) => first_numbered,
            // Where the lists come last, the clues are above them.
            None => self.sentences.iter().position(|it| !it.lists.is_empty()).map_or(0, |first| {
                let is_together = self.sentences[first..listing].iter().filter(|it| it.lists.is_empty()).count() <= 2;
                if is_together && first <= 3 && self.sentences.len() - listing > first { listing } else { 0 }
            }),
        }
    }

    /// The problem with a sentence that lists values, if it says more than that.
    pub(super) fn beside_lists(&self, reader: &Reader<'_>, sentence: &Sentence) -> Option<&'static str> {
        let starts = [sentence.bytes.start].into_iter().chain(sentence.lists.iter().map(|list| list.end));
        let ends = sentence.lists.iter().map(|list| list.start).chain([sentence.bytes.end]);
        let mut words: Vec<Token<'_>> =
            starts.zip(ends).flat_map(|(start, end)| tokens(&self.text[start..end.max(start)])).collect();
        if has_unusual_layout(&words) || words.iter().any(|word| word.is("circle")) {
            return Some(ONLY_LINES);
        }
        let is_counting = tokens(&self.text[sentence.lists[0].clone()]).iter().any(|word| word.number.is_some());
        let says = |first: &str, second: &str| words.windows(2).any(|pair| pair[0].is(first) && pair[1].is(second));
        let is_ordered = says("to", "right") && !says("numbered", "from")
            || says("that this", "order") && !says("not", "necessarily")
            || words.iter().any(|word| word.is("respectively"));
        words.retain(|word| !self.grid.listed().iter().any(|category| category.has_cue(word)));
        let names_value =
            reader.mentioned(&words).iter().any(|thing| self.grid.categories[thing.category].scale.is_none());
        let advice = "It lists values and seems to hold a clue too. Give the clue a sentence of its own.";
        (names_value || is_ordered && !is_counting).then_some(advice)
    }
}

fn has_unusual_layout(words: &[Token<'_>]) -> bool {
    let phrases =
        [["right", "to", "left"], ["around round", "a the", "table round circular square"], ["a", "round", "table"]];
    words
        .windows(3)
        .any(|words| phrases.iter().any(|phrase| words.iter().zip(phrase).all(|(word, options)| word.is(options))))
}
