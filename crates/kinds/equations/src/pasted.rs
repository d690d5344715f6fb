//! Equations typed without a puzzle file around them.

use unstuck_base::file::Text;
use unstuck_base::kind::Read;
use unstuck_base::words::quoted;

use super::file::{Draft, lines};

const KEY_WORDS: [&str; 7] = ["and", "or", "not", "in", "if", "else", "for"];

fn states_something(line: &str) -> bool {
    line.contains(['=', '<', '>', '≤', '≥', '≠', '＝']) || line.contains("distinct(") || line.contains("..")
}

/// Three words in a row are English.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic) && !KEY_WORDS.contains(word);
    line.split_whitespace().collect::<Vec<_>>().windows(3).any(|words| words.iter().all(is_word))
}

fn is_title(line: &str) -> bool {
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    has_word && !states_something(line) && !line.contains(['+', '*', '/', '×', '÷', '^'])
}

/// Every line must look like a condition, but for one title above them.
pub fn read(text: &Text) -> Option<Read> {
    let mut lines = lines(text);
    let title = lines.first().is_some_and(|first| is_title(first)).then(|| lines.remove(0));
    let stated = lines.iter().filter(|line| states_something(line)).count();
    let has_equation = lines.iter().any(|line| line.contains(['=', '＝']) || line.contains("distinct("));
    let has_range = lines.iter().any(|line| line.contains(".."));
    if !(has_equation || has_range) || 2 * stated < lines.len() || lines.iter().any(|line| is_prose(line)) {
        return None;
    }
    let mut draft = Draft::default();
    draft.notes.extend(title.map(|title| format!("{} was taken for a title.", quoted(&title))));
    Some(lines.iter().try_for_each(|line| draft.add(line)).and_then(|()| draft.finish(None)))
}
