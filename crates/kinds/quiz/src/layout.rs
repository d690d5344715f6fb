//! Cuts a pasted quiz into questions and their options.

use unstuck_base::error::{Result, Span};
use unstuck_base::file::Text;
use unstuck_base::words::quoted;

pub const MOST_QUESTIONS: usize = 250;
const MOST_BYTES: usize = 4000;
/// Of the places in one question that look like an option's label.
const MOST_LABELS: usize = 200;
/// What bullets and Markdown put around a line.
const TRIMMINGS: &str = "•·◦▪‣○●☐*-–—>|_\u{200b}\u{feff}";

pub struct Layout {
    pub questions: Vec<Printed>,
    /// Whether there is text above the first question or below the last.
    pub has_other_text: bool,
}

/// Bytes of the text.
pub struct Printed {
    pub whole: Span,
    pub stem: Span,
    pub options: Vec<Span>,
}

fn is_trimming(c: char) -> bool {
    c.is_whitespace() || TRIMMINGS.contains(c)
}

/// The number that a line begins with, as in `3.`, `(3)` or `Q3:`, and the rest of the line.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches(|c| is_trimming(c) || "#([".contains(c));
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic())?);
    let is_named = ["q", "question", "problem", "no"].iter().any(|known| known.eq_ignore_ascii_case(word));
    let rest = if is_named { rest.trim_start_matches(|c: char| c.is_whitespace() || ".#".contains(c)) } else { line };
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let words = rest.trim_start_matches(|c| is_trimming(c) || ".):]\\".contains(c));
    let is_marked = rest.trim_start_matches('*').starts_with(['.', ')', ':', ']', '\\'])
        || rest.trim_start().starts_with(['.', ')', ':']) && (is_named || words.starts_with(char::is_alphabetic));
    let is_heading = is_marked
        || rest.trim_start().starts_with(['-', '–', '—'])
            && rest.starts_with(' ')
            && words.starts_with(char::is_alphabetic)
        || words.starts_with(char::is_uppercase)
        || is_named && words.is_empty();
    digits.parse().ok().filter(|_| is_heading).map(|number| (number, words))
}

pub fn cut(text: &Text) -> Result<Layout> {
    // The start of each question's line, and of its words.
    let mut starts: Vec<(usize, usize)> = Vec::new();
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        match numbered(line) {
            Some((number, words)) if number == starts.len() + 1 => starts.push((at, at + line.len() - words.len())),
            Some((number, words)) if !starts.is_empty() && words.starts_with(char::is_alphabetic) => {
                let reason = format!("Question {number} follows question {}.", starts.len());
                return Err(text.error_in(line.trim(), reason).and("Number the questions 1, 2, 3 and so on."));
            }
            _ => {}
        }
        if starts.len() > MOST_QUESTIONS {
            return Err(text.error_in(line.trim(), format!("A quiz may have at most {MOST_QUESTIONS} questions.")));
        }
        at += line.len();
    }
    let Some(&(first, _)) = starts.first() else {
        let error = text.error("The quiz has no question 1.");
        return Err(error.and("Begin each question on a new line with its number, as in `1. How many answers are A?`."));
    };
    let mut layout = Layout { questions: Vec::new(), has_other_text: text[..first].contains(char::is_alphabetic) };
    for (index, &(start, words)) in starts.iter().enumerate() {
        let mut end = starts.get(index + 1).map_or(text.len(), |next| next.0);
        let fault = |what: &str| {
            let heading = text[start..end].trim().lines().next().unwrap_or_default();
            text.error_in(heading, format!("Question {}, {}, {what}", index + 1, quoted(heading)))
        };
        let too_long = || fault(&format!("is too long: the limit is {MOST_BYTES} bytes with its options."));
        let labels = labels(text, words..end).filter(|_| end - start <= MOST_BYTES).ok_or_else(too_long)?;
        let [first, .., last] = &labels[..] else {
            return Err(fault("needs at least two options. Label them in order, as in `(A) 1  (B) 2`."));
        };
        if index + 1 == starts.len() {
            let last = trimmed(text, last.end..end).start;
            let lines = text[last..].split_inclusive('\n').take_while(|line| !line.trim().is_empty());
            end = last + lines.map(str::len).sum::<usize>();
            layout.has_other_text |= text[end..].contains(char::is_alphabetic);
        }
        let ends = labels.iter().skip(1).map(|next| next.start).chain([end]);
        let options = labels.iter().zip(ends).map(|(label, end)| trimmed(text, label.end..end)).collect();
        let whole = end - text[start..end].trim_start().len()..start + text[start..end].trim_end().len();
        layout.questions.push(Printed { whole, stem: trimmed(text, words..first.start), options });
    }
    Ok(layout)
}

/// Keeps a leading minus sign, and underscores, which may be a blank to fill in.
fn trimmed(text: &str, span: Span) -> Span {
    let kept = text[span.clone()].trim_end_matches(|c| c != '_' && is_trimming(c));
    let end = span.start + kept.len();
    end - kept.trim_start_matches(|c: char| c.is_whitespace() || c == '*').len()..end
}

struct Label {
    span: Span,
    /// From 0 for A.
    letter: u8,
    /// The labels of one question are all printed alike.
    style: (bool, char),
    /// How clearly it stands apart from the text before it.
    apart: usize,
}

fn label_at(text: &str, within: &Span, at: usize) -> Option<Label> {
    let letter = text.as_bytes()[at].to_ascii_uppercase().checked_sub(b'A').filter(|&letter| letter < 26)?;
    let (before, after) = (&text[within.start..at], &text[at + 1..within.end]);
    let opened = before.strip_suffix(['(', '[']);
    let before = opened.unwrap_or(before);
    let gap = &before[before.trim_end_matches(is_trimming).len()..];
    let begins_line = gap.contains('\n');
    let mark = after.chars().next().filter(|&c| ".):]".contains(c) || begins_line && " \t".contains(c))?;
    let length = if after.starts_with(".)") { 2 } else { 1 };
    let is_apart = !gap.is_empty() || before.is_empty() || before.ends_with([',', ';', '?', ':']) || opened.is_some();
    let apart = if begins_line { 4 } else { usize::from(gap.len() > 1) };
    let style = (opened.is_some(), mark);
    is_apart.then_some(Label { span: before.len() + within.start..at + 1 + length, letter, style, apart })
}

/// The longest run of labels A, B, C and on, with an option after each. An option may itself look like a label, as in
/// `A. B. B. A.`, so of equally long runs the one that stands apart most clearly is taken. `None` past the limit.
fn labels(text: &str, within: Span) -> Option<Vec<Span>> {
    let is_formal = |at: usize| text[within.start..at].rfind('{') > text[within.start..at].rfind('}');
    let places = within.clone().take(MOST_BYTES).filter_map(|at| label_at(text, &within, at));
    let labels: Vec<Label> = places.filter(|label| !is_formal(label.span.start)).collect();
    if labels.len() > MOST_LABELS {
        return None;
    }
    // For the run from each label on: its length and clearness, and its next label.
    let mut runs: Vec<((usize, usize), Option<usize>)> = vec![((0, 0), None); labels.len()];
    for (index, label) in labels.iter().enumerate().rev() {
        let Some(words) = text[label.span.end..within.end].find(|c| !is_trimming(c)) else { continue };
        let follows = |&next: &usize| {
            (labels[next].letter, labels[next].style) == (label.letter + 1, label.style)
                && labels[next].span.start > label.span.end + words
                && runs[next].0.0 > 0
        };
        let next = (index + 1..labels.len()).filter(follows).max_by_key(|&next| runs[next].0);
        let (length, apart) = next.map_or((0, 0), |next| runs[next].0);
        runs[index] = ((length + 1, apart + label.apart), next);
    }
    let first = (0..labels.len()).filter(|&index| labels[index].letter == 0).max_by_key(|&index| runs[index].0);
    Some(std::iter::successors(first, |&index| runs[index].1).map(|index| labels[index].span.clone()).collect())
}

/// Whether a question 1 is followed by labelled options before anything else is numbered.
pub fn has_options(text: &str) -> bool {
    let mut lines = text.split_inclusive('\n').skip_while(|line| numbered(line).is_none_or(|it| it.0 != 1));
    let first = lines.next().and_then(numbered).map_or("", |(_, words)| words);
    let block: String = [first].into_iter().chain(lines.take_while(|line| numbered(line).is_none())).collect();
    let asks = ["answer", "question", "{"].iter().any(|word| text.to_lowercase().contains(word));
    asks && labels(&block, 0..block.len()).is_some_and(|labels| labels.len() > 1)
}
