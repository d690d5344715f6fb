//! The `[keys]` table, which maps a puzzle's moves to the keys that `unstuck play` types.
//!
//! Files get shared, so a key is one of a short list that holds no modifier, and is let go before the next.

use std::time::Duration;

use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::file::{Data, Text, Value};
use crate::words::{listed, nearest, quoted};

/// Keys that stand side by side on a US keyboard, and the Linux key code of the first.
const KEYBOARD: [(u16, &str); 11] = [
    (1, "Escape 1 2 3 4 5 6 7 8 9 0"),
    (14, "Backspace Tab Q W E R T Y U I O P"),
    (28, "Enter"),
    (30, "A S D F G H J K L"),
    (44, "Z X C V B N M"),
    (57, "Space"),
    (71, "Num7 Num8 Num9"),
    (75, "Num4 Num5 Num6"),
    (79, "Num1 Num2 Num3 Num0"),
    (103, "Up"),
    (105, "Left Right _ Down"),
];
const MODIFIERS: [&str; 9] = ["ctrl", "control", "alt", "shift", "meta", "super", "win", "cmd", "option"];
const MOST_ENTRIES: usize = 1000;
const MOST_KEYS_A_MOVE: usize = 100;
const MOST_STROKES: usize = 10_000;

/// Gothic's keys, and the milliseconds that it needs after each: A and D move a plate, and W and S only select one.
const GOTHIC: [(&str, u64); 4] = [("W", 70), ("A", 400), ("S", 70), ("D", 400)];
const PAUSE: Duration = Duration::from_millis(200);

/// A place on the keyboard, whatever the layout prints on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: &'static str,
    /// Linux's key code.
    pub code: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    /// The time that the game needs before the next key.
    pub pause: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct KeyMap(Vec<Binding>);

#[derive(Clone, Debug)]
struct Binding {
    name: Text,
    /// The name's words in lower case, where `*` stands for any one word.
    pattern: Vec<String>,
    keys: Vec<Key>,
}

impl Key {
    fn all() -> impl Iterator<Item = Self> + Clone {
        let keys = KEYBOARD.iter().flat_map(|&(first, names)| names.split(' ').zip(first..));
        keys.filter(|&(name, _)| name != "_").map(|(name, code)| Self { name, code })
    }

    fn named(name: &str) -> Result<Self> {
        Self::all().find(|key| key.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let first = name.split(['+', '-']).next().unwrap_or(name).to_lowercase();
            if MODIFIERS.contains(&first.as_str()) || name.len() > 1 && name.contains('+') {
                return Error::invalid(format!("{} is refused: a file cannot send modifiers or chords.", quoted(name)));
            }
            let known = nearest(name, Self::all().map(|key| key.name).filter(|known| known.len() > 1));
            Error::invalid(format!("{} is not a key that can be typed.", quoted(name))).and(match known {
                Some(known) => format!("Did you mean `{known}`?"),
                None => "Use letters, digits, Num0 to Num9, Up, Down, Left, Right, Space, Enter, Tab, Backspace or \
                         Escape, with spaces between them."
                    .into(),
            })
        })
    }
}

fn words(name: &str) -> Vec<String> {
    name.split_whitespace().map(str::to_lowercase).collect()
}

fn read_keys(value: &Value) -> Result<Vec<Key>> {
    match &value.data {
        Data::Text(text) => {
            let names = text.split([' ', '\t', '\n', ',']).filter(|name| !name.is_empty());
            names.map(|name| Key::named(name).map_err(|error| error.at(text.span_of(name)))).collect()
        }
        Data::Integer(digit @ 0..=9) => Key::named(&digit.to_string()).map(|key| vec![key]),
        Data::List(items) => Ok(items.iter().map(read_keys).collect::<Result<Vec<_>>>()?.concat()),
        _ => Err(value.expected("keys in quotes, such as \"Down Enter\",")),
    }
}

impl KeyMap {
    pub fn read(table: &Value) -> Result<Self> {
        let entries = table.table()?.entries();
        if entries.len() > MOST_ENTRIES {
            return Err(table.error(format!("[keys] may have {MOST_ENTRIES} lines. Use `*` for a word that varies.")));
        }
        let mut bindings: Vec<Binding> = Vec::new();
        for (name, value) in entries {
            let (pattern, keys) = (words(name), read_keys(value)?);
            if !(1..=MOST_KEYS_A_MOVE).contains(&keys.len()) {
                return Err(value.error(format!("A move needs from 1 to {MOST_KEYS_A_MOVE} keys.")));
            }
            if bindings.iter().any(|earlier| earlier.pattern == pattern) {
                return Err(name.given_twice());
            }
            bindings.push(Binding { name: name.clone(), pattern, keys });
        }
        // The most exact name wins.
        bindings.sort_by_key(|binding| binding.pattern.iter().filter(|word| *word == "*").count());
        Ok(Self(bindings))
    }

    fn find(&self, name: &str) -> Option<&[Key]> {
        let name = words(name);
        let fits = |Binding { pattern, .. }: &&Binding| {
            pattern.len() == name.len()
                && pattern.iter().zip(&name).all(|(wanted, word)| wanted == "*" || wanted == word)
        };
        self.0.iter().find(fits).map(|binding| binding.keys.as_slice())
    }

    /// What to type for an answer's first moves. Errors still need [`crate::parsed::Parsed::locate`].
    pub fn strokes(&self, answer: &Answer, most_moves: usize) -> Result<Vec<Stroke>> {
        let names = |field| Some(answer.field(field)?.as_array()?.iter().filter_map(|name| name.as_str()));
        let moves =
            names("moves").ok_or_else(|| Error::invalid("Only a puzzle that is solved by moves can be typed."))?;
        // A lock has its game's keys, which [keys] rebinds unless it speaks of moves.
        let Some(game_keys) = names("keys").filter(|_| self.0.iter().all(|binding| binding.pattern.len() == 1)) else {
            return gather(moves.take(most_moves).map(|name| self.mapped(name)));
        };
        self.require_gothic()?;
        let game_keys: Vec<&str> = game_keys.collect();
        let moves = game_keys.split_inclusive(|&name| name == "A" || name == "D");
        gather(moves.take(most_moves).flatten().map(|name| self.rebound(name)))
    }

    fn require_gothic(&self) -> Result<()> {
        let known = GOTHIC.map(|(name, _)| name);
        let stray =
            self.0.iter().find(|binding| !known.iter().any(|name| name.eq_ignore_ascii_case(&binding.pattern[0])));
        stray.map_or(Ok(()), |Binding { name, .. }| {
            let error = name.error(format!("{} is not one of a lock's keys, {}.", quoted(name), listed(known, "and")));
            Err(error.and("Put the game's usual key first, as in `A = \"Left\"`."))
        })
    }

    fn rebound(&self, name: &str) -> Result<Vec<Stroke>> {
        let pause = GOTHIC.iter().find(|(known, _)| *known == name).map_or(PAUSE, |&(_, ms)| Duration::from_millis(ms));
        let usual = [Key::named(name)?];
        Ok(self.find(name).unwrap_or(&usual).iter().map(|&key| Stroke { key, pause }).collect())
    }

    fn mapped(&self, name: &str) -> Result<Vec<Stroke>> {
        let keys = self.find(name).ok_or_else(|| {
            let error = Error::invalid(format!("The move {} has no keys.", quoted(name)));
            error.and(format!("Under a [keys] heading, add a line such as `{name:?} = \"Down Enter\"`."))
        })?;
        Ok(keys.iter().map(|&key| Stroke { key, pause: PAUSE }).collect())
    }
}

fn gather(parts: impl Iterator<Item = Result<Vec<Stroke>>>) -> Result<Vec<Stroke>> {
    let mut strokes = Vec::new();
    for part in parts {
        strokes.extend(part?);
        if strokes.len() > MOST_STROKES {
            return Err(Error::invalid(format!("The answer takes more than {MOST_STROKES} keys, too many to type.")));
        }
    }
    Ok(strokes)
}

#[cfg(test)]
mod tests {
    use unstuck_core::{Budget, Puzzle};

    /// Its answer is `2 left` three times, of which two are typed.
    const LOCK: &str = "kind = 'lock'\nstart = [4, 1]\n[keys]\n";

    fn typed(keys: &str) -> Result<Vec<(&'static str, u16, u128)>, String> {
        let puzzle = Puzzle::parse(&format!("{LOCK}{keys}")).map_err(|error| error.to_string())?;
        let strokes = puzzle.keys().strokes(&puzzle.solve(&Budget::default()).unwrap(), 2);
        let strokes = strokes.map_err(|error| puzzle.locate(error).to_string())?;
        Ok(strokes.iter().map(|stroke| (stroke.key.name, stroke.key.code, stroke.pause.as_millis())).collect())
    }

    #[test]
    fn a_lock_has_gothics_keys_which_keep_their_pauses_when_rebound() {
        assert_eq!(typed("").unwrap(), [("W", 17, 70), ("A", 30, 400), ("A", 30, 400)]);
        assert_eq!(typed("w = 'DOWN'\nA = 4").unwrap(), [("Down", 108, 70), ("4", 5, 400), ("4", 5, 400)]);
    }

    #[test]
    fn a_move_takes_the_keys_of_its_most_exact_name() {
        let expected = [("Num0", 82, 200), ("Enter", 28, 200)].repeat(2);
        assert_eq!(typed("'* *' = 'x'\n'*  Left' = ['num0', 'enter']").unwrap(), expected);
    }

    #[test]
    fn what_cannot_be_typed_is_named_with_its_place() {
        for (keys, message) in [
            ("A = 'q ctrl+c'", "Line 4, column 8: `ctrl+c` is refused"),
            ("A = 'Alt'", "cannot send modifiers"),
            ("A = 'lfet'", "Did you mean `Left`?"),
            ("A = ''", "from 1 to 100 keys"),
            ("A = true", "keys in quotes"),
            ("A = 'x'\na = 'y'", "given twice"),
            ("left = 'x'", "Line 4, column 1: `left` is not one of a lock's keys"),
            ("'1 left' = 'x'", "The move `2 left` has no keys"),
        ] {
            assert!(typed(keys).unwrap_err().contains(message), "{keys}: {:?}", typed(keys));
        }
    }
}
