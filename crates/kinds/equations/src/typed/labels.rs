//! The numbers, letters and bullets that set equations apart in a list. Read as arithmetic they give a wrong answer.

use unstuck_base::error::Result;
use unstuck_base::words::{listed, quoted};
use unstuck_engines::sat::formula::FUNCTIONS;

use super::Passage;
use super::tokens::{Sort, Token};

const HEADINGS: &str = "eq eqn equation line row clue hint q question problem puzzle exercise task step part";
const BULLETS: &str = "• ◦ ‣ ⁃ * >";
/// These are bullets only where they cannot be an unknown.
const DRAWN_BULLETS: &str = "▪●○■☐➤►▶✅👉";
const ROMAN: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];
const MOST_QUOTED: usize = 3;

/// The places in a list that `3`, `c` or `iii` may stand for: `i` is the first or the ninth.
fn places(token: &Token) -> Vec<usize> {
    let roman = ROMAN.iter().position(|numeral| token.is(numeral)).map(|index| index + 1);
    let plain = match token.text.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => token.text.parse().ok().filter(|&number| token.is_whole() && (1..10_000).contains(&number)),
    };
    plain.into_iter().chain(roman).collect()
}

fn is_ordinal(token: &Token) -> bool {
    !places(token).is_empty()
}

fn is_circled(token: &Token) -> bool {
    token.text.starts_with(|c| matches!(c, '①'..='⒛' | '❶'..='➓'))
}

/// `eq1`.
fn is_numbered_equation(token: &Token) -> bool {
    token.text.to_ascii_lowercase().strip_prefix("eq").is_some_and(|number| number.parse::<u8>().is_ok())
}

/// How many tokens `Eq. 1`, `Q1` or `Puzzle` is.
fn heading(tokens: &[Token]) -> Option<usize> {
    let word = tokens.first()?.text.trim_end_matches(|c: char| c.is_ascii_digit());
    HEADINGS.split(' ').find(|heading| heading.eq_ignore_ascii_case(word))?;
    Some(match &tokens[1..] {
        [dot, number, ..] if dot.is(".") && number.is_whole() => 3,
        [open, number, close, ..] if open.is("(") && open.is_spaced() && number.is_whole() && close.is(")") => 4,
        [number, ..] if number.sort == Sort::Number => 2,
        _ => 1,
    })
}

/// How many tokens at the start are a label that can be nothing else. `line` counts from 1, and is `None` in mid-line.
pub fn leading(tokens: &[Token], text: &str, line: Option<usize>) -> Option<usize> {
    let length = match tokens {
        _ if let Some(length) = heading(tokens) => match tokens.get(length) {
            Some(mark) if mark.is(": . )") => length + 1,
            Some(next) if length > 1 && next.is_spaced() && next.is_value() => length,
            _ => return None,
        },
        [open, rest @ ..]
            if open.is("( [")
                && let Some(length @ 2..) = heading(rest) =>
        {
            rest.get(length).filter(|close| close.is(") ]")).map(|_| length + 2)?
        }
        [first, ..] if is_circled(first) => 1,
        [first, mark, ..] if is_ordinal(first) && mark.is(")") => 2,
        [first, dot, close, ..] if is_ordinal(first) && dot.is(".") && close.is(")") => 3,
        [first, mark, next, ..] if mark.is(". :") && !mark.is_spaced() && next.is_spaced() => {
            // `12: y = 4` divides, and `Find x, y. …` ends a sentence.
            let is_due = line.is_some_and(|line| places(first).iter().any(|&place| place <= line));
            (is_due || first.is_whole() && mark.is(".")).then_some(2)?
        }
        [open, inner, close, next, ..] if open.is("[") && is_ordinal(inner) && close.is("]") => {
            (next.begins_operand() || next.is("- :")).then_some(3 + usize::from(next.is(":")))?
        }
        [open, inner, close, mark, ..] if open.is("(") && is_ordinal(inner) && close.is(")") && mark.is(": .") => 4,
        [first, next, after, ..] if line.is_some() && next.is_spaced() => {
            let is_times = next.is("x") && after.begins_operand();
            let is_drawn = first.text.starts_with(|c| DRAWN_BULLETS.contains(c)) && next.sort != Sort::Symbol;
            let is_keycap = text[first.span.clone()].contains('\u{20e3}');
            (first.is(BULLETS) || (is_drawn || is_keycap) && next.is_value() && !is_times).then_some(1)?
        }
        _ => return None,
    };
    (length < tokens.len()).then_some(length)
}

/// How many tokens at the end are a label that can be nothing else: `(Eq. 1)`, `... (1)`, `[1]` after a number.
fn trailing(tokens: &[Token]) -> Option<usize> {
    let (last, body) = tokens.split_last()?;
    let open = body.iter().rposition(|token| token.is("( [")).filter(|_| last.is(") ]"));
    let (start, is_sure) = match open.map(|open| (open, &body[open + 1..])) {
        _ if is_circled(last) => (body.len(), true),
        _ if is_numbered_equation(last) && last.is_spaced() => {
            (body.len(), body.last().is_some_and(Token::ends_operand))
        }
        Some((open, [inner])) if is_numbered_equation(inner) => (open, tokens[open].is_spaced()),
        Some((open, inner)) if inner.len() > 1 && heading(inner) == Some(inner.len()) => (open, true),
        Some((open, [inner])) if is_ordinal(inner) => {
            (open, last.is("]") && body[..open].last().is_some_and(|before| before.sort == Sort::Number))
        }
        _ => return None,
    };
    let is_rule = |token: &&Token| token.is_dots() || token.is("- > → ⟶ ─ ―") || token.text.starts_with("__");
    let leader = tokens[..start].iter().rev().take_while(is_rule).count();
    // `> -(1)` and `- -(1)` are arithmetic, but `--(1)` and `->(1)` lead to a label.
    let is_led = match &tokens[start - leader..start] {
        [first, second, ..] if first.is("- >") => first.is("-") && !second.is_spaced(),
        [first, ..] => !first.is("- >"),
        [] => false,
    };
    let start = if is_led { start - leader } else { start };
    (is_sure || is_led).then_some(tokens.len() - start)
}

/// A `(2)` at one end of an equation, which is a label or a factor.
struct Bracket {
    passage: usize,
    /// Of its opening bracket among the tokens.
    at: usize,
    places: Vec<usize>,
    is_number: bool,
    /// Whether it stands apart as a label does, and is not joined on as a factor or a term is.
    is_apart: bool,
}

fn bracket_at(tokens: &[Token], passage: usize, at: usize) -> Option<Bracket> {
    let [open, inner, close] = tokens.get(at..at + 3)? else { return None };
    (open.is("(") && close.is(")") && is_ordinal(inner)).then_some(())?;
    let is_apart = match (tokens[..at].last(), tokens.get(at + 3)) {
        (None, Some(next)) if next.begins_operand() => next.is_spaced(),
        (None, Some(next)) if next.is("-") => super::spelling::begins_negative(&tokens[at + 3..]),
        (Some(before), None) if before.is("-") => false,
        (Some(before), None) if before.ends_operand() && !FUNCTIONS.contains(&before.text.as_str()) => open.is_spaced(),
        _ => return None,
    };
    Some(Bracket { passage, at, places: places(inner), is_number: inner.is_whole(), is_apart })
}

/// Takes the labels off these equations, and says so where they looked like factors.
pub fn strip(passages: &mut Vec<Passage>) -> Result<Vec<String>> {
    for passage in passages.iter_mut() {
        let kept = passage.tokens.len() - trailing(&passage.tokens).unwrap_or(0);
        passage.tokens.truncate(kept);
    }
    // A sentence's end may have cut a label off from its equation.
    let is_only_label = |tokens: &[Token]| matches!(tokens, [a, n, b] if a.is("( [") && n.is_whole() && b.is(") ]"));
    passages.retain(|passage| !passage.tokens.is_empty() && !is_only_label(&passage.tokens));
    let before = strip_brackets(passages, |_| 0)?;
    let after = strip_brackets(passages, |tokens| tokens.len().saturating_sub(3))?;
    Ok(before.into_iter().chain(after).collect())
}

/// Brackets that count up from one equation to the next are labels.
fn strip_brackets(passages: &mut [Passage], place: fn(&[Token]) -> usize) -> Result<Option<String>> {
    let found = passages.iter().enumerate().filter_map(|(index, it)| bracket_at(&it.tokens, index, place(&it.tokens)));
    let (apart, joined): (Vec<Bracket>, Vec<Bracket>) = found.partition(|bracket| bracket.is_apart);
    let counts_up = |all: &[Bracket]| {
        all.windows(2).all(|pair| pair[0].places.iter().any(|place| pair[1].places.contains(&(place + 1))))
    };
    let is_from_one = |all: &[Bracket]| all.first().is_some_and(|first| first.places.contains(&1));
    let typed = |bracket: &Bracket| passages[bracket.passage].part(bracket.at..bracket.at + 3);
    let are_labels = match &apart[..] {
        [] => false,
        [only] if only.is_number => only.places == [1],
        [only] => {
            let letter = &passages[only.passage].tokens[only.at + 1].text;
            let uses = passages.iter().flat_map(|it| &it.tokens).filter(|token| token.text == *letter).count();
            is_from_one(&apart) && uses == 1
        }
        [first, ..] => counts_up(&apart) && (first.is_number || is_from_one(&apart)),
    };
    let unclear = if joined.len() > 1 && is_from_one(&joined) && counts_up(&joined) {
        joined.first()
    } else {
        apart.iter().find(|bracket| bracket.is_number && !are_labels)
    };
    if let Some(bracket) = unclear {
        let complaint = "may be a label or part of the equation. Take a label out; for a number, drop the brackets \
                         and write its sign, as in `2 * x`.";
        return Err(typed(bracket).fault(complaint));
    }
    if !are_labels {
        return Ok(None);
    }
    let shown = apart.iter().take(MOST_QUOTED).map(|bracket| quoted(typed(bracket).typed()));
    let shown = listed(shown.chain((apart.len() > MOST_QUOTED).then(|| "the rest".into())), "and");
    for bracket in &apart {
        passages[bracket.passage].tokens.drain(bracket.at..bracket.at + 3);
    }
    Ok(Some(format!("{shown} {}.", if apart.len() == 1 { "was taken for a label" } else { "were taken for labels" })))
}

/// A dash before every line, or after its number, is a list's or else a minus sign that changes the answer.
pub fn check_dashes(lines: &[Passage]) -> Result<()> {
    let stating: Vec<&Passage> = lines.iter().filter(|line| line.tokens.iter().any(Token::is_comparison)).collect();
    let is_dash = |tokens: &[Token]| matches!(tokens, [dash, next, ..] if dash.is("-") && next.is_spaced());
    let is_numbered =
        |(line, number): (&&Passage, usize)| line.tokens[0].text == number.to_string() && is_dash(&line.tokens[1..]);
    let dash = match stating.len() {
        0 | 1 => return Ok(()),
        _ if stating.iter().all(|line| is_dash(&line.tokens)) => 0,
        _ if stating.iter().zip(1..).all(is_numbered) => 1,
        _ => return Ok(()),
    };
    let complaint =
        "may be a bullet or a minus sign. Take bullets out, and write a minus with no space after it: `-x`.";
    Err(stating[0].part(0..dash + 1).fault(complaint))
}
