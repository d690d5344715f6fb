//! Small pieces of English that messages share.

use std::borrow::Cow;
use std::fmt::Display;

/// "1 move", "2 moves".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "a", "a and b", "a, b and c", with any conjunction.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The user's text between backticks, cut short where it would swamp a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 80))
}

/// At most so many characters, and `…` where there were more.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// With single spaces between its words.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(80).flat_map(char::to_lowercase).collect();
    let distances = candidates.into_iter().map(|known| (strsim::osa_distance(&typed, &known.to_lowercase()), known));
    let (distance, known) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= typed.chars().count().max(known.chars().count()).div_ceil(2)).then_some(known)
}

/// A sentence that leads from a wrong word to a right one.
pub fn advice<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(typed, candidates.clone()) {
        Some(known) => format!("Did you mean {}?", quoted(known)),
        None => format!("Use {}.", listed(candidates.into_iter().take(20).map(quoted), "or")),
    }
}
