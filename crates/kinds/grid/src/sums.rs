//! Sums, products and towers seen, of values that are unknown.
//!
//! They stay lists of terms until they are used, since one that is only required to have some value needs far fewer
//! clauses than one whose every value has a literal.

use std::collections::BTreeMap;
use std::rc::Rc;

use unstuck_base::error::{Error, Result};
use unstuck_engines::sat::{Cases, Lit, Model};
use unstuck_lang::syntax::Comparison;

use crate::evaluate::Evaluator;
use crate::functions::number;
use crate::operators::{in_order, too_large};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Product,
    /// How many are higher than all before them.
    Seen,
}

/// The total so far, and the highest term so far where that matters.
type State = (i64, i64);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Total {
    fold: Fold,
    start: i64,
    /// Terms of a sum that are 1 where they hold.
    ones: Vec<Lit>,
    terms: Vec<Cases>,
}

impl Fold {
    fn step(self, (total, highest): State, term: i64) -> Option<State> {
        match self {
            Self::Sum => Some((total.checked_add(term)?, 0)),
            Self::Product => Some((total.checked_mul(term)?, 0)),
            Self::Seen => Some((total + i64::from(term > highest), highest.max(term))),
        }
    }
}

impl Total {
    fn inputs(&self) -> Vec<Cases> {
        self.terms.iter().cloned().chain(self.ones.iter().map(|&one| vec![(0, !one), (1, one)])).collect()
    }

    /// No value that it takes on the way is larger, whatever its sign.
    fn bound(&self) -> Option<i64> {
        let mut largest =
            self.terms.iter().map(|cases| cases.iter().map(|case| case.0.saturating_abs()).max().unwrap_or(0));
        let start = self.start.checked_abs()?.checked_add(self.ones.len() as i64)?;
        largest.try_fold(start, |bound, term| Some(self.fold.step((bound, 0), term.max(1))?.0))
    }
}

impl Evaluator<'_> {
    pub fn numbers(&mut self, value: &Value) -> Result<Cases> {
        self.cases(value)?.iter().map(|(case, literal)| Ok((number(case)?, *literal))).collect()
    }

    /// Each term has a sign.
    pub fn add<'v>(&mut self, terms: impl IntoIterator<Item = (&'v Value, i64)>) -> Result<Value> {
        let mut sum = Total { fold: Fold::Sum, start: 0, ones: Vec::new(), terms: Vec::new() };
        for (term, sign) in terms {
            let (mut constant, mut ones, mut others) = (0, &[][..], Vec::new());
            match term {
                _ if let Some(number) = term.number() => constant = number,
                Value::Truth(literal) => ones = std::slice::from_ref(literal),
                Value::Total(total) if total.fold == Fold::Sum => {
                    (constant, ones, others) = (total.start, &total.ones, total.terms.clone());
                }
                _ => others.push(self.numbers(term)?),
            }
            self.spend(ones.len() + others.len())?;
            // −x is (not x) − 1.
            let shift = constant.checked_mul(sign).and_then(|it| it.checked_add(sign.min(0) * ones.len() as i64));
            sum.start = shift.and_then(|shift| shift.checked_add(sum.start)).ok_or_else(too_large)?;
            sum.ones.extend(ones.iter().map(|&one| if sign < 0 { !one } else { one }));
            let signed = |cases: Cases| cases.into_iter().map(|(term, it)| (term.saturating_mul(sign), it)).collect();
            sum.terms.extend(others.into_iter().map(signed));
        }
        sum.bound().ok_or_else(too_large)?;
        Ok(if sum.ones.is_empty() && sum.terms.is_empty() {
            Value::Number(sum.start)
        } else {
            Value::Total(Rc::new(sum))
        })
    }

    pub fn fold(&mut self, fold: Fold, values: &[Value]) -> Result<Value> {
        let start = i64::from(fold == Fold::Product);
        if values.iter().all(Value::is_plain) {
            let step = |state, value| fold.step(state, number(value)?).ok_or_else(too_large);
            return Ok(Value::Number(values.iter().try_fold((start, 0), step)?.0));
        }
        let terms = values.iter().map(|value| self.numbers(value)).collect::<Result<_>>()?;
        Ok(Value::Total(Rc::new(Total { fold, start, ones: Vec::new(), terms })))
    }

    pub fn cases_of_total(&mut self, total: &Total) -> Result<Vec<(Value, Lit)>> {
        total.bound().ok_or_else(too_large)?;
        self.spend(total.ones.len() * total.ones.len())?;
        let mut more_than = vec![Model::constant(true)];
        more_than.extend(self.model.totalizer(&total.ones).into_iter().chain([Model::constant(false)]));
        let counts = more_than.windows(2).zip(total.start..);
        let mut states: Vec<(State, Lit)> = counts.map(|(it, sum)| ((sum, 0), self.model.and(it[0], !it[1]))).collect();
        for cases in &total.terms {
            self.spend(states.len() * cases.len())?;
            let mut next: BTreeMap<State, Vec<Lit>> = BTreeMap::new();
            for (&(state, before), &(term, literal)) in
                states.iter().flat_map(|it| cases.iter().map(move |case| (it, case)))
            {
                let state = total.fold.step(state, term).ok_or_else(too_large)?;
                next.entry(state).or_default().push(self.model.and(before, literal));
            }
            states = next.into_iter().map(|(state, ways)| (state, self.model.any(ways))).collect();
        }
        let outcome =
            self.joined(states.into_iter().map(|((total, _), literal)| (Value::Number(total), literal)).collect())?;
        Ok(self.cases(&outcome)?.to_vec())
    }

    pub fn require_total(&mut self, total: &Total, comparison: Comparison, target: i64) -> Result<()> {
        if total.terms.is_empty() && comparison != Comparison::NotEqual {
            let target = target.saturating_sub(total.start);
            let (least, most) = match comparison {
                Comparison::Less => (0, target.saturating_sub(1)),
                Comparison::LessOrEqual => (0, target),
                Comparison::Greater => (target.saturating_add(1), i64::MAX),
                Comparison::GreaterOrEqual => (target, i64::MAX),
                _ => (target, target),
            };
            self.model.count_within(&total.ones, least, most);
            return Ok(());
        }
        let (fold, inputs) = (total.fold, total.inputs());
        let is_positive = inputs.iter().flatten().all(|case| case.0 > 0);
        let must_divide = fold == Fold::Product && comparison == Comparison::Equal && is_positive;
        if !must_divide && total.bound().is_none() {
            return Err(Error::invalid("This product can grow too large."));
        }
        let step = |_, &state: &State, term| fold.step(state, term).filter(|next| !must_divide || target % next.0 == 0);
        self.model.automaton(&inputs, (total.start, 0), step, |&(total, _)| in_order(total, comparison, target))
    }
}
