//! Generators and indexing.

use std::rc::Rc;

use num_traits::{Signed, ToPrimitive};
use unstuck_lang::syntax::{Clause, Expr, Form};

use super::value::is_whole_list;
use super::{Formula, Value};
use crate::sat::{Lit, Model, Number, Worked};

/// Is told the literal under which its round takes place.
type Visit<'v, 'a> = dyn FnMut(&mut Formula<'a>, Lit) -> Worked<()> + 'v;

impl<'a> Formula<'a> {
    pub(super) fn items_of(&mut self, value: &Value, expr: &Expr) -> Worked<Rc<[(Lit, Value)]>> {
        match value {
            Value::List { items, .. } => {
                self.spend(items.len())?;
                Ok(items.clone())
            }
            Value::Nothing => Ok(Rc::new([])),
            _ => Err(self.fault(expr, "needs a list, such as `[1, 2]` or `range(3)`.")),
        }
    }

    pub(super) fn generate(&mut self, item: &Expr, clauses: &[Clause]) -> Worked<Value> {
        let mut items = Vec::new();
        self.rounds(clauses, &mut |formula, there| {
            items.push((there, formula.value(item)?));
            Ok(())
        })?;
        Ok(Value::List { items: items.into(), first: 0 })
    }

    pub(super) fn rounds(&mut self, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Worked<()> {
        self.rounds_where(Model::constant(true), clauses, visit)
    }

    fn rounds_where(&mut self, reached: Lit, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Worked<()> {
        let Some((clause, inner)) = clauses.split_first() else { return visit(self, reached) };
        let mut go_on = |formula: &mut Self, case: Lit| {
            let reached = formula.model.and(reached, case);
            formula.provided(case, |formula| formula.rounds_where(reached, inner, visit)).map(drop)
        };
        match clause {
            Clause::If(condition) => self.truth(condition).and_then(|case| go_on(self, case)),
            Clause::For { target, items } => {
                let (list, depth) = (self.value(items)?, self.bound.len());
                for (index, (there, item)) in self.items_of(&list, items)?.iter().enumerate() {
                    self.bind(target, item)?;
                    self.indexes.push(index);
                    let round = go_on(self, *there);
                    self.indexes.pop();
                    round?;
                    self.bound.truncate(depth);
                }
                Ok(())
            }
        }
    }

    pub(super) fn bind(&mut self, target: &Expr, value: &Value) -> Worked<()> {
        self.spend(1 + self.bound.len() / 16)?;
        match (&target.form, value) {
            (Form::Name(name), _) => self.bound.push((name.as_str().into(), value.clone())),
            (Form::Tuple(targets) | Form::List(targets), Value::List { items, .. })
                if targets.len() == items.len() && is_whole_list(items) =>
            {
                targets.iter().zip(items.iter()).try_for_each(|(target, (_, item))| self.bind(target, item))?;
            }
            _ => return Err(self.fault(target, "does not match the items of its list.")),
        }
        Ok(())
    }

    pub(super) fn index(&mut self, list: &Expr, index: &Expr, expr: &Expr) -> Worked<Value> {
        let (items, first) = match self.value(list)? {
            Value::List { items, first } => (items, first),
            Value::Nothing => return Ok(Value::Nothing),
            _ => return Err(self.fault(list, "is not a list, so it has no items.")),
        };
        let number = self.number(index)?;
        let is_literal = matches!(&index.form, Form::Negative(inner) if matches!(inner.form, Form::Number(_)));
        let place = number.as_whole().and_then(|sum| sum.fixed());
        let options = match place {
            Some(place) if is_literal && place.is_negative() => {
                self.nth(items.iter().rev(), (-place - 1u8).to_usize())?
            }
            Some(place) => self.nth(items.iter(), (place - first).to_usize())?,
            None if is_whole_list(&items) => {
                let mut options = Vec::new();
                for (place, (_, item)) in items.iter().enumerate() {
                    self.spend(1)?;
                    options.push((self.model.equal(&number, &Number::whole(first + place))?, item.clone()));
                }
                options
            }
            None => return Err(self.fault(expr, "has unknowns both in its index and in the length of its list.")),
        };
        let found = self.model.any(options.iter().map(|option| option.0));
        self.slip(!found, expr, &format!("is not in its list, whose items are counted from {first}."));
        self.pick(options, expr)
    }

    /// Each item with the literal under which exactly `place` items are there before it.
    fn nth<'i>(
        &mut self,
        items: impl ExactSizeIterator<Item = &'i (Lit, Value)>,
        place: Option<usize>,
    ) -> Worked<Vec<(Lit, Value)>> {
        let Some(mut place) = place.filter(|&place| place < items.len()) else { return Ok(Vec::new()) };
        let mut items = items.peekable();
        while place > 0 && items.next_if(|item| item.0 == Model::constant(true)).is_some() {
            place -= 1;
        }
        let mut before = vec![Model::constant(false); place + 1];
        before[0] = Model::constant(true);
        let mut options = Vec::new();
        for (there, item) in items {
            self.spend(1 + place)?;
            options.push((self.model.and(*there, before[place]), item.clone()));
            for count in (0..=place).rev() {
                let fewer = count.checked_sub(1).map_or(Model::constant(false), |fewer| before[fewer]);
                before[count] = self.model.select(*there, fewer, before[count]);
            }
            if before.iter().all(|&case| case == Model::constant(false)) {
                break;
            }
        }
        Ok(options)
    }
}
