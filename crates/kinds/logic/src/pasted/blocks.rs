//! Finds lists that whole lines make up: values one a line, and tables.

use std::ops::Range;

use super::items::{bare, is_value, items};
use super::lists::{List, MOST_LISTS, Mark};
use super::words::{Set, is_plural, is_row};
use crate::english::tokens;
use crate::sentences::{is_label, marker};

#[derive(Clone)]
struct Line<'a> {
    bytes: Range<usize>,
    /// Without its number or bullet.
    text: &'a str,
    /// Its indent, and whether it has a number or a bullet.
    style: (usize, Option<bool>),
    /// How many blank lines are above it.
    gap: usize,
    is_underlined: bool,
}

impl<'a> Line<'a> {
    /// Its words, if it is set as a heading.
    fn heading(&self) -> Option<&'a str> {
        let text = self.text;
        let is_wrapped = |open: &str, close: &str| text.starts_with(open) && text.ends_with(close);
        let is_set = self.is_underlined
            || text.trim_end_matches(['*', '_']).ends_with(':')
            || text.starts_with('#') && !text[1..].starts_with(|c: char| c.is_ascii_digit())
            || text.starts_with("::")
            || [("**", "**"), ("__", "__"), ("[", "]"), ("==", "==")].iter().any(|it| is_wrapped(it.0, it.1));
        let words = text.trim_matches(|c: char| "#:*_[]= ".contains(c));
        (is_set && !words.is_empty() && !words.contains(',')).then_some(words)
    }

    fn is_item(&self) -> bool {
        let is_sentence = self.text.ends_with(['.', '?']) && self.text.split(' ').count() > 3;
        let is_list = self.text.trim_end_matches(',').contains(", ") || self.text.contains(['\t', '|']);
        !is_sentence && !is_list && self.heading().is_none() && is_value(bare(self.text)) && !heads_clues(self.text)
    }

    fn cells(&self) -> Vec<&'a str> {
        let Some(sign) = ['|', '│', '\t'].into_iter().find(|&sign| self.text.contains(sign)) else {
            return Vec::new();
        };
        let cells = self.text.trim_matches(sign).split(sign).map(|cell| bare(cell).trim_end_matches(':'));
        // Tabs are doubled to line columns up.
        cells.filter(|cell| sign != '\t' || !cell.is_empty()).collect()
    }

    fn is_table_row(&self) -> bool {
        let cells = self.cells();
        cells.len() >= 2 && cells.iter().all(|cell| cell.is_empty() || is_value(cell) || items(cell).is_some())
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut end, mut gap): (Vec<Line<'_>>, _, _) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let (start, typed) = (end, line.trim());
        end += line.len();
        if typed.is_empty() {
            gap += 1;
        } else if typed.len() >= 3 && typed.chars().all(|c| "-=|:+ ─┼│".contains(c)) {
            lines.last_mut().into_iter().for_each(|above| above.is_underlined = gap == 0 && above.text.len() < 40);
        } else {
            // The 3 of "3\tAnn\tcat" is a cell, and that of "3 - 5" a value.
            let is_marker = |&(length, is_number): &(usize, bool)| {
                let rest = typed[length..].trim_start();
                let is_range = rest.starts_with(|c: char| c.is_ascii_digit()) && typed[..length].ends_with(['-', '–']);
                !(rest.is_empty() || typed[..length].ends_with('\t') || is_number && is_range)
            };
            let mark = marker(typed).filter(is_marker);
            lines.push(Line {
                bytes: start..end,
                text: typed[mark.map_or(0, |it| it.0)..].trim_start(),
                style: (line.len() - line.trim_start().len(), mark.map(|it| it.1)),
                gap: std::mem::take(&mut gap),
                is_underlined: false,
            });
        }
    }
    lines
}

pub fn find(text: &str) -> Vec<List> {
    let (lines, mut lists, mut at) = (lines(text), Vec::new(), 0);
    let mut plain: Vec<&[Line<'_>]> = Vec::new();
    while at < lines.len() && lists.len() + plain.len() < MOST_LISTS {
        let (line, rest) = (&lines[at], &lines[at + 1..]);
        let rows = lines[at..].iter().enumerate().take_while(|(at, it)| (*at == 0 || it.gap == 0) && it.is_table_row());
        let (rows, heading) = (rows.count(), line.heading());
        if rows > 0 {
            lists.extend(table(&lines[at..at + rows]));
            at += rows;
        } else if let Some(label) = heading.or(line.is_item().then_some(line.text)) {
            // A line that is not set as a heading is one if the lines below are set off from it.
            let is_set = heading.is_some() || rest.first().is_some_and(|next| next.style > line.style);
            let length = column(if is_set { rest } else { &lines[at..] });
            let in_one_line = rest.first().filter(|next| next.text.contains(',') && (is_set || names_category(label)));
            if heads_clues(label) {
                at += length.saturating_sub(1);
            } else if let Some(values) = in_one_line.and_then(|next| items(next.text)) {
                lists.push(headed(line, label, values, &rest[..1]));
                at += 1;
            } else if is_set && length >= 2 {
                lists.push(headed(line, label, values(&rest[..length]), &rest[..length]));
                at += length;
            } else if !is_set {
                let below = if length == 1 && names_category(label) { column(rest) } else { 0 };
                plain.push(&lines[at..at + length + below]);
                at += length + below - 1;
            }
            at += 1;
        } else {
            at += 1;
        }
    }
    lists.extend(unmarked(plain));
    lists.sort_by_key(|list| list.bytes.start);
    lists
}

/// How many of the lines are values, set alike. A heading may be further from the first than they are from each other.
fn column(lines: &[Line<'_>]) -> usize {
    let is_alike = |line: &Line<'_>| line.style.1 == lines[0].style.1;
    let is_double = lines.len() > 2 && lines[1..3].iter().all(|line| line.gap > 0 && line.is_item());
    let gap = if is_double { lines[1].gap } else { 0 };
    lines.iter().enumerate().take_while(|(at, it)| (*at == 0 || it.gap <= gap) && is_alike(it) && it.is_item()).count()
}

fn values(lines: &[Line<'_>]) -> Vec<String> {
    lines.iter().map(|line| bare(line.text).to_owned()).collect()
}

fn span(lines: &[Line<'_>]) -> Range<usize> {
    lines[0].bytes.start..lines[lines.len() - 1].bytes.end
}

fn headed(heading: &Line<'_>, label: &str, values: Vec<String>, lines: &[Line<'_>]) -> List {
    // A heading may be the last sentence of a paragraph.
    let label = label.rsplit(". ").next().unwrap_or(label);
    let end = heading.bytes.end;
    List { heading: Some(end - 1), ..List::new(label, values, span(lines), Mark::Labelled) }
}

fn heads_clues(text: &str) -> bool {
    Set::ClueHeadings.is_in(&tokens(text)) && is_label(text)
}

fn names_category(text: &str) -> bool {
    tokens(text).last().is_some_and(|word| Set::Categories.holds(word) || is_plural(word) && is_row(word))
}

/// Whether the first text is a heading of the rest: it names a category, or is of another shape than they all are.
fn is_headed(texts: &[&str]) -> bool {
    let shape = |text: &str| {
        let is_many = tokens(text).last().is_some_and(is_plural);
        (
            text.contains(|c: char| c.is_ascii_digit()),
            text.starts_with(char::is_uppercase),
            text.contains(char::is_lowercase),
            is_many,
        )
    };
    let Some((first, rest)) = texts.split_first().filter(|(_, rest)| !rest.is_empty()) else { return false };
    let (own, shapes) = (shape(first), rest.iter().map(|text| shape(text)).collect::<Vec<_>>());
    names_category(first) && !rest.iter().all(|text| names_category(text))
        || !own.0 && shapes.iter().all(|it| it.0 || own.1 && !it.1 || !own.2 && it.2)
        || own.3 && rest.len() > 1 && shapes.iter().all(|it| !it.3)
}

/// Runs of short lines with nothing to mark a heading. If most begin with one, all do.
fn unmarked(runs: Vec<&[Line<'_>]>) -> Vec<List> {
    let has_heading = |run: &[Line<'_>]| is_headed(&run.iter().map(|line| line.text).collect::<Vec<_>>());
    let mut columns: Vec<&[Line<'_>]> = Vec::new();
    for run in runs.into_iter().filter(|run| run.len() >= 2) {
        // Columns with no blank line between are equally long, and a title may stand above them.
        let splits = |(skip, length): (usize, usize)| {
            let chunks = run[skip..].chunks(length);
            let named = chunks.clone().filter(|chunk| names_category(chunk[0].text)).count();
            (run.len() - skip).is_multiple_of(length) && 2 * named >= chunks.len() && chunks.clone().all(has_heading)
        };
        let mut cuts = (0..2).flat_map(|skip| (3..=(run.len() - skip).min(65)).map(move |length| (skip, length)));
        let named: Vec<usize> = (0..run.len()).filter(|&at| names_category(run[at].text)).collect();
        match cuts.find(|&cut| splits(cut) && (cut.1 < run.len() || named.len() < 2)) {
            Some((skip, length)) => columns.extend(run[skip..].chunks(length)),
            None if named.len() >= 2 && named[0] == 0 && named.windows(2).all(|pair| pair[1] - pair[0] > 2) => {
                columns.extend(run.chunk_by(|_, next| !names_category(next.text)));
            }
            None => columns.push(run),
        }
    }
    let all_headed = 2 * columns.iter().filter(|column| has_heading(column)).count() >= columns.len();
    let list = |column: &[Line<'_>]| match column {
        [heading, rest @ ..] if rest.len() >= 2 && (all_headed || names_category(heading.text)) => {
            headed(heading, bare(heading.text), values(rest), rest)
        }
        _ => List::new("", values(column), span(column), Mark::Loose),
    };
    columns.into_iter().take(MOST_LISTS).map(list).collect()
}

/// Each column is a category, or each row is, whichever way more of them begin with a heading.
fn table(lines: &[Line<'_>]) -> Vec<List> {
    let mut rows: Vec<Vec<&str>> = lines.iter().map(Line::cells).collect();
    let list = |label: &str, values: Vec<String>| List::new(label, values, span(lines), Mark::Labelled);
    let in_one_cell = |row: &Vec<&str>| Some(list(row[0], items(row.get(1).filter(|it| it.contains(", "))?)?));
    if rows.iter().all(|row| row.len() == 2) && rows.iter().any(|row| in_one_cell(row).is_some()) {
        let listed = |row: &Vec<&str>| in_one_cell(row).unwrap_or_else(|| list(row[0], vec![row[1].into()]));
        return rows.iter().skip(usize::from(in_one_cell(&rows[0]).is_none())).take(MOST_LISTS).map(listed).collect();
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(MOST_LISTS);
    rows.truncate(MOST_LISTS);
    let mut columns: Vec<Vec<&str>> =
        (0..width).map(|at| rows.iter().map(|row| row.get(at).copied().unwrap_or_default()).collect()).collect();
    let share = |series: &[Vec<&str>]| {
        let merit = |cells: &Vec<&str>| usize::from(is_headed(cells)) + usize::from(names_category(cells[0]));
        series.iter().map(merit).sum::<usize>() as f64 / series.len() as f64
    };
    let series = if rows.len() < 3 || share(&rows) > share(&columns) { &mut rows } else { &mut columns };
    series.iter_mut().for_each(|cells| cells.retain(|cell| !cell.is_empty()));
    // What is left of an empty grid to fill in is its headings.
    series.retain(|cells| cells.len() > 1);
    series.iter().map(|cells| list(cells[0], cells[1..].iter().map(|&cell| cell.into()).collect())).collect()
}
