//! Words, numbers and signs, each with the forms under which it is looked up.

use std::ops::Range;

use super::lexicon::{Class, Group, Groups, spelled_number, spelled_out};
use super::wordnet::{List, compatriots, irregular_base};

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// A slice of the sentence.
    pub text: &'a str,
    /// In lower case, with contractions undone.
    pub word: String,
    /// Equal for spellings of one word: singular, spelled out, and a number in digits.
    pub key: String,
    /// Equal for words of one family: `keeps`, `keeper`.
    pub stem: String,
    pub number: Option<f64>,
    pub is_ordinal: bool,
    /// Whether it is the number in a name such as "K-9".
    pub is_attached: bool,
    /// Whether a hyphen joins it to the word before.
    pub is_hyphenated: bool,
    pub class: Class,
    pub groups: Groups,
}

impl<'a> Token<'a> {
    fn new(text: &'a str, word: String) -> Self {
        let key = spelled_out(&word).map_or_else(|| singular(&word), str::to_owned);
        let groups = Groups::of(&word);
        Self {
            text,
            stem: stem(&key),
            key,
            class: groups.class(&word),
            groups,
            word,
            number: None,
            is_ordinal: false,
            is_attached: false,
            is_hyphenated: false,
        }
    }

    fn numbered(self, number: f64, is_ordinal: bool) -> Self {
        Self { key: number.to_string(), number: Some(number), is_ordinal, ..self }
    }

    /// Whether the word is one of those in a list with spaces between.
    pub fn is(&self, words: &str) -> bool {
        words.as_bytes().split(|&byte| byte == b' ').any(|word| word == self.word.as_bytes())
    }

    pub fn is_a(&self, group: Group) -> bool {
        self.groups.has(group)
    }

    /// The stems of the words for the same nation, and then its own.
    pub fn relatives(&self) -> Vec<String> {
        compatriots(&self.word).map(stem).chain([self.stem.clone()]).collect()
    }

    pub fn looks_like_verb(&self) -> bool {
        let is_present = self.word.ends_with('s') && !self.word.ends_with("ss") && List::Verbs.has(&self.word);
        !self.is_capital() && (self.word.len() > 3 && is_present || self.is_past())
    }

    /// Whether it has the form of "baked" or "stole".
    pub fn is_past(&self) -> bool {
        let is_irregular = || irregular_base(&self.word).is_some() && !List::Things.has(&self.word);
        self.word.len() > 3 && self.word.ends_with("ed") && !self.word.ends_with("eed")
            || !self.word.ends_with('s') && !self.word.ends_with("ing") && is_irregular() && List::Verbs.has(&self.word)
    }

    /// Whether the next word is written against this one, as in "1990s".
    pub fn touches(&self, next: &Self) -> bool {
        self.text.as_bytes().as_ptr_range().end == next.text.as_ptr()
    }

    /// Its bytes in the sentence that it was cut from.
    pub fn within(&self, sentence: &str) -> Range<usize> {
        let start = self.text.as_ptr().addr() - sentence.as_ptr().addr();
        start..start + self.text.len()
    }

    pub fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_spelled(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    /// Whether the word could name a category or a value.
    pub fn is_content(&self) -> bool {
        let is_open = matches!(self.class, Class::Unknown | Class::Verb | Class::Spot | Class::Kin);
        self.is_spelled() && (is_open || self.class == Class::Loaded && !self.is_a(Group::Operator))
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found: Vec<Token<'_>> = Vec::new();
    let (mut at, mut is_quoted) = (0, false);
    while let Some(c) = text[at..].chars().next() {
        let (rest, before) = (&text[at..], text[..at].chars().next_back());
        let is_joined = before.is_some_and(char::is_alphanumeric);
        let after = rest[c.len_utf8()..].chars().next();
        let is_signed = "-−.".contains(c) && before.is_none_or(|it| " $(".contains(it));
        let is_numeric = c.is_ascii_digit() || is_signed && after.is_some_and(|it| it.is_ascii_digit());
        let (count, is_hyphenated) =
            (found.len(), text[..at].strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric)));
        at += if is_numeric {
            number(rest, text[..at].trim_end_matches('-').ends_with(char::is_uppercase), &mut found)
        } else if c.is_alphabetic() {
            word(rest, &mut found)
        } else if let Some(sign) = ["==", "!=", "≠", "="].into_iter().find(|sign| rest.starts_with(sign)) {
            let typed = &rest[..sign.len()];
            found.push(Token::new(typed, "is".into()));
            found.extend((!sign.starts_with('=')).then(|| Token::new(typed, "not".into())));
            sign.len()
        } else {
            let sign = &rest[..c.len_utf8()];
            let follows_number = before.is_some_and(|it| it.is_ascii_digit());
            let word = match c {
                _ if is_apostrophe(c) && is_joined && after.is_some_and(|it| "sS".contains(it)) => {
                    found.push(Token::new(&rest[..sign.len() + 1], "'s".into()));
                    at += 1;
                    ""
                }
                _ if is_apostrophe(c) && is_joined && !is_quoted => {
                    if follows_number {
                        "feet"
                    } else {
                        "'s"
                    }
                }
                '"' | '”' if follows_number && found.iter().rev().nth(1).is_some_and(|it| it.key == "foot") => {
                    "inches"
                }
                _ if is_apostrophe(c) => {
                    is_quoted = !is_joined;
                    ""
                }
                '-' | '–' | '‑' if is_joined && after.is_some_and(char::is_alphanumeric) => "",
                '-' | '−' | '–' if is_joined => "-",
                '(' | ')' | '—' | '–' | '-' | ':' | '[' | ']' => ",",
                '&' => "and",
                '.' | '!' | '?' | '"' | '“' | '”' | '`' | '*' | '_' | '…' | '\u{200b}' | '\u{fe0f}' => "",
                _ if c.is_whitespace() || c.is_control() => "",
                _ => sign,
            };
            found.extend((!word.is_empty()).then(|| Token::new(sign, word.into())));
            sign.len()
        };
        if let Some(word) = found.get_mut(count) {
            word.is_hyphenated = is_hyphenated;
        }
    }
    found
}

fn is_apostrophe(c: char) -> bool {
    "'’‘´".contains(c)
}

/// Reads `1,250.5`, `4th` or `8:30` (as hours), and gives its length.
fn number<'a>(text: &'a str, is_attached: bool, found: &mut Vec<Token<'a>>) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = text.find(|c: char| c.is_ascii_digit() || c == '.').unwrap_or(0);
    let mut end = sign + digits(sign);
    while text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    let mut value: f64 = text[sign..end].replace(',', "").parse().unwrap_or(0.0);
    for part in [60.0, 3600.0] {
        if text[end..].starts_with(':') && digits(end + 1) == 2 {
            value += text[end + 1..end + 3].parse().unwrap_or(0.0) / part;
            end += 3;
        }
    }
    let suffix = text[end..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|it| it.eq_ignore_ascii_case(suffix));
    end += if is_ordinal { 2 } else { 0 };
    let token = Token { is_attached, ..Token::new(&text[..end], text[..end].to_lowercase()) };
    found.push(token.numbered(if sign > 0 { -value } else { value }, is_ordinal));
    end
}

/// Reads a word, `a.m.` or a contraction, and gives its length.
fn word<'a>(text: &'a str, found: &mut Vec<Token<'a>>) -> usize {
    let letters = |from: usize| text[from..].find(|c: char| !c.is_alphabetic()).unwrap_or(text.len() - from);
    let mut end = letters(0);
    while let Some(c) = text[end..].chars().next() {
        let (start, length) = (end + c.len_utf8(), letters(end + c.len_utf8()));
        let is_initial = c == '.' && length == 1 && text[..end].rsplit('.').next().is_some_and(|it| it.len() == 1);
        if !(is_initial || is_apostrophe(c) && length > 0 && !text[start..start + length].eq_ignore_ascii_case("s")) {
            break;
        }
        end = start + length;
    }
    let typed = &text[..end];
    let word: String = typed
        .chars()
        .filter(|&c| c != '.')
        .flat_map(char::to_lowercase)
        .map(|c| if is_apostrophe(c) { '\'' } else { unaccented(c) })
        .collect();
    let is_numbering = text[end..].trim_start_matches(['.', ' ']).starts_with(|c: char| c.is_ascii_digit());
    if let Some(verb) = denied_verb(&word) {
        found.extend([Token::new(typed, verb.into()), Token::new(typed, "not".into())]);
    } else if word == "no" && is_numbering && text[end..].starts_with('.') {
        found.push(Token::new(typed, "number".into()));
    } else if let Some((pronoun, "ll" | "re" | "d" | "ve")) = word.split_once('\'') {
        found.extend([Token::new(typed, pronoun.into()), Token::new(typed, "will".into())]);
    } else {
        let token = Token::new(typed, word);
        let previous = found.last().and_then(|last| last.number.filter(|_| !last.is_ordinal));
        match (spelled_number(&token.word), found.last_mut()) {
            (Some(_), _) if token.word == "second" && previous.is_some() => found.push(token),
            (Some((units @ 1..=9, is_ordinal)), Some(tens))
                if previous.is_some_and(|it| it >= 20.0) && tens.is_spelled() =>
            {
                *tens = tens.clone().numbered(previous.unwrap_or(0.0) + f64::from(units), is_ordinal);
            }
            (Some((number, is_ordinal)), _) => found.push(token.numbered(number.into(), is_ordinal)),
            (None, _) => found.push(token),
        }
    }
    end
}

/// The "is" of "isn't" and "isnt".
fn denied_verb(word: &str) -> Option<&str> {
    match word.strip_suffix("n't").or(word.strip_suffix("nt")).or(word.strip_suffix("nnot"))? {
        "wo" | "ca" | "sha" | "ai" | "could" => Some("will"),
        verb => Groups::of(verb).has(Group::Helper).then_some(verb).filter(|&verb| verb != "be"),
    }
}

fn unaccented(c: char) -> char {
    let families = ["aáàâäãå", "eéèêë", "iíìîï", "oóòôöõ", "uúùûü", "nñ", "cç"];
    families.iter().find(|family| !c.is_ascii() && family.contains(c)).and_then(|it| it.chars().next()).unwrap_or(c)
}

/// Not always a word: `cookie` and `cookies` both give `cooky`.
fn singular(word: &str) -> String {
    let endings =
        [("ies", "y"), ("ie", "y"), ("sses", "ss"), ("shes", "sh"), ("ches", "ch"), ("xes", "x"), ("oes", "o")];
    let endings = endings.iter().chain(&[("oe", "o"), ("che", "ch"), ("lves", "lf"), ("uses", "us"), ("use", "us")]);
    let mut endings = endings.chain(&[("ss", "ss"), ("us", "us"), ("is", "is"), ("s", "")]);
    let cut =
        endings.find_map(|(ending, to)| Some((word.strip_suffix(ending).filter(|it| it.len() + to.len() > 2)?, to)));
    cut.map_or_else(|| word.to_owned(), |(start, to)| format!("{start}{to}"))
}

pub fn stem(word: &str) -> String {
    let word = singular(word).replace("our", "or");
    let endings = ["ing", "ist", "ed", "er", "en", "e", "y"];
    let start = endings.iter().find_map(|ending| word.strip_suffix(ending).filter(|start| start.len() > 2));
    let mut stem = start.unwrap_or(&word).to_owned();
    let mut last = stem.chars().rev();
    if stem.len() > 3 && last.next() == last.next() {
        stem.pop();
    }
    stem
}
