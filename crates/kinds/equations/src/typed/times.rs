//! Tells the `x` that multiplies, as in `6x7`, from the `x` that is an unknown.

use hashbrown::{HashMap, HashSet};
use unstuck_base::error::{Error, Result};
use unstuck_engines::sat::formula::FUNCTIONS;

use super::Passage;
use super::spelling::begins_negative;
use super::tokens::{Sort, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Name,
    Times,
    /// `2x3` is 6, or twice the unknown `x3`; `2x(a + 1)` is as unclear.
    Either,
}

/// `x`, `x7` or `x7x2`.
fn is_x(token: &Token) -> bool {
    let mut numbers = token.text.split(['x', 'X']);
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    token.sort == Sort::Word && numbers.next() == Some("") && (token.text.len() == 1 || numbers.all(is_digits))
}

fn role(tokens: &[Token], at: usize, follows_times: bool) -> Role {
    let Some(before) = tokens[..at].last().filter(|it| it.ends_operand() && !it.is("|") && !follows_times) else {
        return Role::Name;
    };
    if before.is("%") && !tokens.get(at + 1).is_some_and(Token::is_value) {
        return Role::Name;
    }
    // Only a number or a bracket can be an unknown's factor without a sign.
    let unclear = if before.is_name() || before.sort == Sort::Blank { Role::Times } else { Role::Either };
    match tokens.get(at + 1) {
        _ if tokens[at].text.len() > 1 => unclear,
        Some(next) if next.is_value() => Role::Times,
        Some(next) if next.is("(") || begins_negative(&tokens[at + 1..]) && tokens[at].is_spaced() => unclear,
        _ => Role::Name,
    }
}

fn make_times(token: &mut Token) {
    let sort = if token.text.len() == 1 { Sort::Sign } else { Sort::Number };
    token.respell(sort, token.text.replace(['x', 'X'], "*"));
}

/// Writes `*` for each `x` that multiplies. Where it may be either, the reading that has as many unknowns as there are
/// equations is the one that was meant.
pub fn resolve(passages: &mut [Passage], declared: &HashSet<&str>) -> Result<()> {
    let (mut unclear, mut names, mut between_names) = (Vec::new(), HashSet::new(), None);
    for (index, passage) in passages.iter_mut().enumerate() {
        let mut follows_times = false;
        for at in 0..passage.tokens.len() {
            let tokens = &mut passage.tokens;
            let role = if is_x(&tokens[at]) { role(tokens, at, follows_times) } else { Role::Name };
            follows_times = role == Role::Times && tokens[at].text.len() == 1;
            match role {
                Role::Either => unclear.push((index, at)),
                Role::Times => {
                    let is_product = tokens[at - 1].sort == Sort::Number && tokens.get(at + 1).is_some_and(is_letter);
                    between_names = between_names.or(is_product.then_some((index, at)));
                    make_times(&mut tokens[at]);
                }
                Role::Name if is_unknown(&tokens[at]) => _ = names.insert(tokens[at].text.clone()),
                Role::Name => {}
            }
        }
    }
    let is_known = |name: &str| names.contains(name) || declared.contains(name);
    let has_plain_x = is_known("x") || is_known("X");
    if let Some((index, at)) = between_names.filter(|_| has_plain_x) {
        return Err(refusal(&passages[index], at));
    }
    let has_indexed_x = names.iter().map(String::as_str).chain(declared.iter().copied()).any(is_indexed_x);
    unclear.retain(|&(index, at)| {
        let name = &passages[index].tokens[at].text;
        !(is_known(name) || has_indexed_x && name.len() > 1)
    });
    let Some(&(first, first_at)) = unclear.first() else { return Ok(()) };

    let stating = || passages.iter().filter(|passage| passage.range_sign().is_none());
    let equations = stating().count();
    let unknowns = names.len() + stating().filter(|passage| passage.has_gap()).count();
    let seeks = |&(index, _): &(usize, usize)| {
        let passage = &passages[index];
        passage.has_gap() || passage.tokens.iter().any(|token| names.contains(&token.text))
    };
    if equations == unknowns && !has_plain_x && unclear.iter().all(seeks) {
        unclear.into_iter().for_each(|(index, at)| make_times(&mut passages[index].tokens[at]));
        return Ok(());
    }
    let mut uses: HashMap<&str, usize> = HashMap::new();
    unclear.iter().for_each(|&(index, at)| *uses.entry(&passages[index].tokens[at].text).or_default() += 1);
    let is_factor = |&(index, at): &(usize, usize)| {
        let token = &passages[index].tokens[at];
        token.text.len() == 1 && !token.is_spaced()
    };
    let is_system = equations > 1 && equations >= unknowns + uses.len() && unclear.len() > 1;
    if is_system || unclear.iter().all(is_factor) { Ok(()) } else { Err(refusal(&passages[first], first_at)) }
}

fn is_letter(token: &Token) -> bool {
    token.sort == Sort::Word && !token.is("x")
}

fn is_unknown(token: &Token) -> bool {
    token.is_name() && !FUNCTIONS.contains(&token.text.as_str())
}

fn is_indexed_x(name: &str) -> bool {
    name.strip_prefix(['x', 'X']).is_some_and(|digits| digits.parse::<u32>().is_ok())
}

fn refusal(passage: &Passage, at: usize) -> Error {
    let end = if passage.tokens[at].text.len() == 1 { passage.tokens.len().min(at + 2) } else { at + 1 };
    passage.part(at - 1..end).fault(
        "can be read in two ways, since `x` may be times or an unknown. Write `*` for times, as in `6*7` and `6*x7`, \
         and `^` for a power.",
    )
}
