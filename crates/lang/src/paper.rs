//! The grammar of what only paper has: percentages, "of", and bars for an absolute value.

use unstuck_base::error::Result;

use super::lexer::Lexeme;
use super::parser::Parser;
use super::syntax::{Expr, Form, Name, Operator};

impl Parser<'_> {
    /// `number`, or a hundredth of it where a `%` follows that cannot be a remainder's.
    pub fn percentage(&mut self, start: usize, number: Expr) -> Result<Expr> {
        if !self.on_paper || self.sign() != "%" {
            return Ok(number);
        }
        let (sign, next) = (self.here(), self.ahead(1));
        let (is_joined, is_followed_closely) = (self.since(start).end == sign.start, next.span.start == sign.end);
        let is_literal = matches!(number.form, Form::Number(_));
        let is_percent = match next.lexeme {
            Lexeme::Name if &self.text[next.span.clone()] == "of" => Some(true),
            Lexeme::Sign("-") => {
                let subtracts = self.ahead(2).span.start > next.span.end;
                match (is_joined, subtracts) {
                    (true, true) => Some(true),
                    (true, false) | (false, true) if is_literal => None,
                    _ => Some(false),
                }
            }
            Lexeme::Sign("|") if self.open_bars > 0 => Some(true),
            Lexeme::Name | Lexeme::Number(_) | Lexeme::Sign("(" | "|") => {
                (!is_literal || !is_joined || is_followed_closely).then_some(false)
            }
            Lexeme::Sign("[" | "True" | "False" | "true" | "false") => Some(false),
            _ => Some(true),
        };
        match is_percent {
            None => Err(self.fault(
                start..sign.end,
                "may be a percentage or begin a remainder. Write `25% of x` or `25% - 5`, and a remainder as `25 % x`.",
            )),
            Some(false) => Ok(number),
            Some(true) => {
                let hundred = self.leaf(Form::Number("100".into()))?;
                self.node(start, Form::Arithmetic(Box::new(number), vec![(Operator::Divide, hundred)]))
            }
        }
    }

    fn is_percentage(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Arithmetic(_, rest) => matches!(&rest[..], [(_, hundred)] if &self.text[hundred.span.clone()] == "%"),
            _ => false,
        }
    }

    /// A calculator takes `80 + 25%` for 100, and algebra for 80.25. They agree on `1 + 25%`.
    pub fn check_added_percentages(&self, start: usize, first: &Expr, rest: &[(Operator, Expr)]) -> Result<()> {
        let is_one = matches!(&first.form, Form::Number(digits) if digits == "1") && rest.len() == 1;
        let mut are_all_percentages = self.is_percentage(first);
        for (_, term) in rest {
            if self.is_percentage(term) && !are_all_percentages && !is_one {
                let complaint = "does not say what the percentage is of. Write it as in `80 + 25% of 80`, or `0.25`.";
                return Err(self.fault(start..term.span.end, complaint));
            }
            are_all_percentages &= self.is_percentage(term);
        }
        Ok(())
    }

    /// Whether the next word is the "of" of `25% of 80` or `3/4 of 80`, after these factors.
    pub fn is_share_of(&self, first: &Expr, rest: &[(Operator, Expr)]) -> bool {
        let is_fraction = |expr: &Expr| match &expr.form {
            Form::Number(digits) => digits.contains('.'),
            Form::Arithmetic(_, rest) => matches!(rest[..], [(Operator::Divide, _)]),
            _ => false,
        };
        let is_share = match rest {
            [] => is_fraction(first),
            [(Operator::Divide, bottom)] => [first, bottom].iter().all(|it| matches!(it.form, Form::Number(_))),
            [.., (operator, last)] => *operator == Operator::Multiply && is_fraction(last),
        };
        self.on_paper && is_share && self.is_of()
    }

    pub fn is_of(&self) -> bool {
        let begins_value = matches!(self.ahead(1).lexeme, Lexeme::Name | Lexeme::Number(_) | Lexeme::Sign("(" | "|"));
        &self.text[self.here()] == "of" && (begins_value || self.text[..self.here().start].trim_end().ends_with('%'))
    }

    /// `|x − 3|`, as `abs(x − 3)`.
    pub fn bars(&mut self) -> Result<Expr> {
        let open = self.here();
        self.advance();
        self.open_bars += 1;
        let inner = self.nested(Self::sum);
        self.open_bars -= 1;
        let inner = inner?;
        if !self.take("|") {
            return Err(
                self.fault(open, "has no closing bar. Write `|x|` for an absolute value, or `or` for a choice.")
            );
        }
        // In `|2|x| − 3|` the second bar may close the first or open another.
        let goes_on = matches!(self.peek(), Lexeme::Name | Lexeme::Number(_) | Lexeme::Sign("("));
        if goes_on && self.text[self.here().start..].contains('|') {
            let complaint = "has bars that pair up in two ways. Write `*` between factors, or use `abs(…)`.";
            return Err(self.fault(open.start..self.here().end, complaint));
        }
        self.node(open.start, Form::Call(Name { text: "abs".into(), span: open }, vec![inner]))
    }
}
