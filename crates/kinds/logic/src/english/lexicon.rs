//! The words that the reader knows. Any other word is scenery, unless it stands where it could matter.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::scale::{MONTHS, WEEKDAYS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Article,
    /// "is", "has", "will".
    Helper,
    Verb,
    /// "who", "which", "where".
    Relative,
    Preposition,
    /// A noun that can stand for any row: "man", "guest".
    Person,
    /// A noun for a place in the line: "house", "seat".
    Spot,
    /// Someone else than the person named: "sister", "friend".
    Kin,
    /// Changes nothing: "also", "finally".
    Aside,
    /// Changes what a clue means, so the grammar must account for it.
    Loaded,
    Unknown,
}

const CLASSES: [(Class, &str); 11] = [
    (Class::Article, "the a an this these those his her its their my our your some 's"),
    (Class::Helper, "is are was were be been being has have had does do did will would shall should must can"),
    (
        Class::Verb,
        "lives live lived sits sit sat stands stand stood lies lie lay resides reside owns own keeps keep kept drinks \
         drink drank smokes smoke likes like loves love prefers prefer enjoys enjoy plays play drives drive drove eats \
         eat ate wears wear wore uses use rears raises breeds grows grew works work comes come came goes go went gets \
         get got takes take took buys bought sells sold pays pay paid costs cost spends spent wins won weighs weigh \
         runs ran rides rode reads holds held belongs belong bring brings brought chose chooses picks makes made finishes \
         starts begins began leaves arrives earns scores carries teaches taught studies speaks spoke wrote writes saw \
         gave gives found caught flew flies occupies stays contains includes requires needs lasts measures features \
         swam sang sings threw met built",
    ),
    (Class::Relative, "who whom whose which that where whoever whichever"),
    (
        Class::Preposition,
        "in on at of from with by for to into onto as about upon along per via inside up down off out",
    ),
    (
        Class::Person,
        "person people man men woman women lady ladies gentleman boy girl guy guest someone somebody anyone anybody owner resident \
         inhabitant occupant individual fellow one ones he she it they him them",
    ),
    (
        Class::Spot,
        "house houses home homes position positions place places seat seats spot spots slot slots door doors floor \
         floors chair chairs space spaces room rooms lane lanes stall stalls building buildings",
    ),
    (
        Class::Kin,
        "sister brother sibling twin cousin friend enemy rival father mother parent son daughter uncle aunt niece \
         nephew wife husband spouse boss colleague roommate opponent grandmother grandfather girlfriend boyfriend \
         sisters brothers siblings twins cousins friends enemies rivals colleagues roommates",
    ),
    (
        Class::Aside,
        "also however finally lastly now so indeed actually certainly definitely always still only all both \
         there here well moreover furthermore meanwhile additionally course really very itself himself herself \
         somewhat slightly much obviously incidentally surely we know i you name names named called unique favorite \
         favourite type kind something",
    ),
    (
        Class::Loaded,
        "not no never none nor neither either or and but if unless except excepting excluding without whether when \
         then too yet over under toward towards around whenever until till since because although though whereas while whilst instead rather otherwise than more less \
         fewer most least same different differ differs other others another else each every everyone everybody \
         nobody nothing nowhere any few several twice thrice half double triple combined together total \
         sum average respectively vice versa left right next beside besides adjacent adjoining neighbor neighbour \
         neighbors neighbours neighboring neighbouring near nearer nearest nearby close closer closest far farther \
         further opposite across facing faces between among amongst apart away before after ahead behind above below \
         beneath underneath beyond past front middle center centre central end ends edge corner side sides top bottom \
         last former latter previous preceding following prior odd even north south east west clockwise anticlockwise \
         counterclockwise diagonal diagonally surrounded flanked separated separate separates within outside \
         maybe perhaps might may could possibly probably likely unlikely almost nearly approximately roughly hardly \
         barely scarcely rarely seldom sometimes formerly previously once false untrue true wrong lied lying liar \
         claims claimed denies denied thinks thought believes believed pretends wishes unlike non cannot against \
         versus vs alphabetically alphabetical initial initials consecutive consecutively successive equal equals \
         equally visits envies upstairs downstairs outer inner",
    ),
    // Each denies a pairing, unless the puzzle is about who hates or avoids what.
    (
        Class::Loaded,
        "hate hates hated dislike dislikes disliked detest detests detested loathe loathes loathed despise despises \
         despised abhor abhors abhorred resent resents resented scorn scorns scorned disdain disdains disdained dread \
         dreads dreaded distrusts distrusted disapproves disapproved opposes opposed avoid avoids avoided refuse \
         refuses refused reject rejects rejected decline declines declined shun shuns shunned spurn spurns spurned \
         eschew eschews eschewed boycott boycotts boycotted abstain abstains abstained refrain refrains refrained \
         resists resisted renounces renounced forgoes forwent forswore forsook ditches ditched omit omits omitted \
         ignore ignores ignored neglects neglected overlooked forgot forgets forgotten missed misses skips skipped \
         lacks lacked lack lacking quit quits stopped ceased failed fails unable incapable unwilling reluctant \
         banned barred forbidden prohibited excluded absent allergic intolerant averse uninterested afraid fears \
         feared scared terrified frightened",
    ),
];

/// Loaded words that stay so even in a category's name.
pub const OPERATORS: &str = "not no never none nor neither either or and but if than more less same different other \
    each every everyone everybody left right next between before after while whilst whereas although though yet then";

pub const TITLES: &str = "mr mrs ms miss dr doctor sir lady lord madam madame professor prof captain uncle aunt";

pub fn class_of(word: &str) -> Class {
    static KNOWN: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
        CLASSES.iter().flat_map(|&(class, words)| words.split(' ').map(move |word| (word, class))).collect()
    });
    let is_sign = !word.starts_with(char::is_alphanumeric) && !["$", "€", "£", "¥", "#", "%", "°"].contains(&word);
    KNOWN.get(word).copied().unwrap_or(if is_sign { Class::Loaded } else { Class::Unknown })
}

/// The number, and whether it is an ordinal.
pub fn spelled_number(word: &str) -> Option<(u8, bool)> {
    static NUMBERS: LazyLock<HashMap<&str, (u8, bool)>> = LazyLock::new(|| {
        let cardinals = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
        let ordinals = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
                        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth";
        let numbered = |words: &'static str, is_ordinal: bool| {
            words.split(' ').zip((0..20).chain((20..100).step_by(10)).map(move |number| (number, is_ordinal)))
        };
        numbered(cardinals, false).chain(numbered(ordinals, true)).collect()
    });
    NUMBERS.get(word).copied()
}

/// The one key for a word's abbreviations, spellings and irregular plural.
pub fn spelled_out(word: &str) -> Option<&'static str> {
    const FAMILIES: &str = "foot feet ft,inch inches,yard yd yds,mile mi,meter metre metres,km kilometer kilometers \
        kilometre kilometres,cm centimeter centimeters centimetre centimetres,ounce oz,pound lb lbs,kg kilo kilos \
        kilogram kilograms,second sec secs,minute min mins,hour hr hrs,year yr yrs,percent % percentage,degree °,liter \
        litre litres,gray grey,mouse mice,goose geese,child children,wife wives,knife knives,doctor dr,mount mt,\
        professor prof,captain capt,point pts,september sept,tuesday tues,thursday thur thurs,blond blonde,whisky \
        whiskey,number #,pence,news";
    static KEYS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let families = FAMILIES
            .split(',')
            .flat_map(|family| family.split(' ').map(move |word| (word, family.split(' ').next().unwrap_or(word))));
        let dates = MONTHS.split(' ').chain(WEEKDAYS.split(' ').take(5)).map(|name| (&name[..3], name));
        families.chain(dates).collect()
    });
    KEYS.get(word).copied()
}
