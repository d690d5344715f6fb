//! A value as stacks or as rings. Each gives `None` for values that make no legible drawing.

use unstuck_base::picture::EMPTY;
use unstuck_base::scene::arrange::{self, LooseRing, LooseStack};
use unstuck_base::scene::{Grid, Holder, Item, Tone};
use unstuck_lang::datum::Datum;

use super::views::{Contents, StackView, numbers};
use super::{rows_in, tone_of};
use crate::form::Legend;

const MOST_STACKS: usize = 48;
const MOST_ROOM: usize = 24;
const MOST_RINGS: usize = 12;
const MOST_PLACES: usize = 64;
/// The share of a peg's width that a disc of size 0 would take.
const THINNEST_PERCENT: usize = 20;

pub fn stacks(name: &str, value: &Datum, view: &StackView, legend: &Legend) -> Option<Grid> {
    let id = |stack: usize| format!("{name} {}", stack + 1);
    let of_values = |stack: usize, lowest_first: Vec<&Datum>| {
        let held = lowest_first.iter().rposition(|value| !is_vacant(value)).map_or(0, |highest| highest + 1);
        let item = |level: usize| item(format!("{} level {}", id(stack), level + 1), lowest_first[level], legend);
        let (label, room) = ((stack + 1).to_string(), lowest_first.len());
        LooseStack { id: id(stack), label, room, items: (0..held).map(item).collect() }
    };
    let mut stacks = Vec::new();
    match &view.contents {
        Contents::Columns => {
            let rows = rows_in(value)?;
            for column in 0..rows.first()?.len() {
                stacks.push(of_values(column, rows.iter().rev().filter_map(|row| row.get(column)).collect()));
            }
        }
        Contents::Lists => {
            for (stack, list) in rows_in(value)?.into_iter().enumerate() {
                stacks.push(of_values(stack, list.iter().collect()));
            }
        }
        Contents::Amounts => {
            let amounts: Vec<usize> = numbers(value.items()?)?.into_iter().map(legible).collect::<Option<_>>()?;
            let room = *amounts.iter().max()?;
            for (stack, &amount) in amounts.iter().enumerate() {
                let unit = |level: usize| Item::new(format!("{} level {level}", id(stack)), "", Tone::Sky);
                let label = match view.room_of(stack) {
                    Some(room) => format!("{amount} of {room}"),
                    None => amount.to_string(),
                };
                stacks.push(LooseStack { id: id(stack), label, room, items: (1..=amount).map(unit).collect() });
            }
        }
        Contents::Places(names) => {
            let places = value.items()?;
            if places.len() > MOST_ROOM || !places.iter().all(|place| names.contains(place)) {
                return None;
            }
            for (stack, stack_name) in names.iter().enumerate() {
                let own = (0..places.len()).rev().filter(|&item| places[item] == *stack_name);
                let item =
                    |it: usize| Item::new(format!("{name} item {}", it + 1), (it + 1).to_string(), Tone::nth(it));
                let (label, room) = (stack_name.to_string(), places.len());
                stacks.push(LooseStack { id: id(stack), label, room, items: own.map(item).collect() });
            }
        }
    }
    for (index, stack) in stacks.iter_mut().enumerate() {
        stack.room = legible(view.room_of(index).unwrap_or(stack.room as i64))?.max(stack.items.len());
    }
    if view.holder == Holder::Peg {
        size_discs(&mut stacks);
    }
    let width = match (view.holder, &view.contents) {
        (Holder::Peg, _) => 3,
        (_, Contents::Amounts | Contents::Places(_)) => 2,
        _ => 1,
    };
    let is_legible = (1..=MOST_STACKS).contains(&stacks.len()) && stacks.iter().all(|stack| stack.room <= MOST_ROOM);
    is_legible.then(|| arrange::stacks(stacks, view.holder, width))
}

impl StackView {
    fn room_of(&self, stack: usize) -> Option<i64> {
        if let [same] = self.room[..] { Some(same) } else { self.room.get(stack).copied() }
    }
}

fn legible(height: i64) -> Option<usize> {
    usize::try_from(height).ok().filter(|&height| height <= MOST_ROOM)
}

/// A disc's number is its size.
fn size_discs(pegs: &mut [LooseStack]) {
    let size = |disc: &Item| disc.label.parse::<u16>().ok().map(usize::from);
    let largest = pegs.iter().flat_map(|peg| &peg.items).filter_map(size).max().unwrap_or(0).max(1);
    for disc in pegs.iter_mut().flat_map(|peg| &mut peg.items) {
        if let Some(size) = size(disc) {
            disc.percent = (THINNEST_PERCENT + (100 - THINNEST_PERCENT) * size / largest) as u8;
        }
    }
}

pub fn rings(name: &str, value: &Datum, legend: &Legend) -> Option<Grid> {
    let lists = rows_in(value).unwrap_or(vec![value.items()?]);
    if !(1..=MOST_RINGS).contains(&lists.len()) || lists.iter().any(|it| !(1..=MOST_PLACES).contains(&it.len())) {
        return None;
    }
    let mut rings = Vec::new();
    for (index, list) in lists.iter().enumerate() {
        let id = if lists.len() == 1 { name.to_owned() } else { format!("{name} {}", index + 1) };
        let bead = |(place, value): (usize, &Datum)| {
            (value.to_string() != EMPTY).then(|| item(format!("{id} place {}", place + 1), value, legend))
        };
        let places = list.iter().enumerate().map(bead).collect();
        rings.push(LooseRing { id, places, goal: None });
    }
    Some(arrange::rings(rings))
}

/// Lists keep their length, so a stack's free places hold one of these.
fn is_vacant(value: &Datum) -> bool {
    match value {
        Datum::Text(text) => text.is_empty() || text == EMPTY,
        _ => *value == Datum::Number(0),
    }
}

fn item(id: String, value: &Datum, legend: &Legend) -> Item {
    let label = value.to_string();
    let tone = tone_of(&label, legend);
    Item::new(id, label, tone)
}
