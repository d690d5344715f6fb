//! What the player has filled in or drawn so far.

use hashbrown::HashMap;
use unstuck_base::error::Result;
use unstuck_base::picture::{Cell, EMPTY, HOLE, Picture};
use unstuck_base::scene::Spot;
use unstuck_base::words::quoted;
use unstuck_engines::arrangements::Entry;
use unstuck_engines::sat::Model;

use crate::board;
use crate::solve::Encoded;
use crate::value::Value;

pub fn entries(puzzle: &mut Encoded) -> Result<Vec<Entry>> {
    let genre = puzzle.genre;
    if genre.entered.is_none() && genre.drawn.is_empty() {
        return Ok(Vec::new());
    }
    let slots: HashMap<Value, usize> =
        puzzle.slots().iter().enumerate().rev().map(|(it, slot)| (slot.place.clone(), it)).collect();
    let has_rectangles = puzzle.slots().iter().any(|slot| matches!(slot.cases[0].0, Value::Rectangle(..)));
    let mut entries = match &genre.entered {
        Some(picture) if has_rectangles => rectangles(puzzle, picture, &slots),
        Some(picture) => cells(puzzle, picture, &slots)?,
        None => Vec::new(),
    };
    entries.extend(lines(puzzle, &slots));
    Ok(entries)
}

fn cells(puzzle: &Encoded, picture: &Picture, slots: &HashMap<Value, usize>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (cell, label) in picture.cells().filter(|&(_, label)| label != EMPTY) {
        let (quote, is_crossed) = (format!("{label} on {cell}"), label.eq_ignore_ascii_case("x"));
        let Some(&place) = slots.get(&Value::Spot(cell.into())) else {
            if !is_crossed && label != HOLE {
                entries.push(Entry { quote, literal: Model::constant(false), slot: None });
            }
            continue;
        };
        let slot = &puzzle.slots()[place];
        let written =
            |case: &usize| puzzle.letter(slot, *case).eq_ignore_ascii_case(if is_crossed { EMPTY } else { label });
        let literal = match (0..slot.cases.len()).find(written) {
            Some(case) => slot.cases[case].1,
            None if label.parse::<u32>().is_ok() => Model::constant(false),
            None => {
                return Err(picture
                    .error(cell, format!("{} cannot be entered on {cell}.", quoted(label)))
                    .about("entered"));
            }
        };
        entries.push(Entry { quote, literal, slot: Some(place) });
    }
    Ok(entries)
}

/// The cells with one label are one finished rectangle.
fn rectangles(puzzle: &Encoded, picture: &Picture, slots: &HashMap<Value, usize>) -> Vec<Entry> {
    let mut parts: std::collections::BTreeMap<&str, Vec<Spot>> = std::collections::BTreeMap::new();
    for (cell, label) in picture.cells().filter(|&(_, label)| label != EMPTY) {
        parts.entry(label).or_default().push(cell.into());
    }
    let entry = |spots: Vec<Spot>| {
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let is_whole = board::rectangle(first, last).eq(spots.iter().copied());
        let slot = spots.iter().find_map(|&spot| slots.get(&Value::Spot(spot)).copied()).filter(|_| is_whole);
        let case =
            slot.and_then(|slot| puzzle.slots()[slot].cases.iter().find(|it| it.0 == Value::Rectangle(first, last)));
        Entry {
            quote: format!("the rectangle at {first}"),
            literal: case.map_or(Model::constant(false), |it| it.1),
            slot,
        }
    };
    parts.into_values().map(entry).collect()
}

/// A line that is given twice is double. One that is given once may yet become so.
fn lines(puzzle: &mut Encoded, slots: &HashMap<Value, usize>) -> Vec<Entry> {
    let is_on_corners = puzzle.slots().iter().any(|slot| matches!(slot.place, Value::Edge(one, _) if !one.is_middle()));
    let spot = |cell: Cell| if is_on_corners { Spot::corner(cell) } else { cell.into() };
    let (mut edges, mut times) = (Vec::new(), HashMap::new());
    for edge in puzzle.genre.drawn.iter().map(|&(one, other)| Value::edge(spot(one), spot(other))) {
        let times = times.entry(edge.clone()).or_insert(0);
        *times += 1;
        edges.extend((*times == 1).then_some(edge));
    }
    let entry = |edge: Value| {
        let place = slots.get(&edge).copied();
        let cases = place.map(|place| puzzle.slots()[place].cases.clone()).unwrap_or_default();
        let most = cases.iter().filter_map(|case| case.0.number()).max().unwrap_or(1);
        let enough: Vec<_> =
            cases.iter().filter(|case| case.0.number() >= Some(most.min(times[&edge]))).map(|case| case.1).collect();
        Entry {
            quote: format!("the line on {edge}"),
            slot: place.filter(|_| enough.len() == 1),
            literal: puzzle.model.any(enough),
        }
    };
    edges.into_iter().map(entry).collect()
}
