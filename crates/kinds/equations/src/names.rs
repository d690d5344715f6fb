//! Finds the names and named values that conditions use.

use hashbrown::HashSet;
use unstuck_base::error::{Error, Span};
use unstuck_engines::sat::formula::FUNCTIONS;
use unstuck_lang::syntax::{Clause, Expr, Form};

use super::Condition;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Plain,
    /// Before a round bracket, as a factor or a function.
    Called,
    Indexed,
    /// Between quotes.
    Word,
}

pub struct Mention<'a> {
    pub name: &'a str,
    pub used: Use,
    /// In the file.
    pub span: Span,
}

impl Mention<'_> {
    pub fn error(&self, reason: String) -> Error {
        Error::invalid(reason).at(self.span.clone())
    }
}

impl Condition {
    /// In order, without loop variables and built-in functions.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let mut found = Vec::new();
        gather(&self.expr, &mut Vec::new(), &mut found);
        found.iter_mut().for_each(|mention| mention.span = self.text.span_at(mention.span.clone()));
        found
    }
}

fn gather<'a>(expr: &'a Expr, loops: &mut Vec<HashSet<&'a str>>, found: &mut Vec<Mention<'a>>) {
    let mut mention = |name: &'a str, used: Use, span: &Span| {
        if used == Use::Word || !loops.iter().any(|names| names.contains(name)) {
            found.push(Mention { name, used, span: span.clone() });
        }
    };
    match &expr.form {
        Form::Name(name) => mention(name, Use::Plain, &expr.span),
        Form::Text(word) => mention(word, Use::Word, &expr.span),
        Form::Call(name, _) if !FUNCTIONS.contains(&name.text.as_str()) => mention(&name.text, Use::Called, &name.span),
        Form::Index(list, index) if let Form::Name(name) = &list.form => {
            mention(name, Use::Indexed, &list.span);
            return gather(index, loops, found);
        }
        Form::Generator { item, clauses, .. } => {
            let depth = loops.len();
            for clause in clauses {
                let (Clause::For { items: inner, .. } | Clause::If(inner)) = clause;
                gather(inner, loops, found);
                if let Clause::For { target, .. } = clause {
                    let mut targets = Vec::new();
                    gather(target, &mut Vec::new(), &mut targets);
                    loops.push(targets.iter().map(|target| target.name).collect());
                }
            }
            gather(item, loops, found);
            return loops.truncate(depth);
        }
        _ => {}
    }
    expr.form.parts().into_iter().for_each(|part| gather(part, loops, found));
}
