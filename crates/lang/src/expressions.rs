//! The grammar of expressions, from the loosest binding to the tightest, as Python has it.

use unstuck_base::error::Result;

use super::lexer::Lexeme;
use super::parser::Parser;
use super::syntax::{Comparison, Expr, Form, Operator};

impl Parser<'_> {
    /// One expression, or a tuple without brackets.
    pub fn expressions(&mut self) -> Result<Expr> {
        self.bare_tuple(Self::expression)
    }

    /// What stands between `for` and `in`, and the `in`.
    pub fn loop_target(&mut self) -> Result<Expr> {
        let target = self.bare_tuple(Self::postfix)?;
        self.check_target(&target, false)?;
        self.expect("in")?;
        Ok(target)
    }

    pub fn check_target(&self, target: &Expr, may_index: bool) -> Result<()> {
        match &target.form {
            Form::Name(_) => Ok(()),
            Form::Index(list, _) if may_index && matches!(list.form, Form::Name(_) | Form::Index(..)) => {
                self.check_target(list, true)
            }
            Form::Tuple(items) | Form::List(items) => items.iter().try_for_each(|it| self.check_target(it, may_index)),
            _ => Err(self.fault(target.span.clone(), "cannot be given a value. Put a name here.")),
        }
    }

    fn bare_tuple(&mut self, item: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.here().start;
        let first = item(self)?;
        if self.sign() != "," {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.take(",") && !self.ends_tuple() {
            items.push(item(self)?);
        }
        self.node(start, Form::Tuple(items))
    }

    fn ends_tuple(&self) -> bool {
        matches!(self.peek(), Lexeme::End | Lexeme::EndOfLine | Lexeme::Sign("=" | ":" | ";" | "in"))
    }

    pub fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.here().start;
            let then = parser.disjunction()?;
            if !parser.take("if") {
                return Ok(then);
            }
            let condition = Box::new(parser.disjunction()?);
            parser.expect("else")?;
            let otherwise = Box::new(parser.expression()?);
            parser.node(start, Form::Choice { condition, then: Box::new(then), otherwise })
        })
    }

    pub fn disjunction(&mut self) -> Result<Expr> {
        self.joined("or", Form::Or, |parser| parser.joined("and", Form::And, Self::negation))
    }

    fn joined(&mut self, word: &str, form: fn(Vec<Expr>) -> Form, part: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.here().start;
        let first = part(self)?;
        if self.sign() != word {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.take(word) {
            parts.push(part(self)?);
        }
        self.node(start, form(parts))
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.here().start;
        if self.take("not") {
            let inner = self.nested(Self::negation)?;
            return self.node(start, Form::Not(Box::new(inner)));
        }
        let first = self.sum()?;
        let mut rest = Vec::new();
        while let Some(comparison) = self.comparison()? {
            rest.push((comparison, self.sum()?));
        }
        if rest.is_empty() { Ok(first) } else { self.node(start, Form::Compare(Box::new(first), rest)) }
    }

    fn comparison(&mut self) -> Result<Option<Comparison>> {
        let comparison = match self.sign() {
            "=" if self.on_paper => Comparison::Equal,
            "==" => Comparison::Equal,
            "!=" => Comparison::NotEqual,
            "<" => Comparison::Less,
            "<=" => Comparison::LessOrEqual,
            ">" => Comparison::Greater,
            ">=" => Comparison::GreaterOrEqual,
            "in" => Comparison::In,
            "not" => Comparison::NotIn,
            _ => return Ok(None),
        };
        self.advance();
        if comparison == Comparison::NotIn {
            self.expect("in")?;
        }
        Ok(Some(comparison))
    }

    fn chain(&self, start: usize, first: Expr, rest: Vec<(Operator, Expr)>) -> Result<Expr> {
        if rest.is_empty() { Ok(first) } else { self.node(start, Form::Arithmetic(Box::new(first), rest)) }
    }

    pub fn sum(&mut self) -> Result<Expr> {
        let start = self.here().start;
        let first = self.product()?;
        let mut rest = Vec::new();
        while let sign @ ("+" | "-") = self.sign() {
            self.advance();
            rest.push((if sign == "+" { Operator::Add } else { Operator::Subtract }, self.product()?));
        }
        self.check_added_percentages(start, &first, &rest)?;
        self.chain(start, first, rest)
    }

    fn product(&mut self) -> Result<Expr> {
        let start = self.here().start;
        let first = self.signed()?;
        let mut rest: Vec<(Operator, Expr)> = Vec::new();
        loop {
            let operator = match self.sign() {
                "*" => Operator::Multiply,
                "/" if self.on_paper => Operator::Divide,
                "//" => Operator::FloorDivide,
                "%" => Operator::Remainder,
                _ if self.is_share_of(&first, &rest) => Operator::Multiply,
                _ if self.multiplies_silently(rest.last().map_or(&first, |(_, factor)| factor)) => {
                    let divides = rest.last().is_some_and(|(operator, _)| *operator != Operator::Multiply);
                    rest.push((Operator::Multiply, self.power()?));
                    if divides {
                        let advice = "can be read in two ways. Add brackets: `(1/2)x` or `1/(2x)`.";
                        return Err(self.fault(self.since(start), advice));
                    }
                    continue;
                }
                _ => return self.chain(start, first, rest),
            };
            self.advance();
            rest.push((operator, self.signed()?));
        }
    }

    /// `2x`, `3(x − 2)` and `(a + 1)(b + 1)` do; two words in a row, or two lines, do not.
    fn multiplies_silently(&self, last: &Expr) -> bool {
        let taken = self.since(last.span.start);
        let follows_word = || match &last.form {
            Form::Name(_) | Form::Attribute(..) | Form::Text(_) | Form::Boolean(_) => taken == last.span,
            _ => false,
        };
        let opens_bars = self.sign() == "|" && self.open_bars == 0;
        self.on_paper
            && (opens_bars
                || matches!(self.peek(), Lexeme::Name | Lexeme::Sign("(")) && !follows_word() && !self.is_of())
            && !self.text[taken.end..self.here().start].contains('\n')
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.here().start;
        let sign @ ("+" | "-") = self.sign() else {
            let power = self.power()?;
            return self.percentage(start, power);
        };
        self.advance();
        let inner = self.nested(Self::signed)?;
        if sign == "+" { Ok(inner) } else { self.node(start, Form::Negative(Box::new(inner))) }
    }

    fn power(&mut self) -> Result<Expr> {
        let start = self.here().start;
        let base = self.postfix()?;
        let exponent = match self.peek() {
            Lexeme::Raised(digits) if self.on_paper => self.leaf(Form::Number(digits.clone()))?,
            Lexeme::Sign("^" | "**") if self.on_paper => {
                self.advance();
                self.nested(Self::signed)?
            }
            _ => return Ok(base),
        };
        self.node(start, Form::Power(Box::new(base), Box::new(exponent)))
    }
}
