//! What a word is worth when it is no part of a value, a place or a relation.

use super::Problem;
use super::lexicon::{Class, class_of};
use super::mentions::speaks_of;
use super::pieces::{Cutter, Part};

/// Words that relate rows in a line, but are scenery in "the shop near Oakley" or "the side salad".
const WHEREABOUTS: &str = "near nearby across outside within against over under around toward towards facing visits \
    side sides edge corner top bottom front end ends inner outer north south east west double triple";

impl Cutter<'_> {
    pub fn single(&self, at: usize) -> Result<Part, Problem> {
        let (word, grid) = (&self.words[at], self.reader.grid);
        let (before, after) = (self.words.get(at.wrapping_sub(1)), self.words.get(at + 1));
        let is_before = |words: &str| before.is_some_and(|it| it.is(words));
        let is_after = |words: &str| after.is_some_and(|it| it.is(words));
        let is_cue = || grid.listed().iter().any(|category| speaks_of(category, word));
        let has_link = || self.pieces.iter().any(|piece| matches!(piece.part, Part::Link(_) | Part::Between(_)));
        let is_determined = before.is_some_and(|it| matches!(it.class, Class::Article | Class::Preposition));
        let class = match &*word.word {
            "not" | "never" => return Ok(Part::Not),
            "no" if !is_after("one") => return Ok(Part::Not),
            "different" | "distinct" | "separate" => return Ok(Part::Different),
            "same" | "together" => return Ok(Part::Together),
            "both" | "all" if is_before("not never") => Class::Loaded,
            "exactly" | "just" | "precisely" => Class::Aside,
            "left" if before.is_some() && !is_determined && !is_before("is are") => Class::Verb,
            "so" | "as" if after.is_some_and(|it| it.class == Class::Helper) => Class::Loaded,
            "only" if (at == 0 || is_before("the")) && has_link() => Class::Loaded,
            "up" | "down" if self.reader.is_spatial && self.words[at..].iter().take(4).any(|it| it.is("from")) => {
                Class::Loaded
            }
            "up" | "down" if is_after("the") && self.words[at..].iter().take(4).any(|it| it.is("from")) => {
                Class::Loaded
            }
            "up" if is_before("give gives gave given passes passed") => Class::Loaded,
            "down" if is_before("turn turns turned") => Class::Loaded,
            "off" if is_before("swears swore sworn keeps kept stays stayed") => Class::Loaded,
            "out" if is_before("opts opted rules ruled leaves left") => Class::Loaded,
            "on" if is_before("passes passed") => Class::Loaded,
            "of" if is_before("clear rid sick tired wary") => Class::Loaded,
            "to" if is_before("objects objected") => Class::Loaded,
            "used" if is_after("to") && !before.is_some_and(|it| it.class == Class::Helper) => Class::Loaded,
            "total" | "average" if !self.words.iter().any(|it| it.is("and plus")) => Class::Unknown,
            "each" | "apiece" if self.is_value(at.wrapping_sub(1)) && after.is_none_or(|it| !it.is_content()) => {
                Class::Aside
            }
            "that" if at == 0 => Class::Article,
            "one" => Class::Person,
            _ if word.number.is_some() => {
                if word.is_attached {
                    Class::Unknown
                } else {
                    Class::Loaded
                }
            }
            _ if matches!(word.class, Class::Loaded | Class::Kin) && word.is_content() && is_cue() => Class::Unknown,
            _ if word.class == Class::Kin => {
                let is_family = |cue: &String| {
                    class_of(cue) == Class::Kin || ["moth", "fath", "child", "famil", "bab", "kid"].contains(&&**cue)
                };
                let is_anothers = is_before("'s his her their") || is_after("of with to");
                let is_expected = grid.listed().iter().any(|category| category.cues.iter().any(is_family));
                if is_anothers && !is_expected { Class::Loaded } else { Class::Unknown }
            }
            _ if word.class == Class::Loaded && word.is(WHEREABOUTS) && self.is_scenic(at) => Class::Unknown,
            _ if word.class == Class::Unknown && !is_cue() => {
                self.reader.index.check_stranger(
                    self.words,
                    at,
                    [self.is_value(at.wrapping_sub(1)), self.is_value(at + 1)],
                )?;
                let is_outdoing =
                    word.word.starts_with("out") && word.word.len() > 5 && !is_determined && !self.is_value(at + 1);
                let is_noun = ["outfit", "outdoor", "outlet", "outing", "output", "outpost"].contains(&&*word.key);
                if is_outdoing && !is_noun { Class::Loaded } else { Class::Unknown }
            }
            _ => word.class,
        };
        Ok(Part::Word(class))
    }

    fn is_value(&self, at: usize) -> bool {
        self.pieces.iter().any(|piece| matches!(piece.part, Part::Value(_)) && piece.words.contains(&at))
    }

    /// In a puzzle with no line, a word of whereabouts before a proper name, or as part of a noun.
    fn is_scenic(&self, at: usize) -> bool {
        let grid = self.reader.grid;
        let has_line =
            self.reader.is_spatial || grid.places < grid.listed || grid.listed().iter().all(|it| it.scale.is_none());
        let after = self.words[at + 1..].iter().find(|word| !word.is("the"));
        let is_noun = !self.words[at].is("near nearby across outside within against over under around toward towards facing visits top bottom front end");
        !has_line
            && (after.is_some_and(|it| it.is_capital()) || is_noun && after.is_none_or(|it| !it.is("of than from")))
    }
}
