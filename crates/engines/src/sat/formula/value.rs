//! What an expression can be worth, and how values are compared and chosen between.

use std::rc::Rc;

use unstuck_lang::syntax::{Comparison, Expr};

use super::Formula;
use crate::sat::{Lit, Model, Number, Worked};

#[derive(Clone, Debug)]
pub enum Value {
    Truth(Lit),
    Number(Rc<Number>),
    /// The word whose literal holds.
    Word(Rc<[(Rc<str>, Lit)]>),
    /// Each item is there only where its literal holds. `first` is the index of the first.
    List {
        items: Rc<[(Lit, Value)]>,
        first: usize,
    },
    /// What stands in for an item that does not exist. The condition is false wherever it is reached.
    Nothing,
    /// Stands for a value that is not looked at, and may say which. It can be listed and picked out, but not worked with.
    Tag(Option<usize>),
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(Rc::new(number))
    }
}

impl Value {
    pub fn word(word: &str) -> Self {
        Self::Word(Rc::new([(word.into(), Model::constant(true))]))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::numbered(0, items)
    }

    /// A list whose indices begin at `first`.
    pub fn numbered(first: usize, items: impl IntoIterator<Item = Self>) -> Self {
        Self::List { items: items.into_iter().map(|item| (Model::constant(true), item)).collect(), first }
    }

    /// A number or word that depends on nothing, as text.
    pub fn shown(&self) -> Option<String> {
        match self {
            Self::Number(number) => number.fixed().map(|number| number.to_string()),
            Self::Word(words) if words.len() == 1 => Some(words[0].0.to_string()),
            _ => None,
        }
    }
}

pub(super) fn is_whole_list(items: &[(Lit, Value)]) -> bool {
    items.iter().all(|(there, _)| *there == Model::constant(true))
}

impl Formula<'_> {
    pub(super) fn truth_of(&mut self, value: &Value, expr: &Expr) -> Worked<Lit> {
        match value {
            Value::Truth(truth) => Ok(*truth),
            Value::Number(number) => Ok(!self.model.equal(number, &Number::whole(0))?),
            Value::Nothing => Ok(Model::constant(false)),
            _ => Err(self.fault(expr, "is neither true nor false. Compare it with something.")),
        }
    }

    pub(super) fn number_of(&mut self, value: &Value, expr: &Expr) -> Worked<Number> {
        match value {
            Value::Truth(truth) => Ok(self.model.indicator(*truth).into()),
            Value::Number(number) => {
                self.spend(number.size() / 2)?;
                Ok(Number::clone(number))
            }
            Value::Nothing => Ok(Number::whole(0)),
            Value::Word(_) | Value::Tag(_) => Err(self.fault(expr, "has a named value where a number is needed.")),
            Value::List { .. } => Err(self.fault(expr, "has a list where a number is needed.")),
        }
    }

    pub(super) fn compare(&mut self, left: &Value, sign: Comparison, right: &Value, expr: &Expr) -> Worked<Lit> {
        Ok(match sign {
            Comparison::Equal => self.equal(left, right, expr)?,
            Comparison::NotEqual => !self.equal(left, right, expr)?,
            Comparison::Less => self.less(left, right, expr)?,
            Comparison::Greater => self.less(right, left, expr)?,
            Comparison::LessOrEqual => !self.less(right, left, expr)?,
            Comparison::GreaterOrEqual => !self.less(left, right, expr)?,
            Comparison::NotIn => !self.compare(left, Comparison::In, right, expr)?,
            Comparison::In => {
                let mut matches = Vec::new();
                for (there, item) in self.items_of(right, expr)?.iter() {
                    let equal = self.equal(left, item, expr)?;
                    matches.push(self.model.and(*there, equal));
                }
                self.model.any(matches)
            }
        })
    }

    pub(super) fn less(&mut self, left: &Value, right: &Value, expr: &Expr) -> Worked<Lit> {
        let (left, right) = (self.number_of(left, expr)?, self.number_of(right, expr)?);
        self.model.less(&left, &right)
    }

    pub(super) fn equal(&mut self, left: &Value, right: &Value, expr: &Expr) -> Worked<Lit> {
        self.spend(1)?;
        match (left, right) {
            (Value::Nothing, _) | (_, Value::Nothing) => Ok(Model::constant(false)),
            (Value::Truth(left), Value::Truth(right)) => Ok(!self.model.xor(*left, *right)),
            (Value::Word(left), Value::Word(right)) => {
                self.spend(left.len() * right.len() / 16)?;
                let pairs = left.iter().flat_map(|one| right.iter().map(move |other| (one, other)));
                let same = pairs.filter(|(one, other)| one.0 == other.0);
                let both: Vec<Lit> = same.map(|(one, other)| self.model.and(one.1, other.1)).collect();
                Ok(self.model.any(both))
            }
            (Value::List { items: left, .. }, Value::List { items: right, .. }) => {
                if !is_whole_list(left) || !is_whole_list(right) {
                    return Err(
                        self.fault(expr, "compares a list whose length depends on unknowns. Use `all` or `len`.")
                    );
                }
                let mut same = vec![Model::constant(left.len() == right.len())];
                for (one, other) in left.iter().zip(right.iter()) {
                    same.push(self.equal(&one.1, &other.1, expr)?);
                }
                Ok(self.model.all(same))
            }
            (Value::Word(_) | Value::List { .. }, _) | (_, Value::Word(_) | Value::List { .. }) => {
                Err(self.fault(expr, "compares different sorts of thing, which are never equal."))
            }
            _ => {
                let (left, right) = (self.number_of(left, expr)?, self.number_of(right, expr)?);
                self.model.equal(&left, &right)
            }
        }
    }

    /// The value whose literal holds, which at most one does. Where none does, the caller notes a slip.
    pub(super) fn pick(&mut self, mut options: Vec<(Lit, Value)>, expr: &Expr) -> Worked<Value> {
        self.spend(options.len())?;
        options.retain(|(taken, value)| *taken != Model::constant(false) && !matches!(value, Value::Nothing));
        if options.len() <= 1 {
            return Ok(options.pop().map_or(Value::Nothing, |(_, value)| value));
        }
        let (mut truths, mut words, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for (taken, value) in &options {
            match value {
                Value::Truth(truth) => truths.push(self.model.and(*taken, *truth)),
                Value::Word(cases) => words.push((*taken, cases)),
                Value::List { items, first } if is_whole_list(items) => lists.push((*taken, items, *first)),
                _ => {}
            }
        }
        if truths.len() == options.len() {
            return Ok(Value::Truth(self.model.any(truths)));
        }
        if words.len() == options.len() {
            self.spend(words.iter().map(|(_, cases)| cases.len()).sum())?;
            let cases = words.iter().flat_map(|(taken, cases)| cases.iter().map(move |case| (*taken, case)));
            return Ok(Value::Word(
                cases.map(|(taken, case)| (case.0.clone(), self.model.and(taken, case.1))).collect(),
            ));
        }
        if lists.len() == options.len() && lists.iter().all(|list| list.1.len() == lists[0].1.len()) {
            let column =
                |index: usize| lists.iter().map(|(taken, items, _)| (*taken, items[index].1.clone())).collect();
            let items = (0..lists[0].1.len()).map(|index| self.pick(column(index), expr));
            return Ok(Value::numbered(lists[0].2, items.collect::<Worked<Vec<_>>>()?));
        }
        let numbers = options.iter().map(|(_, value)| self.number_of(value, expr)).collect::<Worked<Vec<_>>>()?;
        let options: Vec<(Lit, &Number)> = options.iter().map(|option| option.0).zip(&numbers).collect();
        Ok(self.model.pick(&options)?.into())
    }
}
