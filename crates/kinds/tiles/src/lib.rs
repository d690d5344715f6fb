//! Single tiles that slide, shift or turn.

mod gap;
mod guide;
mod read;
mod refute;
mod rules;
mod scene;
mod shifts;
mod solve;
mod space;
mod stages;
mod task;
#[cfg(test)]
mod tests;
mod triples;

use unstuck_base::kind::{Key, KindInfo};
use unstuck_base::moves::ByMoves;
use unstuck_base::scene::declared;

pub static KIND: KindInfo = KindInfo {
    name: "tiles",
    about: "Tiles that slide, shift or turn: fifteen-puzzles, Onimusha's boxes, rings of tiles",
    keys: &[
        Key {
            name: "start",
            schema: r#"{"type": "string"}"#,
            about: "A picture of the tiles: `.` is an empty cell and `#` is no cell. Equal labels are interchangeable.",
        },
        Key {
            name: "goal",
            schema: r#"{"type": "string"}"#,
            about: "A picture of the same size, with `?` where anything may stand.",
        },
        Key {
            name: "rule",
            schema: r#"{"enum": ["gap", "push", "wrap", "turn"]}"#,
            about: "A tile slides into a gap; a line is pushed, or wraps around; or a 2×2 square turns.",
        },
        Key {
            name: "moves",
            schema: r#"{"type": "object", "additionalProperties": {
                "type": ["object", "array"],
                "minProperties": 1,
                "minItems": 1,
                "propertyNames": {"enum": ["cycle", "push"]},
                "additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}},
                "items": {
                    "type": "object",
                    "minProperties": 1,
                    "propertyNames": {"enum": ["cycle", "push"]},
                    "additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}}
                }
            }}"#,
            about: "Own moves: `ring = { cycle = \"r1c1 r1c2 r2c2\" }`. With `push`, the last cell must be empty.",
        },
        Key {
            name: "reversible",
            schema: r#"{"type": "boolean"}"#,
            about: "True adds `NAME back` for every own move; false where absent.",
        },
        declared::KEY,
    ],
    countable: false,
    read: |file| read::read(file).map(ByMoves::boxed),
    pasted: None,
};

#[cfg(test)]
unstuck_base::testing!(crate::KIND);
