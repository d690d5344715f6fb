//! Settles the clues that have several readings: by the file's `[readings]`, or because the choice makes no difference.

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_base::file::{self, Text};
use unstuck_engines::sat::{Lit, Outcome};

use super::Logic;
use super::clues::{Clue, Meaning, NOT_A_CLUE};
use super::encode::Encoding;
use super::english::{Reader, Topic, tokens};
use super::fact::{Custom, Fact};
use super::formal::Formal;
use super::reading::{Choice, Reading};
use super::sentences::is_formal;

const MOST_CHOICES: usize = 1000;
const LONGEST_CHOICE: usize = 4000;

/// What the file says that each clue means, by the clue's words.
#[derive(Default)]
pub struct Choices(hashbrown::HashMap<String, Text>);

/// Equal for two texts that differ only in letter case, spacing or punctuation.
fn wording_of(text: &str) -> String {
    tokens(text).iter().map(|word| &*word.word).collect::<Vec<_>>().join(" ")
}

impl Choices {
    pub fn read(table: &file::Value) -> Result<Self> {
        let mut choices = Self::default();
        for (clue, meaning) in table.table()?.entries() {
            let meaning = meaning.text()?;
            if choices.0.len() == MOST_CHOICES || meaning.len() > LONGEST_CHOICE {
                let limit =
                    format!("There may be at most {MOST_CHOICES} readings, of {LONGEST_CHOICE} characters each.");
                return Err(meaning.error(limit));
            }
            choices.0.insert(wording_of(clue), meaning.clone());
        }
        Ok(choices)
    }

    fn of(&self, clue: &str) -> Option<&Text> {
        if self.0.is_empty() { None } else { self.0.get(&wording_of(clue)) }
    }
}

impl Logic {
    /// The meaning that the file gives the clue: one of its candidates, or else a clue of the player's own.
    pub(super) fn as_chosen(
        &self,
        reader: &Reader<'_>,
        clue: &str,
        meaning: Meaning,
        budget: &Budget,
    ) -> Result<Meaning> {
        let Some(chosen) = self.choices.of(clue) else { return Ok(meaning) };
        let is_chosen = |wording: &str| wording.trim().eq_ignore_ascii_case(chosen.trim());
        if let Meaning::English(mut reading) = meaning
            && let Some(candidate) = reading.wordings(&self.grid).iter().position(|it| is_chosen(it))
        {
            reading.take(candidate, Choice::Chosen);
            return Ok(Meaning::English(reading));
        }
        if is_chosen(NOT_A_CLUE) {
            return Ok(Meaning::Nothing);
        }
        if is_formal(chosen) {
            return Formal::read(&self.grid, chosen, budget);
        }
        Ok(match reader.read(&tokens(chosen), &mut Topic::default()) {
            Ok(reading) if reading.choice == Choice::Only => {
                Meaning::English(Reading { choice: Choice::Chosen, ..reading })
            }
            _ => Meaning::Unread(
                "Nor can I read the meaning that was chosen for it. Mend that, or take it out.".into(),
                chosen.span(),
            ),
        })
    }

    /// Settles each open clue whose candidates give the same answers, leaving aside those that give none.
    /// The likeliest must be among the rest: a slip in another clue would otherwise turn this one round unasked.
    pub(super) fn settle_idle_choices(&self, clues: &mut [Clue], budget: &Budget) -> Result<()> {
        if !clues.iter().any(Clue::is_open) {
            return Ok(());
        }
        let mut encoding = Encoding::new(&self.grid, clues, &[], budget)?;
        let open = clues.iter().filter(|clue| clue.is_open()).filter_map(Clue::reading);
        let literals: Vec<Lit> =
            open.flat_map(|it| &it.candidates).map(|it| encoding.literal(&it.under(&[]))).collect();
        let outcome = encoding.model.solve()?;
        let mut truths = match outcome.solution() {
            Some(solution) => encoding.model.certain(solution, &literals)?.into_iter(),
            None => vec![Some(false); literals.len()].into_iter(),
        };
        for clue in clues {
            let Meaning::English(reading @ Reading { choice: Choice::Open, .. }) = &mut clue.meaning else { continue };
            let own: Vec<Option<bool>> = truths.by_ref().take(reading.candidates.len()).collect();
            // Among several answers, a custom may pick one under one candidate and none under another.
            let is_loose = |fact: &Fact| fact.depends_on(Custom::Distinct) || fact.depends_on(Custom::Directly);
            if matches!(outcome, Outcome::Several(_)) && reading.candidates.iter().any(is_loose) {
                continue;
            }
            if !own.contains(&Some(true)) && !own.contains(&None) {
                reading.choice = Choice::Futile;
            } else if own[0] == Some(true) && !own.contains(&None) {
                reading.take(0, if own.contains(&Some(false)) { Choice::Forced } else { Choice::Idle });
            }
        }
        Ok(())
    }
}
