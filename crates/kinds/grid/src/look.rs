//! How one value of an unknown is told, written and drawn.

use unstuck_base::error::Result;
use unstuck_base::file::Table;
use unstuck_base::scene::declared::SYMBOLS;
use unstuck_base::scene::{TokenSymbol, Tone};

use crate::value::Value;

pub struct Look {
    /// What a deduction says before it names the places.
    pub says: Option<String>,
    /// In the answer's grid, and in `entered`.
    pub letter: Option<String>,
    pub token: Option<TokenSymbol>,
    pub tone: Option<Tone>,
}

impl Look {
    pub const PLAIN: Self = Self { says: None, letter: None, token: None, tone: None };

    pub fn read(table: &Table) -> Result<Self> {
        table.only(&["says", "letter", "token", "colour"])?;
        let text =
            |key: &str| table.get(key).map(|value| value.text().map(|text| text.as_str().to_owned())).transpose();
        let tone = table.get("colour").map(|name| Tone::named(name.text()?).ok_or_else(|| name.expected("a colour")));
        Ok(Self {
            says: text("says")?,
            letter: text("letter")?,
            token: table.get("token").map(|token| token.word(&SYMBOLS)).transpose()?,
            tone: tone.transpose()?,
        })
    }
}

/// A colour's name, or else a hue for each label, as a form paints it.
pub fn tone_of(value: &Value) -> Option<Tone> {
    match value {
        Value::Number(number) => Some(Tone::nth((number.rem_euclid(12) + 11) as usize)),
        Value::Text(text) => Tone::named(text).or_else(|| {
            let place = |letter: u8| usize::from(letter.wrapping_sub(b'A')) - if letter >= b'a' { 6 } else { 0 };
            Some(Tone::nth(text.bytes().map(place).sum()))
        }),
        _ => None,
    }
}
