//! Emoji and shapes, which are names on paper.

const JOINER: char = '\u{200d}';

fn is_picture(c: char) -> bool {
    let is_circled_number = matches!(c, '❶'..='➓');
    let is_in_block = matches!(c,
        '⌚' | '⌛' | '⏩'..='⏺' | '∆' | '■'..='◿' | '☀'..='➿' | '⬀'..='⯿' | '\u{1f000}'..='\u{1faff}');
    is_in_block && !is_circled_number && !is_modifier(c) && super::printed_sign(c).is_none()
}

/// A variation selector, a skin tone, or a tag of a region's flag.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

fn is_half_a_flag(c: char) -> bool {
    matches!(c, '\u{1f1e6}'..='\u{1f1ff}')
}

/// The one emoji or shape that `text` begins with, however many characters draw it.
pub fn symbol_at(text: &str) -> Option<&str> {
    let first = text.chars().next().filter(|&c| is_picture(c))?;
    let (mut end, mut last) = (first.len_utf8(), first);
    for c in text[end..].chars() {
        let ends_flag = is_half_a_flag(first) && is_half_a_flag(c) && end == first.len_utf8();
        if !(ends_flag || is_modifier(c) || c == JOINER || last == JOINER && is_picture(c)) {
            break;
        }
        (end, last) = (end + c.len_utf8(), c);
    }
    Some(&text[..end])
}
