//! The values that the player has matched so far, under `[entered]`.

use unstuck_base::error::{Error, Result};
use unstuck_base::file::{Table, Value};
use unstuck_base::words::{advice, quoted};

use super::grid::{Grid, Thing};

const MOST_PAIRS: usize = 5000;

/// `Ann = "cat"` or `Ann = ["cat", 30]`, as pairs that go together.
pub fn read(table: &Table, grid: &Grid) -> Result<Vec<(Thing, Thing)>> {
    let names: Vec<(Thing, [String; 2])> =
        grid.things().map(|it| (it, [grid.value(it).text.to_lowercase(), grid.name(it).to_lowercase()])).collect();
    let find = |typed: &str| {
        let lower = typed.trim().to_lowercase();
        let mut meant = names.iter().filter(|(_, names)| names.contains(&lower)).map(|(thing, _)| *thing);
        match (meant.next(), meant.next()) {
            (Some(thing), None) => Ok(thing),
            (Some(first), _) => Err(Error::invalid(format!(
                "{} is in several categories. Say which, as in `\"{}\"`.",
                quoted(typed),
                grid.name(first)
            ))),
            _ => Err(Error::invalid(format!("{} is not a listed value.", quoted(typed)))
                .and(advice(typed, grid.things().map(|thing| &*grid.value(thing).text)))),
        }
    };
    let mut pairs = Vec::new();
    for (name, value) in table.entries() {
        let one = find(name).map_err(|error| error.at(name.span()))?;
        for item in value.list().unwrap_or(std::slice::from_ref(value)) {
            let other = find(&typed(item)).map_err(|error| error.at(item.span.clone()))?;
            if other.category == one.category {
                return Err(item.error(format!(
                    "{} is of the same category as {}.",
                    quoted(&typed(item)),
                    quoted(name)
                )));
            }
            if pairs.len() == MOST_PAIRS {
                return Err(item.error(format!("There may be at most {MOST_PAIRS} entries.")));
            }
            pairs.push((one, other));
        }
    }
    Ok(pairs)
}

fn typed(value: &Value) -> String {
    value.text().map_or_else(|_| value.to_json().to_string(), |text| text.as_str().to_owned())
}
