//! Shaped blocks that slide: Klotski, Professor Layton, Rush Hour.

mod bits;
mod mirror;
mod read;
mod rules;
mod scene;
mod slot;
mod solve;
mod space;
#[cfg(test)]
mod tests;

use unstuck_base::kind::{Key, KindInfo};
use unstuck_base::moves::ByMoves;
use unstuck_base::scene::declared;

pub static KIND: KindInfo = KindInfo {
    name: "blocks",
    about: "Shaped blocks that slide: Klotski, Professor Layton, Rush Hour",
    keys: &[
        Key {
            name: "start",
            schema: r#"{"type": "string"}"#,
            about: "A picture of the board: a letter is one rigid block, `.` is empty and `#` is a wall.",
        },
        Key {
            name: "goal",
            schema: r#"{"type": "string"}"#,
            about: "A picture of the same size. The blocks drawn in it must end there; the rest may end anywhere.",
        },
        Key {
            name: "slide",
            schema: r#"{"enum": ["free", "lengthwise"]}"#,
            about: "`lengthwise` lets a block move only along its length, like a car; `free` where absent.",
        },
        Key {
            name: "count",
            schema: r#"{"enum": ["moves", "steps"]}"#,
            about: "`moves` (where absent) counts one block going any distance as 1; `steps` counts every cell.",
        },
        declared::KEY,
    ],
    countable: false,
    read: |file| read::read(file).map(ByMoves::boxed),
    pasted: None,
};

#[cfg(test)]
unstuck_base::testing!(crate::KIND);
