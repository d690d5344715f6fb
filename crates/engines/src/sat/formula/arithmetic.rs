//! The arithmetic operators.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use unstuck_base::error::{Error, Result};
use unstuck_lang::syntax::{Expr, Form, Operator};

use super::{Formula, Value};
use crate::sat::diagram::Test;
use crate::sat::{Model, Number, Worked};

const MOST_DIGITS: usize = 3000;
const MOST_BITS: u64 = 10_000;

fn too_long() -> Error {
    Error::invalid(format!("A number may have at most {MOST_DIGITS} digits."))
}

pub(super) fn decimal(digits: &str) -> Result<Number> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let top = (digits.len() <= MOST_DIGITS).then(|| format!("{whole}{fraction}").parse::<BigInt>().ok());
    let top = top.flatten().ok_or_else(too_long)?;
    Ok(match fraction.len() {
        0 => Number::whole(top),
        places => BigRational::new(top, BigInt::from(10).pow(places as u32)).into(),
    })
}

impl Formula<'_> {
    pub(super) fn number(&mut self, expr: &Expr) -> Worked<Number> {
        let value = self.value(expr)?;
        self.number_of(&value, expr)
    }

    /// The factor and the bracket of `x(y + 1)`, which the parser takes for a call.
    pub(super) fn juxtaposed<'e>(&self, expr: &'e Expr) -> Option<(Value, &'e Expr)> {
        let Form::Call(name, arguments) = &expr.form else { return None };
        let [bracket] = &arguments[..] else { return None };
        let factor = self.named(&name.text).filter(|factor| matches!(factor, Value::Number(_) | Value::Tag(_)))?;
        (!super::FUNCTIONS.contains(&name.text.as_str())).then_some((factor, bracket))
    }

    fn is_bracketed(&self, expr: &Expr) -> bool {
        self.text[..expr.span.start].trim_end().ends_with('(')
            && self.text[expr.span.end..].trim_start().starts_with(')')
    }

    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Worked<Number> {
        let mut total = self.number(first)?;
        for (operator, expr) in rest {
            let divides = matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Remainder);
            let base = if let Form::Power(base, _) = &expr.form { base } else { expr };
            if divides && self.juxtaposed(base).is_some() && !self.is_bracketed(expr) && !self.is_bracketed(base) {
                return Err(self.fault(expr, "may or may not all be the divisor. Add brackets or a `*`."));
            }
            let operand = self.number(expr)?;
            total = self.operate(total, *operator, &operand, expr)?;
        }
        Ok(total.tidied())
    }

    pub(super) fn operate(&mut self, left: Number, operator: Operator, right: &Number, expr: &Expr) -> Worked<Number> {
        // Adding whole numbers touches only the right side's terms, which keeps a long sum linear.
        let is_whole = left.as_whole().is_some() && right.as_whole().is_some();
        let is_cheap = is_whole && matches!(operator, Operator::Add | Operator::Subtract);
        let result = match operator {
            Operator::Add => self.model.add(left, right)?,
            Operator::Subtract => self.model.subtract(left, right)?,
            Operator::Multiply => self.model.multiply(left, right)?,
            _ if !self.can_divide(right, expr)? => Number::whole(0),
            Operator::Divide => self.model.divide(left, right)?,
            Operator::FloorDivide | Operator::Remainder => {
                let dividend = self.model.product(left.top, &right.bottom)?;
                let divisor = self.model.product(right.top.clone(), &left.bottom)?;
                if operator == Operator::FloorDivide {
                    self.model.quotient(&dividend, &divisor)?.into()
                } else {
                    let top = self.model.remainder(&dividend, &divisor)?;
                    Number { top, bottom: self.model.product(left.bottom, &right.bottom)? }
                }
            }
        };
        if !is_cheap {
            let bits = result.bits();
            self.spend(result.size() / 8 + bits as usize / 32)?;
            if bits > MOST_BITS {
                return Err(too_long().into());
            }
        }
        Ok(result)
    }

    /// Notes where the divisor is zero, and says whether it is ever anything else. A free divisor is taken not to be
    /// zero: whoever gives it a value checks the condition again.
    fn can_divide(&mut self, divisor: &Number, expr: &Expr) -> Worked<bool> {
        if self.model.free_in(divisor).is_some() {
            return Ok(true);
        }
        let is_zero = self.model.test(&divisor.top, Test::Zero)?;
        self.slip(is_zero, expr, "is zero, and nothing can be divided by zero.");
        Ok(is_zero != Model::constant(true))
    }

    pub(super) fn power(&mut self, base: &Expr, exponent: &Expr, expr: &Expr) -> Worked<Number> {
        if let Some((factor, bracket)) = self.juxtaposed(base).filter(|_| !self.is_bracketed(base)) {
            let (factor, power) = (self.number_of(&factor, expr)?, self.power(bracket, exponent, expr)?);
            return self.operate(factor, Operator::Multiply, &power, expr);
        }
        let (number, times) = (self.number(base)?, self.number(exponent)?.reduced());
        let Some(times) = times.as_whole() else {
            self.model.bounds(&times.top)?;
            return Err(self.fault(exponent, "is not a whole exponent. Roots are out of scope."));
        };
        let cases = self.model.cases(times)?;
        let cases =
            cases.ok_or_else(|| self.fault(exponent, "has too many values for an exponent. Narrow its range."))?;
        let mut options = Vec::new();
        for (times, case) in cases.iter() {
            let power = self.provided(*case, |formula| formula.raise(&number, times, base))?;
            options.extend(power.map(|power| (*case, power.into())));
        }
        let power = self.pick(options, expr)?;
        self.number_of(&power, expr)
    }

    fn raise(&mut self, base: &Number, times: &BigInt, expr: &Expr) -> Worked<Number> {
        let mut power = Number::whole(1);
        for place in (0..times.bits()).rev() {
            power = self.operate(power.clone(), Operator::Multiply, &power, expr)?;
            if times.magnitude().bit(place) {
                power = self.operate(power, Operator::Multiply, base, expr)?;
            }
        }
        if times.is_negative() { self.operate(Number::whole(1), Operator::Divide, &power, expr) } else { Ok(power) }
    }
}
