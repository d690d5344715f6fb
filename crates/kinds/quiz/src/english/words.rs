//! From typed text to the grammar's words: lower case, one word for a family of synonyms, and no padding.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// The first word of a line stands for all of them.
const SYNONYMS: &str = "\
question questions problem problems item items qs
answer answers response responses solution solutions
is are be being was were
has have had having get gets contain contains
does do
appears appear appearing occurs occur occurring
comes come coming
equal equals
letter letters option options choice choices
vowel vowels
consonant consonants
number numbers
one ones
this current present
that which
last final
before preceding precede precedes prior previous earlier above
after following follow follows subsequent succeeding later below
common frequent popular commonly frequently often
consecutive adjacent successive neighbouring neighboring
same identical alike matching
different distinct differing unlike
differ differs
match matches
share shares sharing
pair pairs
time times
occurrence occurrences appearance appearances instance instances
statement statements
chosen used selected picked marked given
alphabetically alphabetical alphabetic
place places position positions step steps spot spots
greater more larger bigger higher
less fewer smaller lower
including counting
to through thru
on onward onwards
directly immediately";

/// After the synonyms, each phrase to the left of `>` becomes the words to its right, if any.
const REWORDINGS: &str = "\
in this quiz, in this test, in this puzzle, on this quiz, on this test, of this quiz, of this test, in quiz, in test >
on test, in answer key, in total, altogether, overall, exactly, precisely, also, correctly, very >
directly consecutive > consecutive
total of, total number of, total count of > number of
total >
correct answer, right answer, chosen answer, answer chosen > answer
correct letter, right letter, chosen letter > letter
must is, should is, will is > is
for first time > first
for last time > last
further down, further on, past, beyond, upcoming, greater numbered, with a greater number > after
further up, less numbered, with a less number > before
including only > among
that you has not yet chosen, that you has not chosen yet, that you has not chosen so far > that is not chosen before this one
you has not yet chosen, you has not chosen yet, you has not chosen so far > that is not chosen before this one
has not yet been chosen, has not been chosen yet, has not been chosen so far, is not yet chosen > is not chosen before this one";

/// Where the option goes, in a sentence with a blank to fill in.
pub const BLANK: &str = "_";

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                       sixteen seventeen eighteen nineteen twenty";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
                        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

fn places(list: &'static str) -> HashMap<&'static str, usize> {
    list.split(' ').zip(0..).collect()
}

pub fn number(word: &str) -> Option<usize> {
    static SPELLED: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| places(NUMBERS));
    word.parse::<u16>().ok().map(usize::from).or_else(|| SPELLED.get(word).copied())
}

pub fn ordinal(word: &str) -> Option<usize> {
    static SPELLED: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| places(ORDINALS));
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)?.parse::<u8>().ok());
    digits.map(usize::from).or_else(|| SPELLED.get(word).map(|index| index + 1)).filter(|&place| place > 0)
}

/// From 1 for A.
pub fn letter(word: &str) -> Option<usize> {
    let (&[letter @ b'a'..=b'z'] | &[letter, b',']) = word.as_bytes() else { return None };
    Some(usize::from(letter - b'a') + 1)
}

pub fn words(text: &str) -> Vec<String> {
    type Words = Vec<&'static str>;
    static FIRST: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let families = SYNONYMS.lines().filter_map(|line| line.split_once(' '));
        families.flat_map(|(first, others)| others.split(' ').map(move |other| (other, first))).collect()
    });
    static PHRASES: LazyLock<Vec<(Words, Words)>> = LazyLock::new(|| {
        let split = |phrase: &'static str| phrase.split_whitespace().collect();
        let lines = REWORDINGS.lines().filter_map(|line| line.split_once('>'));
        lines.flat_map(|(olds, new)| olds.split(',').map(move |old| (split(old), split(new)))).collect()
    });
    let pieces = pieces(text);
    let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
    let (mut words, mut rest) = (Vec::new(), &pieces[..]);
    while let [word, after @ ..] = rest {
        rest = after;
        match (*word, after) {
            ("the", _) => {}
            // This names a question, and "the number of questions" counts them.
            ("number", ["of", "the", "question", ..]) => {
                words.push("a");
                rest = &after[2..];
            }
            // Higher on the page is lower in number, so "above 3" is left for the grammar to refuse.
            ("above" | "below", [next, ..]) if number(next).is_some() => words.push(word),
            _ => words.push(FIRST.get(word).map_or(*word, |first| first)),
        }
    }
    let (mut kept, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let reworded = PHRASES.iter().find(|(old, _)| rest.starts_with(old));
        let (length, new) = reworded.map_or((1, &rest[..1]), |(old, new)| (old.len(), new));
        kept.extend(new.iter().map(|&word| word.to_owned()));
        rest = &rest[length..];
    }
    kept
}

/// Words, numbers and signs. A sign that is not known stays, so that its sentence is not read.
fn pieces(text: &str) -> Vec<String> {
    let text =
        text.to_lowercase().replace(['’', '‘', '`', '´'], "'").replace("n't", " not").replace("what's", "what is");
    let text = text.replace("...", "_").replace('…', "_").replace(['–', '—', '−', '‑'], "-");
    let (mut pieces, mut rest) = (Vec::<String>::new(), text.as_str());
    while let Some(c) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let previous = text[..text.len() - rest.len()].chars().next_back().unwrap_or(' ');
        let after = &rest[c.len_utf8()..];
        let before_digit = after.starts_with(|c: char| c.is_ascii_digit());
        let is_ending = after.strip_prefix('s').is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        let (piece, length) = match c {
            'q' if after.trim_start_matches(['.', ' ', '#']).starts_with(|c: char| c.is_ascii_digit()) => {
                ("question", 1)
            }
            // Before a comma it is the letter, and never the article.
            'a' if after.starts_with(',') => ("a,", 2),
            _ if c.is_alphabetic() => (&rest[..run(char::is_alphabetic)], run(char::is_alphabetic)),
            '0'..='9' => (&rest[..run(char::is_alphanumeric)], run(char::is_alphanumeric)),
            '\'' if is_ending && !previous.is_whitespace() => ("'s", 2),
            '_' => (BLANK, run(|c| c == '_' || c == '.')),
            '-' if previous.is_ascii_digit() && after.starts_with(|c: char| c.is_ascii_digit() || c == 'q') => {
                ("to", 1)
            }
            '-' if before_digit => ("-", 1),
            '-' if after.trim_start().starts_with(|c: char| c.is_ascii_digit()) && !previous.is_alphabetic() => {
                ("-", 1)
            }
            '.' if before_digit && (previous.is_ascii_digit() || previous.is_whitespace()) => (".", 1),
            '!' if after.starts_with('=') => ("≠", 2),
            '!' if previous.is_ascii_digit() => ("!", 1),
            '#' => ("number", 1),
            '&' => ("and", 1),
            '=' => ("equal", 1),
            '+' => ("plus", 1),
            _ if c.is_whitespace() || "-.,:;?!*()[]'\"“”\u{200b}\u{feff}".contains(c) => ("", c.len_utf8()),
            _ => (&rest[..c.len_utf8()], c.len_utf8()),
        };
        pieces.extend((!piece.is_empty()).then(|| piece.to_owned()));
        rest = &rest[length..];
    }
    pieces
}
