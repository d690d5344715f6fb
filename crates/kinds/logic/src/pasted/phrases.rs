//! Finds the phrases of the clues that may be values, and the slot that each fills.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::Said;
use super::sorts::{Sort, nation};
use super::words::{Entry, Family, Set, has, is_plural, is_row};
use crate::english::wordnet::{self, List};
use crate::english::{Class, Token};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// It does something, and has no article.
    Name,
    /// It has no article, and may be a name.
    Bare,
    /// "The Dane", "is a vet", "the red one".
    Is,
    Family(Family),
    /// After any other verb, or a preposition.
    After(String),
    /// Before a noun: "the red house".
    Before(String),
    /// A price or an age.
    Amount(&'static str),
}

impl Slot {
    /// Whether values of one category only are to be expected there.
    pub fn is_telling(&self) -> bool {
        !matches!(self, Self::Bare | Self::Is | Self::Family(Family { is_open: true, .. }))
    }
}

pub struct Phrase {
    /// Its words in the sentence.
    pub words: Range<usize>,
    pub slot: Slot,
    /// The word that makes the slot.
    pub cue: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    /// Part of a listed value.
    Listed,
    Verb,
    /// A noun for a row, a doer or a category.
    Noun,
    /// It may be part of a value.
    Open,
    Other,
}

/// What the whole text tells of its words.
pub struct Usage<'a> {
    /// The stems of the listed values' words, and of their labels' words.
    listed: HashSet<String>,
    cues: HashSet<String>,
    /// False where capitals tell nothing: all words have them, or none.
    pub has_case: bool,
    /// The "boat" of "the third boat".
    rows: HashSet<&'a str>,
    /// For each noun, a word seen between it and an article, and whether another was seen too.
    heads: HashMap<&'a str, (&'a str, bool)>,
}

impl<'a> Usage<'a> {
    pub fn new(said: &[&'a Said<'a>], listed: HashSet<String>, cues: HashSet<String>) -> Self {
        let all = || said.iter().flat_map(|it| &it.words);
        let has_case = all().any(Token::is_capital)
            && all().any(|it| {
                it.text.starts_with(char::is_lowercase)
                    && matches!(it.class, Class::Helper | Class::Verb | Class::Unknown)
            });
        let (mut rows, mut heads) = (HashSet::new(), HashMap::new());
        for three in said.iter().flat_map(|it| it.words.windows(3)) {
            let is_place = three[0].is("the") && (three[1].is_ordinal || three[1].is("middle last leftmost rightmost"));
            let is_count = three[0].is("are") && three[1].number.is_some() && is_plural(&three[2]);
            if (is_place || is_count) && three[2].class == Class::Unknown && !three[2].looks_like_verb() | is_count {
                rows.insert(&*three[2].key);
            } else if (three[0].is("the a an") || Set::Colours.holds(&three[1]))
                && three[1].class == Class::Unknown
                && three[2].is_content()
            {
                let (first, has_other) = heads.entry(&*three[2].key).or_insert((&*three[1].key, false));
                *has_other |= *first != three[1].key;
            }
        }
        Self { listed, cues, has_case, rows, heads }
    }

    pub fn is_listed(&self, word: &Token<'_>) -> bool {
        (word.is_content() || word.is_capital() && word.class != Class::Article) && self.listed.contains(&word.stem)
            || word.number.is_some() && self.listed.contains(&word.key)
    }

    fn is_proper(&self, word: &Token<'_>) -> bool {
        self.has_case && word.is_capital() && (word.class == Class::Unknown || word.text.contains(char::is_lowercase))
    }

    fn tags(&self, words: &[Token<'_>]) -> Vec<Tag> {
        let mut tags: Vec<Tag> = Vec::with_capacity(words.len());
        // A clause has one verb, so "keeps guinea pigs" has no second.
        let mut verbs_due = 1;
        for (at, word) in words.iter().enumerate() {
            let (entry, next) = (Entry::of(word), words.get(at + 1));
            let is_noun = || {
                is_row(word)
                    || entry.doer.or(entry.noun).is_some()
                    || self.rows.contains(&*word.key)
                    || self.cues.contains(&word.stem)
            };
            let is_frame = || {
                [Set::Frame, Set::Relations, Set::Extremes, Set::Own].into_iter().any(|set| entry.is(set))
                    || next.is_some_and(|next| next.is("than"))
                    || word.word.ends_with("ly")
                        && !word.is_capital()
                        && !List::Things.lists(&word.word)
                        && self.has_case
            };
            let is_titled = entry.is(Set::Titles) && next.is_some_and(|next| self.is_proper(next));
            // The category in "Pet:cat" has a capital, but is no name.
            let is_label = self.cues.contains(&word.stem) && words[at + 1..].iter().take(2).any(|it| it.text == ":");
            let tag = if self.is_listed(word) {
                Tag::Listed
            } else if is_label {
                Tag::Noun
            } else if word.number.is_some() || !word.is_spelled() || is_titled || word.class == Class::Article {
                Tag::Other
            } else if at > 0
                && self.is_proper(word)
                && word.word != "i"
                && !(tags[at - 1] == Tag::Open && (is_row(word) || entry.doer.is_some()))
            {
                if word.class == Class::Spot { Tag::Noun } else { Tag::Open }
            } else if is_verb(words, &tags, entry, verbs_due > 0) {
                Tag::Verb
            } else if is_noun() {
                Tag::Noun
            } else if matches!(word.class, Class::Unknown | Class::Verb | Class::Kin) && !is_frame() {
                Tag::Open
            } else {
                Tag::Other
            };
            if word.class == Class::Relative && at > 0 || word.is("and but while") && verbs_due == 0 {
                verbs_due += 1;
            } else if word.class == Class::Helper || tag == Tag::Verb && !is_participle(word, next) {
                verbs_due = 0.max(verbs_due - i32::from(!follows_helper(words, at)));
            }
            tags.push(tag);
        }
        tags
    }

    pub fn phrases(&self, words: &[Token<'_>]) -> Vec<Phrase> {
        let (tags, mut phrases, mut at) = (self.tags(words), Vec::new(), 0);
        while at < words.len() {
            let end = (at..words.len()).find(|&it| tags[it] != Tag::Open).unwrap_or(words.len());
            // "A bunch of roses" and "beach holidays" only dress a listed value up.
            let next = end + usize::from(words.get(end).is_some_and(|word| word.is("of")));
            let is_scenery = tags.get(next) == Some(&Tag::Listed) || at > 0 && tags[at - 1] == Tag::Listed;
            if end > at && !is_scenery {
                phrases.extend(self.phrase(words, &tags, at..end));
            } else if tags[at] == Tag::Other {
                phrases.extend(amount(words, at));
            }
            at = end.max(at + 1);
        }
        phrases
    }

    fn phrase(&self, words: &[Token<'_>], tags: &[Tag], Range { start, end }: Range<usize>) -> Option<Phrase> {
        let phrase = |end: usize, slot: Slot, cue: Option<usize>| Some(Phrase { words: start..end, slot, cue });
        let has_article = start > 0 && words[start - 1].is("the a an");
        let (last, after) = (&words[end - 1], words.get(end));
        let is_head = || {
            let is_thing = [Sort::Drink, Sort::Food, Sort::Animal]
                .iter()
                .all(|it| !Sort::all_of(&words[end - 1..end]).contains(it));
            let is_shared = self.heads.get(&*last.key).is_some_and(|head| head.1);
            // "The red car" and "with red walls", but not "smokes blue master".
            let signs = [has_article, is_shared, Set::Colours.holds(&words[end - 2])];
            !self.is_proper(last) && is_thing && signs.iter().filter(|&&sign| sign).count() >= 2
        };
        let head = if tags.get(end) == Some(&Tag::Noun) {
            Some(end)
        } else {
            (end > start + 1 && is_head()).then_some(end - 1)
        };
        if let Some(head) = head {
            let (noun, entry) = (&words[head], Entry::of(&words[head]));
            let slot = match entry.doer.or(entry.noun) {
                _ if self.cues.contains(&noun.stem) && !is_row(noun) && entry.doer.is_none() => return None,
                Some(family) => Slot::Family(family),
                None if noun.class == Class::Person || nation(&words[start..head]).is_some() => Slot::Is,
                None if Set::Rows.holds(noun) && List::People.has(&noun.word) => Slot::Is,
                None => Slot::Before(if noun.key == "home" { "house".into() } else { noun.key.clone() }),
            };
            let cue = (slot != Slot::Is).then_some(head);
            return phrase(head, slot, cue);
        }
        // "The red-coloured house".
        if let Some(colour) =
            after.and_then(|word| Entry::of(word).verb).filter(|it| has_article && it.name == "colour")
        {
            return phrase(end, Slot::Family(colour), Some(end));
        }
        let verb = (end..words.len()).find(|&at| !words[at].is("is are was were not being"));
        let is_passive = |&at: &usize| at > end && tags[at] == Tag::Verb && !words[at].word.ends_with("ing");
        if let Some(verb) = verb.filter(is_passive)
            && let Some(family) =
                Entry::of(&words[verb]).verb.filter(|it| !["colour", "name", "clothing"].contains(&it.name))
        {
            return phrase(end, Slot::Family(family), Some(verb));
        }
        let is_owner = after.is_some_and(|word| word.is("'s"));
        if let Some((slot, cue)) = slot_before(words, tags, start).filter(|_| !is_owner) {
            let is_name =
                slot == Slot::Is && !has_article && self.is_proper(last) && nation(&words[start..end]).is_none();
            return phrase(end, if is_name { Slot::Bare } else { slot }, cue);
        }
        let acts = is_owner
            || tags.get(end) == Some(&Tag::Verb)
            || after.is_some_and(|it| it.is("has had does did") || it.looks_like_verb());
        let is_first_word = start == 0 && after.is_none_or(|it| it.class != Class::Helper && !it.is("and or nor ,"));
        let is_adverb =
            start == 0 && after.is_some_and(|it| it.is(",")) && !has(&words[2..words.len().min(4)], "who the and");
        match () {
            () if has_article => phrase(end, Slot::Is, None),
            () if acts && (self.is_proper(last) || !self.has_case) => phrase(end, Slot::Name, None),
            () if is_first_word || is_adverb && wordnet::is_english(&last.word) => None,
            () => phrase(end, Slot::Bare, None),
        }
    }
}

/// "The man *smoking* Blend", "the child *born* in May".
fn is_participle(word: &Token<'_>, next: Option<&Token<'_>>) -> bool {
    word.word.ends_with("ing") || !word.word.ends_with('s') && next.is_some_and(|it| it.class == Class::Preposition)
}

fn follows_helper(words: &[Token<'_>], at: usize) -> bool {
    words[..at].iter().rfind(|word| !word.is("not")).is_some_and(|word| word.class == Class::Helper)
}

/// Whether the word after those that have `tags` is a verb there.
fn is_verb(words: &[Token<'_>], tags: &[Tag], entry: Entry, is_due: bool) -> bool {
    let at = tags.len();
    let (word, next) = (&words[at], words.get(at + 1));
    let Some(before) = words[..at].last().filter(|_| matches!(word.class, Class::Unknown | Class::Verb)) else {
        return false;
    };
    let is_sure = |word: &Token<'_>| word.class == Class::Verb || Entry::of(word).verb.is_some();
    let leads_on = next.is_some_and(|next| next.class != Class::Helper && !is_sure(next));
    if before.class == Class::Article || Set::Own.holds(before) || entry.is(Set::Frame) {
        false
    } else if word.word.ends_with("ing") {
        // "Enjoys playing chess", but "enjoys reading".
        let has_object = next.is_some_and(|next| matches!(next.class, Class::Unknown | Class::Article)) && leads_on;
        let describes =
            tags[at - 1] != Tag::Verb && next.is_some_and(|it| it.class == Class::Preposition && !it.is("as"));
        (describes || has_object)
            && (tags[at - 1] != Tag::Other || before.class == Class::Helper)
            && List::Verbs.has(&word.word)
    } else if tags[at - 1] == Tag::Verb {
        false
    } else if word.class == Class::Verb || entry.verb.is_some() {
        true
    } else if follows_helper(words, at) {
        let is_do = has(&words[at.saturating_sub(2)..at], "do does did will can");
        (is_do || word.word.ends_with("ed") || wordnet::irregular_base(&word.word).is_some())
            && leads_on
            && List::Verbs.has(&word.word)
    } else if before.is("to") {
        at > 1
            && Entry::of(&words[at - 2]).verb.is_some_and(|it| it.is_open)
            && leads_on
            && List::Verbs.lists(&word.word)
    } else {
        let has_subject =
            tags[at - 1] != Tag::Other || before.class == Class::Relative || before.is("and but , also old");
        is_due
            && has_subject
            && leads_on
            && (!List::Verbs.lists(&word.word) || before.is("they"))
            && List::Verbs.has(&word.word)
    }
}

/// The slot that the words before a phrase make, and which word does.
fn slot_before(words: &[Token<'_>], tags: &[Tag], start: usize) -> Option<(Slot, Option<usize>)> {
    let is_skipped = |word: &Token<'_>| {
        word.is("a an the his her their some not either neither")
            || word.class == Class::Aside && !word.is("named called")
    };
    let at = words[..start].iter().rposition(|word| !is_skipped(word))?;
    let (word, entry) = (&words[at], Entry::of(&words[at]));
    let earlier = at.checked_sub(1).map(|at| (tags[at], &words[at], Entry::of(&words[at])));
    let family = |family: Family, cue: usize| Some((Slot::Family(family), Some(cue)));
    let owning = || Entry::listed("own").verb.map(|family| (Slot::Family(family), None));
    let base = |verb: &Token<'_>| {
        wordnet::verb_bases(&verb.word).find(|it| List::Verbs.lists(it)).map_or(verb.word.clone(), String::from)
    };
    match earlier {
        _ if word.is("has have had with 's") => owning(),
        _ if tags[at] == Tag::Noun => family(entry.noun?, at),
        _ if word.is("go goes went") => family(Entry::listed("like").verb?, at),
        _ if tags[at] == Tag::Verb || word.is("named called") => {
            Some((entry.verb.map_or_else(|| Slot::After(base(word)), Slot::Family), Some(at)))
        }
        Some((Tag::Noun, _, Entry { noun: Some(noun), .. })) if word.is("is was are") => family(noun, at - 1),
        _ if word.is("is was are were") => Some((Slot::Is, None)),
        Some((_, _, Entry { doer: Some(doer), .. })) if word.is("of") => family(doer, at - 1),
        _ if word.is("from in") => Some((Slot::After(word.word.clone()), Some(at))),
        Some((Tag::Verb, verb, known)) if word.class == Class::Preposition => match known.verb {
            Some(known) if word.is("as to") => family(known, at - 1),
            _ if verb.key == "belong" || word.is("by") && !verb.word.ends_with('s') => None,
            _ => Some((Slot::After(format!("{} {}", base(verb), word.word)), Some(at - 1))),
        },
        _ if word.is("on") => Some((Slot::After(word.word.clone()), None)),
        _ => None,
    }
}

/// "$4" or "30 years old", where it is neither a bound nor a difference.
fn amount(words: &[Token<'_>], at: usize) -> Option<Phrase> {
    words[at].number.filter(|_| !words[at].is_ordinal)?;
    let (before, after) = (&words[at.saturating_sub(3)..at], &words[at + 1..words.len().min(at + 4)]);
    if has(before, "over under than least most to by between") || has(after, "more less than or") {
        return None;
    }
    match (before, after) {
        ([.., sign], _) if sign.is("$ € £") => {
            Some(Phrase { words: at - 1..at + 1, slot: Slot::Amount("price"), cue: None })
        }
        (_, [years, old, ..]) if years.key == "year" && old.is("old") => {
            Some(Phrase { words: at..at + 1, slot: Slot::Amount("age"), cue: None })
        }
        _ => None,
    }
}
