//! Lists that are made of a generator's items.

use super::flow::Flow;
use super::loops::ALL_ROUNDS;
use super::types::Type;
use super::values::{Nature, Place, Value};
use super::{Compiler, MOST_NESTING, MOST_SLOTS};
use crate::fault::Fault;
use crate::ops::{Calculation, Op};
use crate::syntax::Expr;

impl Compiler {
    /// The loops are unrolled, so the list has room for every item that they may give.
    pub(super) fn comprehension(&mut self, items: &Expr) -> Flow<Value> {
        let (top, facts) = (self.code.len(), self.facts.clone());
        let (values, count) = self.unrolling(ALL_ROUNDS, |this| this.possible_items(items))?;
        if count == Some(values.len()) || values.is_empty() {
            return self.loose(false, values, &items.span);
        }
        let item = values.iter().try_fold(values[0].ty().clone(), |ty, value| ty.join(value.ty()));
        let Some(item) = item else {
            return self.refuse(&items.span, "has items of different sorts. Make them alike.");
        };
        self.rewind(top, facts);
        self.unrolling(ALL_ROUNDS, |this| this.filtered(items, &item, values.len()))
    }

    /// Every item that some path gives, and how many there are if that is certain.
    fn possible_items(&mut self, items: &Expr) -> Flow<(Vec<Value>, Option<usize>)> {
        let (span, loops, mut values, mut is_certain) = (&items.span, self.loops, Vec::new(), true);
        let count = self.result(span, |this, count, _| {
            this.set(count, &Value::Scalar(Type::Number, this.zero), span)?;
            this.each(items, false, &mut |this, item| {
                if this.loops > loops {
                    let advice = "makes a list from a range that depends on the state. Use a fixed range, with `if`.";
                    return this.refuse(span, advice);
                }
                let before = this.get(count, Fault::Empty, span).and_then(|it| this.as_number(&it, span))?;
                is_certain &= this.known(before) == Some(values.len() as i64);
                values.push(item);
                if values.len() > MOST_SLOTS {
                    return this.too_large(span);
                }
                let after = this.whole(values.len() as i64);
                this.set(count, &after, span)
            })
        })?;
        let count = self.as_number(&count, span).map(|count| self.known(count))?;
        Ok((values, count.filter(|_| is_certain).map(|count| count as usize)))
    }

    /// A list whose length depends on the state.
    fn filtered(&mut self, items: &Expr, item: &Type, capacity: usize) -> Flow<Value> {
        let (span, ty) = (&items.span, Type::varying(item.clone(), capacity));
        if ty.size() > MOST_SLOTS || ty.depth() > MOST_NESTING {
            return self.too_large(span);
        }
        let (length, stride) = (self.allocate(ty.size(), Nature::Row)?, self.constant(item.size() as i64));
        self.emit(Op::Move { to: length, from: self.zero });
        self.each(items, false, &mut |this, value| {
            let offset = this.calculate(Calculation::Multiply, length, stride, span)?;
            this.write(&value, item, Place { base: length + 1, offset: Some(offset) }, true, span)?;
            this.emit_at(Op::Calculate { how: Calculation::Add, to: length, a: length, b: this.one }, span);
            Ok(())
        })?;
        Ok(Value::Stored(ty, Place::at(length)))
    }
}
