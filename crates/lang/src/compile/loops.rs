//! Going through a range, a row or a generator. Short loops are unrolled, so that their indexes become constants.

use unstuck_base::error::Span;

use super::Compiler;
use super::expressions::Position;
use super::flow::{Flow, Test};
use super::types::Type;
use super::values::{Nature, Value};
use crate::fault::Fault;
use crate::ops::{Calculation, Op, Slot};
use crate::syntax::{Clause, Expr, Form};

/// Unrolls every loop that can be, however long.
pub const ALL_ROUNDS: usize = usize::MAX;

/// Compiles what is done with one item. It may be called any number of times.
type Body<'a> = &'a mut dyn FnMut(&mut Compiler, Value) -> Flow<()>;

/// Whether `expr` is a range or generator, which has items but is no value.
pub fn is_stream(expr: &Expr) -> bool {
    matches!(&expr.form, Form::Generator { .. }) || matches!(&expr.form, Form::Call(name, _) if name.text == "range")
}

impl Compiler {
    /// Where `body` `assigns` to names, the items come from a snapshot.
    pub(super) fn each(&mut self, items: &Expr, assigns: bool, body: Body<'_>) -> Flow<()> {
        let span = &items.span;
        self.deeper(span, |this| match &items.form {
            Form::Call(_, arguments) if is_stream(items) => {
                let range = this.range(arguments, span)?;
                this.count(range, false, span, &mut |this, number| body(this, Value::Scalar(Type::Number, number)))
            }
            Form::Generator { item, clauses, listed } if !(*listed && assigns) => {
                let outer = this.bound.len();
                this.clauses(clauses, assigns, &mut |this| {
                    let value = this.value(item)?;
                    let own = this.bound.split_off(outer);
                    let flow = body(this, value);
                    this.bound.truncate(outer);
                    this.bound.extend(own);
                    flow
                })
            }
            _ => {
                let row = this.indexable(items)?;
                let row = if assigns { this.snapshot(&row, span)? } else { row };
                this.each_item(&row, span, body)
            }
        })
    }

    pub(super) fn each_item(&mut self, row: &Value, span: &Span, body: Body<'_>) -> Flow<()> {
        let (length, is_mixed) = (self.length(row)?, row.row().is_some_and(|row| row.is_mixed()));
        let range = [self.zero, length, self.one];
        if is_mixed || self.unrolled_rounds(range).is_some() {
            return self.count(range, true, span, &mut |this, index| {
                let item = this.item(row, this.memory[index as usize] as usize)?;
                body(this, item)
            });
        }
        if let Some(capacity) = row.row().map(|row| row.capacity).filter(|_| self.unrolling == ALL_ROUNDS) {
            return self.for_indexes(length, capacity, &mut |this, index| {
                this.item(row, index).and_then(|item| body(this, item))
            });
        }
        let row = Value::Stored(row.ty().clone(), self.gathered(row, span)?);
        self.count(range, false, span, &mut |this, index| {
            let (ty, place) = this.locate(&row, Position::Unchecked { index, length }, span)?;
            this.read(&ty, place).and_then(|item| body(this, item))
        })
    }

    /// Start, stop and step.
    pub(super) fn range(&mut self, arguments: &[Expr], span: &Span) -> Flow<[Slot; 3]> {
        let mut range = [self.zero, self.zero, self.one];
        for (slot, argument) in range[usize::from(arguments.len() == 1)..].iter_mut().zip(arguments) {
            let value = self.value(argument).and_then(|value| self.snapshot(&value, span))?;
            *slot = self.as_number(&value, &argument.span)?;
        }
        self.require(Test::new(range[2], Calculation::NotEqual, self.zero), Fault::ZeroStep, span)?;
        Ok(range)
    }

    fn rounds(&self, range: [Slot; 3]) -> Option<usize> {
        let [start, stop, step] = range.map(|slot| self.known(slot).map(i128::from));
        usize::try_from(((stop? - start? + step? - step?.signum()) / step?).max(0)).ok()
    }

    fn unrolled_rounds(&self, range: [Slot; 3]) -> Option<usize> {
        self.rounds(range).filter(|&rounds| rounds <= self.unrolling.max(1))
    }

    fn count(
        &mut self,
        range @ [start, stop, step]: [Slot; 3],
        must_unroll: bool,
        span: &Span,
        body: &mut dyn FnMut(&mut Self, Slot) -> Flow<()>,
    ) -> Flow<()> {
        if let Some(rounds) = if must_unroll { self.rounds(range) } else { self.unrolled_rounds(range) } {
            let (first, stride) = (self.memory[start as usize], self.memory[step as usize]);
            let inner = if self.unrolling == ALL_ROUNDS { ALL_ROUNDS } else { self.unrolling / rounds.max(1) };
            return self.unrolling(inner, |this| {
                (0..rounds).try_for_each(|round| {
                    this.spend(1)?;
                    let number = this.constant(first.wrapping_add(stride.wrapping_mul(round as i64)));
                    body(this, number)
                })
            });
        }
        let counter = self.allocate(1, Nature::Temporary)?;
        self.emit(Op::Move { to: counter, from: start });
        self.block(|this, end| {
            this.repeat(span, &mut |this| {
                this.block(|this, inside| {
                    this.block(|this, downwards| {
                        this.jump_if(Test::new(step, Calculation::Less, this.zero), downwards)?;
                        this.jump_if(Test::new(stop, Calculation::LessOrEqual, counter), end)?;
                        this.jump(inside)
                    })?;
                    this.jump_if(Test::new(counter, Calculation::LessOrEqual, stop), end)
                })?;
                body(this, counter)?;
                this.emit_at(Op::Calculate { how: Calculation::Add, to: counter, a: counter, b: step }, span);
                Ok(())
            })
        })
    }

    pub(super) fn unrolling<T>(&mut self, rounds: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.unrolling, rounds);
        let result = work(self);
        self.unrolling = outer;
        result
    }

    /// Compiles `inner` inside a generator's clauses, with their names bound.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        assigns: bool,
        inner: &mut dyn FnMut(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        match clauses.split_first() {
            None => inner(self),
            Some((Clause::If(condition), rest)) => self.block(|this, skip| {
                this.branch(condition, false, skip)?;
                this.deeper(&condition.span, |this| this.clauses(rest, assigns, inner))
            }),
            Some((Clause::For { target, items }, rest)) => self.each(items, assigns, &mut |this, item| {
                // The block unbinds the names.
                this.block(|this, _| {
                    this.unpack(target, &item, &mut |this, target, value| {
                        this.bound.extend(target.path().map(|(name, _)| (name.to_owned(), value.clone())));
                        Ok(())
                    })?;
                    this.clauses(rest, assigns, inner)
                })
            }),
        }
    }

    /// Gives `each` every single target with its part of `value`, from left to right.
    pub(super) fn unpack(
        &mut self,
        target: &Expr,
        value: &Value,
        each: &mut dyn FnMut(&mut Self, &Expr, &Value) -> Flow<()>,
    ) -> Flow<()> {
        let (Form::Tuple(targets) | Form::List(targets)) = &target.form else { return each(self, target, value) };
        let Some(row) = value.row() else {
            return self
                .refuse(&target.span, &format!("is given {}, which has no items to share out.", value.ty().noun()));
        };
        let (length, wanted) = (self.length(value)?, self.constant(targets.len() as i64));
        self.require(Test::new(length, Calculation::Equal, wanted), Fault::Unpacking, &target.span)?;
        if targets.len() > row.capacity {
            return self.fail(Fault::Unpacking, &target.span);
        }
        targets
            .iter()
            .enumerate()
            .try_for_each(|(index, target)| self.item(value, index).and_then(|item| self.unpack(target, &item, each)))
    }
}
