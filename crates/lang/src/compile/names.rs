//! Checks every name once, also in lines that constant folding will skip.

use hashbrown::HashSet;
use unstuck_base::error::Result;
use unstuck_base::words::{advice, listed, nearest, quoted};

use super::functions::FUNCTIONS;
use super::{Compiler, Source};
use crate::syntax::{Clause, Expr, Form, Statement, expressions_in};

/// Each unread local of a move is compared with every name of the state, which must not take long.
const MOST_UNREAD: usize = 4;

/// What an expression may mention beside the constants.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub parameters: &'a [&'a str],
    pub state: bool,
}

struct Checker<'a, T> {
    compiler: &'a Compiler,
    source: &'a Source<T>,
    state: bool,
    locals: HashSet<&'a str>,
}

impl Compiler {
    pub fn check_expression(&self, source: &Source<Expr>, scope: Scope<'_>) -> Result<()> {
        let locals = scope.parameters.iter().copied().collect();
        Checker { compiler: self, source, state: scope.state, locals }.expression(&source.tree)
    }

    pub fn check_statements(&self, source: &Source<Vec<Statement>>, parameters: &[&str]) -> Result<()> {
        let mut checker = Checker { compiler: self, source, state: true, locals: parameters.iter().copied().collect() };
        let expressions = expressions_in(&source.tree);
        for (target, _) in expressions.iter().filter(|(_, is_target)| *is_target) {
            let Some((name, indexes)) = target.path() else { continue };
            if self.globals.contains_key(name) && !self.is_state(name) {
                return Err(source.site(&target.span).complaint(&format!(
                    "cannot be given a value, as {} is in [constants]. Move it to [state], or use another name.",
                    quoted(name)
                )));
            }
            if indexes.is_empty() {
                checker.locals.insert(name);
            }
        }
        expressions.iter().try_for_each(|(expr, _)| checker.expression(expr))?;
        self.check_unread(source, &expressions)
    }

    /// A local that is never read changes nothing, so one that is spelt nearly like a state's name was meant as that.
    fn check_unread(&self, source: &Source<Vec<Statement>>, expressions: &[(&Expr, bool)]) -> Result<()> {
        let (given, read): (Vec<_>, Vec<_>) =
            expressions.iter().partition(|(expr, is_target)| *is_target && matches!(expr.form, Form::Name(_)));
        let mut used = HashSet::new();
        for expr in read.into_iter().map(|&(expr, _)| expr).chain(loop_targets(&source.tree)) {
            expr.walk(&mut |part| {
                if let Form::Name(name) = &part.form {
                    used.insert(name);
                }
            });
        }
        let unread = given.into_iter().filter_map(|&(target, _)| match &target.form {
            Form::Name(name) if !self.is_state(name) && used.insert(name) => Some((name, &target.span)),
            _ => None,
        });
        for (name, span) in unread.take(MOST_UNREAD) {
            if let Some(meant) = self.globals.keys().filter(|known| is_slip(name, known) && self.is_state(known)).min()
            {
                let complaint = format!("is given a value that is never used. Did you mean {}?", quoted(meant));
                return Err(source.site(span).complaint(&complaint));
            }
        }
        Ok(())
    }
}

fn loop_targets(block: &[Statement]) -> Vec<&Expr> {
    let targets = block.iter().flat_map(|statement| match statement {
        Statement::For { target, body, .. } => [vec![target], loop_targets(body)].concat(),
        Statement::While { body, .. } => loop_targets(body),
        Statement::If { branches, otherwise } => {
            branches.iter().map(|(_, body)| body).chain([otherwise]).flat_map(|body| loop_targets(body)).collect()
        }
        _ => Vec::new(),
    });
    targets.collect()
}

/// Short names, such as `r` and `dr`, are a letter apart on purpose.
fn is_slip(typed: &str, known: &str) -> bool {
    let is_word = |name: &str| (3..=40).contains(&name.len());
    typed.eq_ignore_ascii_case(known) || is_word(typed) && is_word(known) && strsim::osa_distance(typed, known) == 1
}

impl<'a, T> Checker<'a, T> {
    fn expression(&mut self, expr: &'a Expr) -> Result<()> {
        let complain = |span, complaint: &str| Err(self.source.site(span).complaint(complaint));
        match &expr.form {
            Form::Name(name) if self.locals.contains(name.as_str()) => {}
            Form::Name(name) if !self.compiler.globals.contains_key(name) => {
                return complain(&expr.span, &self.unknown(name));
            }
            Form::Name(name) if !self.state && self.compiler.is_state(name) => {
                let advice = "is in [state], but a move's `name` and `for` may use only parameters, constants and lengths. \
                              Range over every case, and choose with `when`.";
                return complain(&expr.span, advice);
            }
            Form::Attribute(..) => return complain(&expr.span, "has a dot, but values have only items: `list[0]`."),
            Form::Call(name, arguments) => match FUNCTIONS.iter().find(|(known, ..)| *known == name.text) {
                None => {
                    let known = listed(FUNCTIONS.map(|(known, ..)| quoted(known)), "and");
                    return complain(&name.span, &format!("is not a function here. There are {known}."));
                }
                Some((_, takes, call)) if !takes.contains(&arguments.len()) => {
                    return complain(&expr.span, &format!("has the wrong number of arguments. Write `{call}`."));
                }
                // Lists keep their size, so a length is a constant even in the state.
                Some(("len", ..))
                    if let Some((list, indexes)) = arguments[0].path()
                        && self.compiler.is_state(list) =>
                {
                    return indexes.into_iter().try_for_each(|index| self.expression(index));
                }
                Some(_) => {}
            },
            Form::Generator { item, clauses, .. } => return self.generator(item, clauses),
            _ => {}
        }
        expr.form.parts().into_iter().try_for_each(|part| self.expression(part))
    }

    fn generator(&mut self, item: &'a Expr, clauses: &'a [Clause]) -> Result<()> {
        let mut own = Vec::new();
        for clause in clauses {
            let (Clause::If(inside) | Clause::For { items: inside, .. }) = clause;
            self.expression(inside)?;
            if let Clause::For { target, .. } = clause {
                target.walk(&mut |part| {
                    own.extend(part.path().map(|path| path.0).filter(|name| self.locals.insert(name)))
                });
            }
        }
        self.expression(item)?;
        own.into_iter().for_each(|name| _ = self.locals.remove(name));
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        let mut known: Vec<&str> =
            self.compiler.globals.keys().map(String::as_str).chain(self.locals.iter().copied()).collect();
        known.sort_unstable();
        let advice = if self.compiler.strings.iter().any(|string| string == name) {
            format!("For the string, write `'{name}'`.")
        } else if name.len() > 1 && nearest(name, known.iter().copied()).is_some() {
            advice(name, known)
        } else {
            "Add it to [state] or [constants], or put it in quotes if it is a string.".into()
        };
        format!("is not a known name. {advice}")
    }
}
