//! Tells what is asked (`a + 4 = ?`, "find x", a bare sum) from what is stated.

use unstuck_base::error::Result;
use unstuck_base::words::on_one_line;
use unstuck_engines::sat::formula::FUNCTIONS;

use super::tokens::{Sort, Token};
use super::{Passage, Statement, implication};

fn is_blank(token: &Token) -> bool {
    token.sort == Sort::Blank
}

fn is_constant(passage: &Passage) -> bool {
    passage.tokens.iter().all(|token| !token.is_name() || FUNCTIONS.contains(&token.text.as_str()))
}

/// The expression whose value the piece asks for. `is_alone` where no piece states anything.
fn sought<'a>(piece: &Passage<'a>, is_alone: bool) -> Option<Passage<'a>> {
    let length = piece.tokens.len();
    let body = match &piece.tokens[..] {
        [_, .., equals, blank] if equals.is("=") && is_blank(blank) => piece.part(0..length - 2),
        [blank, equals, _, ..] if equals.is("=") && is_blank(blank) => piece.part(2..length),
        // A lone `2x =` is half an equation.
        [_, .., equals] if equals.is("=") && (!is_alone || is_constant(piece)) => piece.part(0..length - 1),
        _ if piece.is_sought || is_alone && is_constant(piece) => piece.clone(),
        _ => return None,
    };
    (!body.is_condition() && !body.tokens.iter().any(is_blank)).then_some(body)
}

/// One question's unknown is `?`, and those of several are `?1`, `?2` and so on.
pub fn statements(pieces: &[Passage]) -> Result<Vec<(Statement, String)>> {
    let is_alone = pieces.iter().all(|piece| !piece.is_condition() || sought(piece, false).is_some());
    let bodies: Vec<Option<Passage>> = pieces.iter().map(|piece| sought(piece, is_alone)).collect();
    let is_name = |body: &Passage| matches!(&body.tokens[..], [name] if name.is_name());
    let questions = bodies.iter().flatten().filter(|body| !is_name(body)).count();

    let stating = || pieces.iter().zip(&bodies).filter(|(_, body)| body.is_none()).map(|(piece, _)| piece);
    let blanks_of = |piece: &Passage| Vec::from_iter((0..piece.tokens.len()).filter(|&at| is_blank(&piece.tokens[at])));
    let mut blanks = stating().flat_map(|piece| blanks_of(piece).into_iter().map(move |at| (piece, at)));
    let first_blank = blanks.next();
    if let Some((piece, at)) = first_blank.filter(|_| questions > 0 || blanks.next().is_some()) {
        let complaint = "stands in several places, which may or may not be one number. Write a letter for each number.";
        return Err(piece.part(at..at + 1).fault(complaint));
    }
    let asks = first_blank.is_some() || bodies.iter().any(Option::is_some);
    if let Some(piece) = stating().find(|piece| piece.is_supposed && !asks) {
        return Err(implication(piece));
    }

    let (mut statements, mut asked) = (Vec::new(), 0);
    for (piece, body) in pieces.iter().zip(&bodies) {
        let statement = match (body, piece.range_sign()) {
            (Some(body), _) if is_name(body) => Statement::Sought(body.formal("", "")),
            (Some(body), _) => {
                asked += 1;
                let name = if questions == 1 { "?".to_owned() } else { format!("?{asked}") };
                // Brackets would change what an error quotes, so only a choice, which binds loosely, gets them.
                let (open, close) = if body.tokens.iter().any(|it| it.is("else")) { ("(", ")") } else { ("", "") };
                let equation = body.formal(open, &format!("{close} = {name}"));
                Statement::Question { name, equation, sought: on_one_line(body.typed()) }
            }
            (None, Some(sign)) => {
                let (names, ends) = (piece.part(0..sign), piece.part(sign + 1..piece.tokens.len()));
                Statement::Range { names: names.formal("", ""), ends: ends.formal("", "") }
            }
            (None, None) => Statement::Condition(piece.formal("", "")),
        };
        statements.push((statement, on_one_line(piece.typed())));
    }
    Ok(statements)
}
