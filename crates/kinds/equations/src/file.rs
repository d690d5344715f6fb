//! From the file's keys to conditions and the unknowns that they use.

use std::sync::Arc;

use hashbrown::HashSet;
use serde_json::{Value as Json, json};
use unstuck_base::error::Result;
use unstuck_base::file::{Data, Table, Text};
use unstuck_base::kind::Read;
use unstuck_base::words::{advice, listed, on_one_line, quoted};
use unstuck_engines::sat::formula::FUNCTIONS;
use unstuck_lang::syntax::{Expr, Form};
use unstuck_lang::{Dialect, is_name, parse_expression};

use super::names::{Mention, Use};
use super::unknowns::{Domain, Unknown, range};
use super::{Condition, Equations, cryptarithm, drawing, wording};

const MOST_CONDITIONS: usize = 5000;
const MOST_SLOTS: usize = 10_000;
const MOST_RATIONALS: usize = 200;

#[derive(Default)]
pub struct Draft {
    conditions: Vec<Condition>,
    unknowns: Vec<Unknown>,
    declared: HashSet<String>,
    slots: usize,
    readings: Vec<Json>,
    pub notes: Vec<String>,
}

pub fn read(file: &Table) -> Read {
    let mut draft = Draft::default();
    let equations = file.require("equations", "[\"2x + 1 = 7\"]")?;
    for (names, value) in file.get("unknowns").map(|it| it.table()).transpose()?.map_or(&[][..], Table::entries) {
        draft.declare(names, &Domain::read(value)?)?;
    }
    match &equations.data {
        Data::Text(text) => lines(text).iter().try_for_each(|line| draft.add(line))?,
        _ => equations.list()?.iter().try_for_each(|item| draft.add(item.text()?))?,
    }
    if draft.conditions.is_empty() {
        return Err(equations.error("There is no equation. Write one, as in `equations = [\"2x + 1 = 7\"]`."));
    }
    drawing::read(file, &mut draft.unknowns, &draft.conditions)?;
    draft.finish(file.get("cryptarithm").map(|flag| flag.boolean()).transpose()?)
}

/// Cuts at semicolons and line ends outside brackets, and drops comments, bullets and the numbers of a list.
pub fn lines(text: &Text) -> Vec<Text> {
    let (mut lines, mut start, mut depth, mut comment) = (Vec::new(), 0, 0_usize, None);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        match c {
            '\n' | ';' if depth == 0 && (c == '\n' || comment.is_none()) || at == text.len() => {
                let line = text[start..comment.take().filter(|_| depth == 0).unwrap_or(at)].trim_end();
                let line = line.strip_suffix(['.', ',']).filter(|rest| !rest.ends_with('.')).unwrap_or(line);
                let end = start + line.len();
                let line = unlisted(line.trim_start());
                lines.extend((!line.is_empty()).then(|| text.slice(end - line.len()..end)));
                start = at + 1;
            }
            '\n' => comment = None,
            _ if comment.is_some() => {}
            '#' => comment = Some(at),
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    lines
}

/// Without `1.`, `2)` or a bullet. A dash stays, since it may be a minus sign.
fn unlisted(line: &str) -> &str {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_number.strip_prefix(['.', ')']).filter(|_| after_number.len() < line.len());
    rest.or(line.strip_prefix(['•', '*']))
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .unwrap_or(line)
        .trim_start()
}

impl Draft {
    /// `names` is one name, or several between commas.
    fn declare(&mut self, names: &Text, domain: &Domain) -> Result<()> {
        for name in names.split(',').map(str::trim) {
            if !is_name(name) {
                let error = names.error(format!("{} cannot be the name of an unknown.", quoted(name)));
                return Err(error.and(
                    "Use letters, digits and `_`, with a letter first, and put `;` between a range and a condition.",
                ));
            }
            if !self.declared.insert(name.to_owned()) {
                return Err(names.error(format!("{} is given values twice. Keep one.", quoted(name))));
            }
            let unknown = Unknown { name: name.to_owned(), domain: domain.clone() };
            self.slots += unknown.slots() + if let Domain::Words(words) = domain { words.len() / 100 } else { 0 };
            if self.slots > MOST_SLOTS {
                return Err(names.error(format!("There may be at most {MOST_SLOTS} unknowns and cells.")));
            }
            self.unknowns.push(unknown);
        }
        Ok(())
    }

    /// A condition, several between commas, or a range such as `x, y in 0..9`.
    pub fn add(&mut self, text: &Text) -> Result<()> {
        if let Some((names, ends)) = text.split_once(" in ").filter(|(_, ends)| ends.contains("..")) {
            let (low, high) = range(&text.slice(text.len() - ends.len()..text.len()))?;
            let reading = format!("{}: whole, from {low} to {high}", names.trim());
            self.readings.push(json!({ "clue": text.trim(), "reading": reading }));
            return self.declare(&text.slice(0..names.len()), &Domain::Range(low, high));
        }
        let whole = parse_expression(text, Dialect::Paper).map_err(|error| {
            let reading = json!({ "clue": text.trim(), "reading": null, "problem": error.reason() });
            let is_quoted = error.reason().contains(&quoted(text.trim()));
            let error = if is_quoted { error } else { error.and(format!("It is in {}.", quoted(text.trim()))) };
            error.with("readings", Vec::from_iter(self.readings.iter().cloned().chain([reading])))
        })?;
        let text = Arc::new(text.clone());
        let exprs = if let Form::Tuple(items) = whole.form { items } else { vec![whole] };
        for expr in exprs {
            check_is_condition(&expr, &text)?;
            if self.conditions.len() == MOST_CONDITIONS {
                return Err(text.error(format!("There may be at most {MOST_CONDITIONS} conditions.")));
            }
            let typed = wording::typed(&expr, &text);
            let reading = wording::reading(&expr, &text).filter(|reading| reading != typed);
            self.readings.extend(reading.map(|it| json!({ "clue": typed, "reading": it })));
            let quote = on_one_line(typed);
            self.conditions.push(Condition { text: text.clone(), expr, quote });
        }
        Ok(())
    }

    pub fn finish(mut self, is_cryptarithm: Option<bool>) -> Read {
        let mentions: Vec<Mention> = self.conditions.iter().flat_map(Condition::mentions).collect();
        let new = self.new_names(&mentions)?;
        let names: Vec<&str> = new.iter().map(|mention| mention.name).collect();

        let mut words: Vec<String> = Vec::new();
        if is_cryptarithm.unwrap_or_else(|| cryptarithm::is_likely(&self.conditions, &names, &self.unknowns)) {
            words.extend(names.iter().map(|&name| name.to_owned()));
            let spelled: Vec<&str> = words.iter().map(String::as_str).collect();
            cryptarithm::spell_out(&spelled, &mut self.unknowns, &mut self.conditions)?;
            self.notes.extend(is_cryptarithm.is_none().then(|| cryptarithm::NOTE.to_owned()));
        } else {
            self.check_rationals(&new)?;
            self.unknowns.extend(names.iter().map(|&name| Unknown { name: name.into(), domain: Domain::Rational }));
        }
        let Self { conditions, unknowns, readings, notes, .. } = self;
        Ok(Box::new(Equations { conditions, unknowns: unknowns.into(), words, readings: readings.into(), notes }))
    }

    /// The first mention of each name that has no values yet.
    fn new_names<'m>(&self, mentions: &'m [Mention<'m>]) -> Result<Vec<&'m Mention<'m>>> {
        let lists =
            self.unknowns.iter().filter_map(|it| if let Domain::Words(all) = &it.domain { Some(all) } else { None });
        let mut values: Vec<&str> = lists.flatten().map(String::as_str).collect();
        values.sort_unstable();
        values.dedup();
        let plain: HashSet<&str> = mentions.iter().filter(|it| it.used == Use::Plain).map(|it| it.name).collect();
        let (mut seen, mut new) = (HashSet::new(), Vec::new());
        for mention in mentions {
            let name = mention.name;
            let is_value = values.binary_search(&name).is_ok();
            let is_factor = plain.contains(name) || name.chars().count() == 1 && !"fgh".contains(name);
            match mention.used {
                Use::Word if !is_value && !values.is_empty() => {
                    let error = mention.error(format!("{} is not a value of any unknown.", quoted(name)));
                    return Err(error.and(advice(name, values.iter().copied())));
                }
                Use::Word => {}
                _ if self.declared.contains(name) || is_value => {}
                Use::Indexed => {
                    let error = mention.error(format!("{} is not a grid.", quoted(name)));
                    return Err(error.and("Give it a `range` and a `given` picture under [unknowns]."));
                }
                Use::Called if !is_factor => {
                    let error = mention.error(format!("The function {} is out of scope.", quoted(name)));
                    let known = listed(FUNCTIONS.map(quoted), "and");
                    return Err(error.and(format!("There are {known}. To multiply, put `*` before the bracket.")));
                }
                _ => new.extend(seen.insert(name).then_some(mention)),
            }
        }
        Ok(new)
    }

    /// Refuses names that are more likely a slip than an unknown of their own.
    fn check_rationals(&self, new: &[&Mention]) -> Result<()> {
        if let Some(extra) = new.get(MOST_RATIONALS) {
            return Err(extra.error(format!("There may be at most {MOST_RATIONALS} unknowns without a range.")));
        }
        let known: HashSet<&str> =
            new.iter().map(|it| it.name).chain(self.declared.iter().map(String::as_str)).collect();
        for mention in new {
            let (name, letters) = (mention.name, Vec::from_iter(mention.name.split_inclusive(|_| true)));
            if letters.len() > 1 && letters.iter().all(|letter| known.contains(letter)) {
                let error = mention.error(format!("{} may be a name or a product.", quoted(name)));
                return Err(error.and(format!("Write {}, or choose another name.", quoted(&letters.join("*")))));
            }
            if ["pi", "π"].contains(&name) {
                return Err(mention.error(format!("`{name}` is out of scope, as is every irrational number.")));
            }
        }
        Ok(())
    }
}

fn check_is_condition(expr: &Expr, text: &Text) -> Result<()> {
    let (typed, after) = (&text[expr.span.clone()], &text[expr.span.end..]);
    let is_digit = |c: char| c.is_ascii_digit();
    if typed.ends_with(is_digit) && after.strip_prefix(',').is_some_and(|after| after.starts_with(is_digit)) {
        let reason = "A comma between digits is unclear. Write `1.5` or `1500`, and put `;` between equations.";
        return Err(text.error_in(&after[..1], reason));
    }
    if matches!(expr.form, Form::Number(_) | Form::Arithmetic(..) | Form::Negative(_) | Form::Power(..)) {
        return Err(text.error_in(typed, format!("{} is not an equation. Add `=` and its other side.", quoted(typed))));
    }
    Ok(())
}
