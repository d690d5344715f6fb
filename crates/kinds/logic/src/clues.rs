//! From sentences to clues: each is read, is found to only set the scene, or is named as a problem.

use std::borrow::Cow;

use serde_json::{Value as Json, json};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result, Span};
use unstuck_base::words::{counted, on_one_line, quoted, shortened};

use super::Logic;
use super::english::{Reader, Token, Topic, tokens};
use super::fact::{Custom, Fact};
use super::formal::Formal;
use super::prose::Prose;
use super::sentences::{Sentence, is_formal};

const PROBLEMS_SPELLED_OUT: usize = 5;

pub enum Meaning {
    English(Fact),
    Formal(Formal),
    /// It sets the scene or asks the question.
    Nothing,
    /// Why, and where in the file.
    Unread(String, Span),
}

pub struct Clue {
    /// With its blanks filled in.
    pub text: String,
    pub line: usize,
    pub span: Span,
    pub meaning: Meaning,
}

impl Clue {
    pub fn fact(&self) -> Option<&Fact> {
        if let Meaning::English(fact) = &self.meaning { Some(fact) } else { None }
    }

    pub fn is_binding(&self) -> bool {
        matches!(self.meaning, Meaning::English(_) | Meaning::Formal(_))
    }

    /// On one line.
    pub fn quote(&self) -> String {
        on_one_line(&self.text)
    }
}

impl Logic {
    /// Fails, with all the readings, unless every clue is read.
    pub fn read_clues(&self, budget: &Budget) -> Result<Vec<Clue>> {
        let texts: Vec<Cow<'_, str>> =
            self.sentences.iter().map(|sentence| self.filled(sentence)).collect::<Result<_>>()?;
        let mut bytes = 100 * texts.iter().map(|text| text.len()).sum::<usize>();
        let mut memory = budget.reserve(bytes)?;
        let words = texts.iter().zip(&self.sentences).map(|(text, sentence)| {
            budget.check()?;
            Ok(if is_formal(text) || !sentence.lists.is_empty() { Vec::new() } else { tokens(text) })
        });
        let words: Vec<Vec<Token<'_>>> = words.collect::<Result<_>>()?;
        let introduction = self.introduction();
        let reader = Reader::new(&self.grid, &words[introduction..], budget)?;
        let (mut clues, mut topic) = (Vec::new(), Topic::default());
        for (index, sentence) in self.sentences.iter().enumerate() {
            budget.check()?;
            let (text, span) = (&texts[index], self.text.span_at(sentence.bytes.clone()));
            let meaning = if !sentence.lists.is_empty() {
                self.beside_lists(&reader, sentence).map(|problem| Meaning::Unread(problem.into(), span.clone()))
            } else if is_formal(text) && !text.starts_with("==") {
                Some(Formal::read(&self.grid, &self.text, sentence, text, budget)?)
            } else {
                let prose = Prose {
                    logic: self,
                    reader: &reader,
                    sentence,
                    text,
                    words: &words[index],
                    is_introduction: index < introduction,
                };
                prose.meaning(&mut topic)
            };
            if let Some(Meaning::English(fact)) = &meaning {
                bytes += fact.bytes();
                memory.resize(bytes)?;
            }
            clues.extend(meaning.map(|meaning| Clue { text: text.to_string(), line: sentence.line, span, meaning }));
        }
        self.require_all_read(&clues).map_err(|error| error.with("readings", self.readings(&clues, &[])))?;
        Ok(clues)
    }

    fn filled(&self, sentence: &Sentence) -> Result<Cow<'_, str>> {
        let typed = &self.text[sentence.bytes.clone()];
        let (mut filled, mut rest) = (String::new(), typed);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            let Some((_, value)) = self.blanks.iter().find(|(blank, _)| blank.eq_ignore_ascii_case(name.trim())) else {
                let reason = format!("The blank {} is not filled in. Give it a value under [blanks].", quoted(name));
                return Err(self.text.error_in(name, reason));
            };
            filled.extend([before, &self.grid.value(*value).text]);
            rest = after;
        }
        Ok(if filled.is_empty() { typed.into() } else { (filled + rest).into() })
    }

    fn require_all_read(&self, clues: &[Clue]) -> Result<()> {
        let mut unread = clues.iter().filter_map(|clue| match &clue.meaning {
            Meaning::Unread(problem, span) => {
                Some((format!("I cannot read “{}” {problem}", shortened(&clue.quote(), 300)), span))
            }
            _ => None,
        });
        let Some((first, span)) = unread.next() else { return Ok(()) };
        let others: Vec<String> = unread.by_ref().take(PROBLEMS_SPELLED_OUT - 1).map(|(problem, _)| problem).collect();
        let rest = Some(unread.count())
            .filter(|&count| count > 0)
            .map(|count| format!("And so for {}.", counted(count, "more clue")));
        Err(Error::invalid([first].into_iter().chain(others).chain(rest).collect::<Vec<_>>().join("\n"))
            .at(span.clone()))
    }

    pub(super) fn readings(&self, clues: &[Clue], customs: &[Custom]) -> Json {
        let reading = |clue: &Clue| {
            let reading = match &clue.meaning {
                Meaning::English(fact) => fact.under(customs).wording(&self.grid),
                Meaning::Formal(_) => "formal notation, as written".into(),
                Meaning::Nothing => "not a clue".into(),
                Meaning::Unread(problem, _) => {
                    return json!({"clue": clue.text, "line": clue.line, "reading": null, "problem": problem});
                }
            };
            json!({"clue": clue.text, "line": clue.line, "reading": reading})
        };
        clues.iter().map(reading).collect()
    }
}
