//! Cuts a line at its punctuation and at the English around its equations: "If 2x = 6, what is x + 1?"

use hashbrown::HashSet;
use unstuck_base::error::Result;

use super::spelling::begins_negative;
use super::tokens::{Sort, Token, with_depths};
use super::{Passage, labels};

/// What follows one of these is sought, unless it is an equation.
const ASKING: &str = "solve find calculate compute evaluate determine simplify work what whats how";
const STATING: &str = "if when where given let suppose then so such with for please";
/// These may go on with a phrase, but begin none.
const PADDING: &str = "the is are does do of that this these it me out much value values result answer missing number \
                       numbers unknown unknowns following below equation equations system simultaneous linear";

pub fn is_wording(token: &Token) -> bool {
    token.sort == Sort::Word && (token.is(ASKING) || token.is(STATING) || token.is(PADDING))
}

pub fn begins_phrase(token: &Token) -> bool {
    token.sort == Sort::Word && (token.is(ASKING) || token.is(STATING))
}

struct Cutter<'a, 'b> {
    line: &'b Passage<'a>,
    /// Words that are unknowns, and so no part of a phrase.
    names: &'b HashSet<String>,
    pieces: Vec<Passage<'a>>,
    /// Where the piece in hand begins.
    start: usize,
    is_sought: bool,
    /// Whether this sentence has had an "if".
    is_supposed: bool,
    /// An `and` beside `or` or `else`, and an `if` before `else`, are the formal language's.
    is_formal: bool,
    has_equals: bool,
}

/// The line's equations and questions, in order. `number` counts the lines from 1.
pub fn cut<'a>(line: &Passage<'a>, number: usize, names: &HashSet<String>) -> Result<Vec<Passage<'a>>> {
    let tokens = &line.tokens;
    let depths: Vec<usize> = with_depths(tokens).map(|(_, depth)| depth).collect();
    let is_formal = tokens.iter().zip(&depths).any(|(token, &depth)| depth == 0 && token.is("or else"));
    let has_equals = tokens.iter().any(|token| token.is("="));
    let mut cutter = Cutter {
        line,
        names,
        pieces: Vec::new(),
        start: 0,
        is_sought: false,
        is_supposed: false,
        is_formal,
        has_equals,
    };
    cutter.start = labels::leading(tokens, line.text, Some(number)).unwrap_or(0);
    let mut at = cutter.start;
    while at < tokens.len() {
        at = if depths[at] == 0 { cutter.step(at)? } else { at + 1 };
    }
    cutter.end_piece(tokens.len(), tokens.len());
    Ok(join_ranges(cutter.pieces))
}

impl Cutter<'_, '_> {
    /// Ends the piece in hand at `end`, and begins the next at `next`, which it gives.
    fn end_piece(&mut self, end: usize, next: usize) -> usize {
        if self.start < end {
            let piece = self.line.part(self.start..end);
            self.pieces.push(Passage { is_sought: self.is_sought, is_supposed: self.is_supposed, ..piece });
        }
        self.start = next;
        next
    }

    /// Reads the token at `at`, which no bracket encloses, and gives the place of the next to read.
    fn step(&mut self, at: usize) -> Result<usize> {
        let tokens = &self.line.tokens;
        let (piece, token, next) = (&tokens[self.start..at], &tokens[at], tokens.get(at + 1));
        let past_label = || at + 1 + labels::leading(&tokens[at + 1..], self.line.text, None).unwrap_or(0);
        if token.is(",") {
            let is_number = |token: &Token| token.sort == Sort::Number;
            if piece.last().is_some_and(is_number) && next.is_some_and(|next| is_number(next) && !next.is_spaced()) {
                let reason = "A comma between digits is unclear. Write `1.5` or `1500`, and put `;` between equations.";
                return Err(self.line.part(at..at + 1).error(reason));
            }
            return Ok(self.end_piece(at, past_label()));
        }
        let ends_phrase = || piece.is_empty() && at > 0 || self.is_sought && matches!(piece, [name] if name.is_name());
        if token.text == "and" && !self.is_formal && at > 0 && next.is_some() || token.is(":") && ends_phrase() {
            return Ok(self.end_piece(at, past_label()));
        }
        let is_stop = token.is(".") && next.is_none_or(Token::is_spaced);
        if is_stop || self.is_question_mark(at) {
            self.is_sought |= !is_stop;
            let next = self.end_piece(at, past_label());
            (self.is_sought, self.is_supposed) = (false, false);
            return Ok(next);
        }
        if token.is("(")
            && let [first, .., last] = &tokens[at + 1..]
            && first.is("solve find")
            && !self.names.contains(&first.text)
            && last.is(")")
            && !tokens[at + 1..].iter().any(|token| token.is("("))
        {
            // "2x = 4 (find x)".
            self.end_piece(at, tokens.len());
            self.pieces.extend(cut(&self.line.part(at + 1..tokens.len() - 1), 0, self.names)?);
            return Ok(tokens.len());
        }
        let is_choice = token.text == "if" && self.is_formal && !piece.is_empty();
        if begins_phrase(token) && !is_choice && !self.names.contains(&token.text) {
            return self.phrase(at);
        }
        Ok(at + 1)
    }

    /// Whether a `?` ends a sentence, and does not stand for a number.
    fn is_question_mark(&self, at: usize) -> bool {
        let tokens = &self.line.tokens;
        let (piece, mark, next) = (&tokens[self.start..at], &tokens[at], tokens.get(at + 1));
        let is_last = next.is_none_or(|next| next.is_spaced() && next.sort == Sort::Word && !next.is("x"));
        if !mark.is("?") || !is_last {
            return false;
        }
        match piece {
            [] => at > 0 && next.is_none_or(begins_phrase),
            [.., operand, times] if operand.ends_operand() && times.is("x") && times.is_spaced() => false,
            // `2 * 17 = 3?` may hide a digit.
            [.., digits] if digits.sort == Sort::Number && !mark.is_spaced() => {
                !piece.iter().any(Token::is_comparison) || piece.iter().any(Token::is_name)
            }
            [.., last] => last.ends_operand(),
        }
    }

    /// Passes over a phrase such as "what is the value of".
    fn phrase(&mut self, start: usize) -> Result<usize> {
        let tokens = &self.line.tokens;
        let words = tokens[start..].iter().take_while(|it| is_wording(it) && !self.names.contains(&it.text)).count();
        let (end, phrase) = (start + words, &tokens[start..start + words]);
        let follows_equation = states_something(&tokens[self.start..start]);
        self.end_piece(start, end);
        let is_if = phrase.iter().any(|word| word.is("if when"));
        let rest_states = || {
            let piece = tokens[end..].iter().position(|it| it.is(", .") || begins_phrase(it));
            states_something(&tokens[end..piece.map_or(tokens.len(), |length| end + length)])
        };
        let is_then = phrase[words - 1].is("then") && self.is_supposed && rest_states();
        if is_then || follows_equation && phrase[0].is("if") {
            return Err(super::implication(&self.line.part(start..start + 1)));
        }
        self.is_supposed |= is_if;
        let lead = phrase.iter().rfind(|word| begins_phrase(word) && !word.is("for please"));
        // "Solve 2x = 4 for x".
        let ends_asking = lead.is_none() && self.is_sought;
        self.is_sought = ends_asking || lead.is_some_and(|word| word.is(ASKING));
        if self.is_sought && self.has_equals && (phrase[words - 1].is("for") || phrase[0].is("find")) {
            return self.sought_name(end);
        }
        Ok(end)
    }

    /// In "solve for x 2x = 4" nothing but a space ends the name.
    fn sought_name(&mut self, at: usize) -> Result<usize> {
        let tokens = &self.line.tokens;
        let [name, next, rest @ ..] = &tokens[at..] else { return Ok(at) };
        if !name.is_name() || !next.is_spaced() || begins_phrase(next) {
            return Ok(at);
        }
        if next.is("in from") && !rest.iter().any(Token::is_dots) {
            return Ok(self.end_piece(at + 1, at + 2));
        }
        if next.is("( |") || begins_negative(&tokens[at + 1..]) {
            let complaint = "may be what is sought or the start of the equation. Put `:` after what is sought.";
            return Err(self.line.part(at..at + 1).fault(complaint));
        }
        let is_times = next.is("x") && rest.first().is_some_and(Token::begins_operand);
        Ok(if next.is_value() && next.sort != Sort::Blank && !is_times { self.end_piece(at + 1, at + 1) } else { at })
    }
}

/// Whether it is an equation or another comparison, and not a question such as `x + 1 = ?`.
fn states_something(piece: &[Token]) -> bool {
    let is_question = piece.last().is_some_and(|last| last.is("= ?"));
    !is_question && piece.iter().any(Token::is_comparison)
}

/// `x, y in 0..9` was cut at its comma.
fn join_ranges(pieces: Vec<Passage>) -> Vec<Passage> {
    let mut joined: Vec<Passage> = Vec::new();
    for mut piece in pieces {
        if piece.range_sign().is_some() {
            let is_listed = |it: &&Passage| matches!(&it.tokens[..], [name] if name.is_name());
            let listed = joined.iter().rev().take_while(is_listed).take_while(|it| it.is_sought == piece.is_sought);
            let (first, mut tokens) = (joined.len() - listed.count(), Vec::new());
            for name in joined.drain(first..).flat_map(|it| it.tokens) {
                let span = name.span.end..name.span.end;
                tokens.extend([name, Token { sort: Sort::Sign, text: ",".into(), span, gap: "" }]);
            }
            tokens.append(&mut piece.tokens);
            piece.tokens = tokens;
        }
        joined.push(piece);
    }
    joined
}
