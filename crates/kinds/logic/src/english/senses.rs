//! Which category a comparison speaks of, and which way it runs there.

use super::Reader;
use super::lexicon::Class;
use super::mentions::speaks_of;
use super::tokens::Token;
use crate::scale::Sort::{self, *};
use crate::scale::Unit;

/// A pair of opposite comparisons.
pub struct Sense {
    /// The comparing words for the upward direction, and those for the downward one.
    words: [&'static str; 2],
    superlatives: [&'static str; 2],
    /// The sorts that it suits, best first.
    tiers: &'static [&'static [Sort]],
    /// Where upward means a smaller number: older is an earlier year.
    reversed: &'static [Sort],
}

const QUANTITIES: &[Sort] = &[Money, Plain, Length, Weight, Duration, Speed, Age, Size];

/// For "between", "first" and "apart", which suit whatever has an order.
pub static ORDER: Sense = Sense {
    words: ["", ""],
    superlatives: ["", ""],
    tiers: &[&[Moment, Ordinal, Rank, Level], QUANTITIES, &[Side]],
    reversed: &[],
};

pub static TIME: Sense = Sense {
    words: [
        "after later follows followed following recent recently",
        "before earlier sooner precedes preceded preceding prior",
    ],
    superlatives: ["latest", "earliest"],
    tiers: &[&[Moment, Ordinal, Rank], &[Duration, Plain, Level], &[Side], &[Length]],
    reversed: &[],
};

static SENSES: [&Sense; 14] = [
    &TIME,
    &Sense {
        words: ["behind trails trailed lost", "ahead front beat beats beaten"],
        superlatives: ["", ""],
        tiers: &[&[Rank, Ordinal], &[Moment, Duration, Plain, Length, Money], &[Side]],
        reversed: &[Plain, Length, Money],
    },
    &Sense {
        words: ["more greater outscored outscores", "less fewer"],
        superlatives: ["most greatest", "least fewest"],
        tiers: &[QUANTITIES, &[Moment, Level]],
        reversed: &[],
    },
    &Sense {
        words: ["larger bigger", "smaller"],
        superlatives: ["largest biggest", "smallest"],
        tiers: &[&[Size], QUANTITIES, &[Level]],
        reversed: &[],
    },
    &Sense {
        words: ["higher above over", "lower below under beneath underneath"],
        superlatives: ["highest", "lowest"],
        tiers: &[&[Level, Rank, Money, Plain, Length, Weight, Speed, Size], &[Age, Duration]],
        reversed: &[Rank],
    },
    &Sense {
        words: ["older elder", "younger newer"],
        superlatives: ["oldest eldest", "youngest newest"],
        tiers: &[&[Age], &[Moment, Duration]],
        reversed: &[Moment],
    },
    &Sense { words: ["taller", ""], superlatives: ["tallest", ""], tiers: &[&[Length, Size], &[Plain]], reversed: &[] },
    &Sense {
        words: ["longer", "shorter"],
        superlatives: ["longest", "shortest"],
        tiers: &[&[Length, Duration, Size], &[Plain], &[Moment]],
        reversed: &[],
    },
    &Sense {
        words: ["heavier outweighs outweighed", "lighter"],
        superlatives: ["heaviest", "lightest"],
        tiers: &[&[Weight], &[Plain]],
        reversed: &[],
    },
    &Sense {
        words: ["faster quicker quickly", "slower slowly"],
        superlatives: ["fastest quickest", "slowest"],
        tiers: &[&[Speed], &[Duration, Moment, Rank]],
        reversed: &[Duration, Moment, Rank],
    },
    &Sense {
        words: ["dearer costlier pricier richer expensive costly", "cheaper poorer cheaply cheap"],
        superlatives: ["dearest costliest priciest richest", "cheapest poorest"],
        tiers: &[&[Money], &[Plain]],
        reversed: &[],
    },
    &Sense {
        words: ["farther further beyond past deeper wider thicker", "short closer nearer shallower narrower thinner"],
        superlatives: ["farthest furthest deepest widest", "shallowest narrowest"],
        tiers: &[&[Length], &[Plain]],
        reversed: &[],
    },
    &Sense {
        words: ["warmer hotter", "colder cooler"],
        superlatives: ["warmest hottest", "coldest coolest"],
        tiers: &[&[Plain]],
        reversed: &[],
    },
    &Sense { words: ["better", "worse"], superlatives: ["best", "worst"], tiers: &[&[Rank]], reversed: &[Rank] },
];

impl Sense {
    /// The word's sense, and whether it points up.
    pub fn of(word: &Token<'_>) -> Option<(&'static Self, bool)> {
        SENSES.iter().find_map(|&sense| Some((sense, sense.words.iter().position(|words| word.is(words))? == 0)))
    }

    pub fn of_superlative(word: &Token<'_>) -> Option<(&'static Self, bool)> {
        SENSES.iter().find_map(|&sense| Some((sense, sense.superlatives.iter().position(|words| word.is(words))? == 0)))
    }
}

/// What a comparison says about its category.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The words of the comparison itself: "3 fewer *miles* than".
    pub inner: &'a [Token<'a>],
    /// The verb phrase before it: "*paid* more than".
    pub lead: &'a [Token<'a>],
    pub unit: Option<Unit>,
    /// The number in "over 30".
    pub limit: Option<f64>,
}

impl Hints<'_> {
    fn say(&self, words: &str) -> bool {
        self.inner.iter().chain(self.lead).any(|word| word.is(words))
    }
}

impl Reader<'_> {
    pub fn sort_of(&self, category: usize, hints: Hints<'_>) -> Sort {
        let own = &self.grid.categories[category];
        let sort = own.scale.as_ref().map_or(Plain, |scale| scale.sort);
        let is_line = category == self.grid.places;
        if !is_line && sort != Ordinal {
            sort
        } else if own.is_named("floor level story storey shelf grade deck") || is_line && self.has_floors {
            Level
        } else if hints.say("finish finished finishes placed ranked ranks rank came")
            || own.is_named("place") && sort == Ordinal
        {
            Rank
        } else if hints.say("number numbered") {
            Level
        } else if sort == Plain {
            Side
        } else {
            sort
        }
    }

    /// The category, and whether the sense's upward word means a greater number there.
    pub fn choose(&self, sense: &Sense, hints: Hints<'_>) -> Option<(usize, bool)> {
        let (categories, places) = (&self.grid.categories, self.grid.places);
        let sort = |category: usize| self.sort_of(category, hints);
        let tier = |category: usize| sense.tiers.iter().position(|sorts| sorts.contains(&sort(category)));
        let is_noun = |word: &&Token<'_>| word.class != Class::Spot && Unit::named(&word.key).is_none();
        let is_named = |category: usize, words: &[Token<'_>]| {
            words.iter().filter(is_noun).any(|word| speaks_of(&categories[category], word))
        };
        let unit = |category: usize| categories[category].scale.as_ref()?.unit_for(hints.unit?);
        let mut found: Vec<usize> = (0..categories.len()).filter(|&it| categories[it].scale.is_some()).collect();
        if hints.unit.is_none() && !found.iter().any(|&it| is_named(it, hints.inner)) {
            // A category with no order of its own has the one in which it is listed, if the clue names it.
            let has_order = found.iter().any(|&it| it != places && tier(it).is_some()) || tier(places).is_some();
            let is_meant = |&it: &usize| is_named(it, hints.inner) || !has_order && is_named(it, hints.lead);
            found.extend((0..categories.len()).filter(|&it| categories[it].scale.is_none()).filter(is_meant));
        }
        prefer(&mut found, |it| is_named(it, hints.inner));
        if let Some(spot) = hints.inner.iter().find(|word| word.class == Class::Spot) {
            prefer(&mut found, |it| categories[it].has_cue(spot));
            prefer(&mut found, |it| it < self.grid.listed && matches!(sort(it), Side | Rank | Ordinal | Level));
            prefer(&mut found, |it| {
                if self.is_spatial { it == places } else { it < self.grid.listed && sort(it) == Moment }
            });
            prefer(&mut found, |it| it == places);
        }
        if hints.unit.is_some() {
            let is_bare = |it: usize| categories[it].scale.as_ref().is_some_and(|scale| scale.unit.is_none());
            found.retain(|&it| unit(it).is_some() || is_bare(it) && it < self.grid.listed);
            prefer(&mut found, |it| unit(it).is_some());
        }
        if hints.say("born") && std::ptr::eq(sense, &TIME) && !found.iter().any(|&it| sort(it) == Moment) {
            return found.into_iter().find(|&it| sort(it) == Age).map(|it| (it, false));
        }
        found.retain(|&it| tier(it).is_some());
        prefer(&mut found, |it| is_named(it, hints.lead));
        if let Some(limit) = hints.limit {
            let numbers = |it: usize| categories[it].scale.iter().flat_map(|scale| &scale.numbers);
            prefer(&mut found, |it| {
                it < self.grid.listed && numbers(it).any(|&it| it <= limit) && numbers(it).any(|&it| it >= limit)
            });
        }
        if std::ptr::eq(sense, &ORDER) {
            prefer(&mut found, |it| unit(it) == hints.unit);
        }
        let is_seated = hints.say("sits sit sat sitting seated stands stand stood standing lives live lived parked");
        let is_timed = found.iter().any(|&it| sort(it) == Moment)
            && (std::ptr::eq(sense, &TIME) || hints.say("arrived arrives finished started left came born"));
        if tier(places).is_some() && sort(places) != Level && (is_seated || self.is_spatial && !is_timed) {
            prefer(&mut found, |it| it == places);
        }
        prefer(&mut found, |it| it < self.grid.listed || self.is_spatial);
        let best = found.iter().filter_map(|&it| tier(it)).min();
        found.retain(|&it| tier(it) == best);
        prefer(&mut found, |it| unit(it) == hints.unit);
        prefer(&mut found, |it| {
            unit(it).zip(hints.unit).is_some_and(|(own, said)| own.is_calendar() == said.is_calendar())
        });
        found.first().map(|&category| (category, !sense.reversed.contains(&sort(category))))
    }
}

/// Keeps those that are `wanted`, if there are any.
fn prefer(found: &mut Vec<usize>, wanted: impl Fn(usize) -> bool) {
    if found.len() > 1 && found.iter().any(|&it| wanted(it)) {
        found.retain(|&it| wanted(it));
    }
}
