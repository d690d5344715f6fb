//! Piece lists as people type them: `TTLJ`, `T2 L J`, `2 x T, 1 L`, `any IOT`, `pentominoes`.

use unstuck_base::error::{Error, Result};
use unstuck_base::file::Text;
use unstuck_base::words::{listed, nearest, quoted};

use super::MOST_COPIES;
use super::pieces::{Family, Piece, named};

pub const ANY: &str = "any";
const PENTOMINOES: [&str; 3] = ["pentominoes", "pentominos", "pentomino"];

/// Far more than the largest board needs.
const MOST_BYTES: usize = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Piece(usize),
    Number(usize),
    Any,
    Pentominoes,
    Comma,
    Space,
    /// Joins a number to its piece.
    Times,
}

type Token<'a> = (Word, &'a str);

pub fn names_pentominoes(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| PENTOMINOES.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Adds the listed copies to `pieces`.
pub fn read(text: &Text, pieces: &mut [Piece]) -> Result<()> {
    if text.len() > MOST_BYTES {
        return Err(
            text.error(format!("A piece list may have at most {MOST_BYTES} characters. Write `T9` for nine T."))
        );
    }
    let tokens = tokens(text, pieces)?;
    let is_pentomino =
        |&(word, _): &Token<'_>| matches!(word, Word::Piece(at) if pieces[at].family == Family::Pentomino);
    let picks_pentominoes = tokens.iter().any(is_pentomino);
    let mut unlimited = false;
    for item in tokens.split(|&(word, _)| word == Word::Comma) {
        for ((word, typed), count) in counted(text, item)? {
            let meant: Vec<usize> = match word {
                Word::Piece(piece) => vec![piece],
                Word::Pentominoes if !picks_pentominoes => {
                    (0..pieces.len()).filter(|&piece| pieces[piece].family == Family::Pentomino).collect()
                }
                _ => Vec::new(),
            };
            unlimited |= word == Word::Any;
            if count.is_some() && (unlimited || meant.is_empty()) {
                return Err(text.error_in(typed, "A count belongs to a piece, and pieces after `any` have none."));
            }
            for piece in meant {
                let total =
                    pieces[piece].count.filter(|_| !unlimited).map(|had| had.saturating_add(count.unwrap_or(1)));
                if total > Some(MOST_COPIES) {
                    return Err(text.error_in(typed, format!("A piece may have at most {MOST_COPIES} copies.")));
                }
                pieces[piece].count = total;
            }
        }
    }
    match tokens.iter().rfind(|(word, _)| matches!(word, Word::Any | Word::Piece(_) | Word::Pentominoes)) {
        Some((Word::Any, typed)) => {
            Err(text.error_in(typed, "Put `any` before the pieces that have no limit: `any T L`."))
        }
        _ => Ok(()),
    }
}

/// The words of one item, each with its number. The numbers stand all before their pieces or all after them.
fn counted<'a>(text: &Text, item: &[Token<'a>]) -> Result<Vec<(Token<'a>, Option<usize>)>> {
    let solid: Vec<usize> = (0..item.len()).filter(|&at| !matches!(item[at].0, Word::Space | Word::Times)).collect();
    let is_number = |at: Option<&usize>| at.is_some_and(|&at| matches!(item[at].0, Word::Number(_)));
    let (leads, trails) = (is_number(solid.first()), is_number(solid.last()));
    let is_joined =
        |from: usize, to: usize| to == from + 1 || item[from..to].iter().any(|token| token.0 == Word::Times);
    let mut counts = vec![None; solid.len()];
    for (place, &at) in solid.iter().enumerate() {
        let (Word::Number(number), typed) = item[at] else { continue };
        let (before, after) = (place.checked_sub(1).map(|place| &solid[place]), solid.get(place + 1));
        let holds_before = before.is_some_and(|&before| is_joined(before, at));
        let holds_after = after.is_some_and(|&after| is_joined(at, after));
        let is_clear = match leads {
            true => after.is_some() && !is_number(after) && (holds_after || !holds_before),
            false => !is_number(before) && (holds_before || trails && !holds_after),
        };
        if !is_clear {
            let error = text.error_in(typed, format!("It is not clear which piece {} counts.", quoted(typed)));
            return Err(error.and("Write each count straight after its piece, as in `T2 L J3`."));
        }
        counts[if leads { place + 1 } else { place - 1 }] = Some(number);
    }
    let words = solid.into_iter().map(|at| item[at]).zip(counts);
    Ok(words.filter(|((word, _), _)| !matches!(word, Word::Number(_))).collect())
}

fn tokens<'a>(text: &'a Text, pieces: &[Piece]) -> Result<Vec<Token<'a>>> {
    let (mut rest, mut tokens) = (text.as_str(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let letters =
            &rest[..rest.char_indices().take(16).find(|(_, c)| !c.is_alphabetic()).map_or(rest.len(), |(at, _)| at)];
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let is_word = |word: &str| letters.eq_ignore_ascii_case(word) && named(pieces, letters).is_none();
        let (word, length) = if is_word(ANY) {
            (Word::Any, letters.len())
        } else if PENTOMINOES.into_iter().any(is_word) {
            (Word::Pentominoes, letters.len())
        } else if is_word("and") {
            (Word::Comma, letters.len())
        } else if let Some(piece) = longest_name(rest, pieces) {
            (Word::Piece(piece), pieces[piece].name.len())
        } else if digits > 0 {
            (Word::Number(rest[..digits].parse().unwrap_or(usize::MAX)), digits)
        } else {
            let word = match first {
                ',' | ';' | '+' | '\n' => Word::Comma,
                '×' | '*' | ':' | '=' => Word::Times,
                'x' | 'X' if is_beside_number(&tokens, &rest[1..]) => Word::Times,
                _ if first.is_whitespace() => Word::Space,
                _ => return Err(unknown(text, &rest[..first.len_utf8()], pieces)),
            };
            (word, first.len_utf8())
        };
        if word == Word::Times && first != ':' && !is_beside_number(&tokens, &rest[length..]) {
            return Err(
                text.error_in(&rest[..length], format!("`{first}` needs a number beside it, as in `T{first}2`."))
            );
        }
        tokens.push((word, &rest[..length]));
        rest = &rest[length..];
    }
    Ok(tokens)
}

fn is_beside_number(before: &[Token<'_>], after: &str) -> bool {
    matches!(before, [.., (Word::Number(_), _)] | [.., (Word::Number(_), _), (Word::Space, _)])
        || after.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// Of two names that differ in letter case alone, the one that was typed.
fn longest_name(rest: &str, pieces: &[Piece]) -> Option<usize> {
    let begins = |name: &str| rest.get(..name.len()).is_some_and(|typed| typed.eq_ignore_ascii_case(name));
    let fitting = (0..pieces.len()).filter(|&piece| begins(&pieces[piece].name));
    fitting.max_by_key(|&piece| (pieces[piece].name.len(), rest.starts_with(&pieces[piece].name)))
}

/// `typed` is a slice of the text.
pub fn unknown(text: &Text, typed: &str, pieces: &[Piece]) -> Error {
    let names = pieces.iter().map(|piece| piece.name.as_str());
    let long_words = || names.clone().filter(|name| name.len() > 2).chain([PENTOMINOES[0]]);
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
    let mut around = words.filter(|word| word.as_bytes().as_ptr_range().contains(&typed.as_ptr()));
    let slip = around.next().and_then(|word| nearest(word, long_words()));
    let error = text.error_in(typed, format!("{} is not a piece.", quoted(typed)));
    let error = error.and(format!("The pieces are {}.", listed(names.clone().take(20), "and")));
    match slip {
        Some(word) => error.and(format!("Did you mean {}?", quoted(word))),
        None if super::pieces::pentominoes().iter().any(|piece| piece.name.eq_ignore_ascii_case(typed)) => {
            error.and("Pentominoes are listed after that word, as in `pieces = \"pentominoes F P U\"`.")
        }
        None => error.and("Others are drawn under [shapes]."),
    }
}

/// A list that [`read`] reads as these pieces.
pub fn written(pieces: &[Piece]) -> String {
    let has_pentominoes = pieces.iter().any(|piece| piece.family == Family::Pentomino && piece.is_given());
    let limited = pieces.iter().filter_map(|Piece { name, count, .. }| match (*count)? {
        0 => None,
        1 => Some(name.clone()),
        count if pieces.iter().any(|piece| piece.name.contains(char::is_numeric)) => Some(format!("{name}×{count}")),
        count => Some(format!("{name}{count}")),
    });
    let unlimited: Vec<String> =
        pieces.iter().filter(|piece| piece.count.is_none()).map(|piece| piece.name.clone()).collect();
    let word = |word: &str, is_needed: bool| is_needed.then(|| word.to_owned());
    let words =
        word(PENTOMINOES[0], has_pentominoes).into_iter().chain(limited).chain(word(ANY, !unlimited.is_empty()));
    words.chain(unlimited).collect::<Vec<_>>().join(" ")
}
