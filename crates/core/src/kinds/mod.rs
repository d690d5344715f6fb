//! The kinds of puzzle. Each is a folder, a Cargo feature and a line in [`KINDS`], and none knows another.

pub use crate::kind::*;

/// An [`Example`] from the crate's `puzzles` folder.
macro_rules! example {
    ($name:literal) => {
        crate::kinds::Example { name: $name, text: include_str!(concat!("../../../puzzles/", $name, ".toml")) }
    };
}

#[cfg(feature = "bilge")]
pub mod bilge;
#[cfg(feature = "blocks")]
pub mod blocks;
#[cfg(feature = "dials")]
pub mod dials;
#[cfg(feature = "equations")]
pub mod equations;
#[cfg(feature = "lock")]
pub mod lock;
#[cfg(feature = "logic")]
pub mod logic;
#[cfg(feature = "quiz")]
pub mod quiz;
#[cfg(feature = "rules")]
pub mod rules;
#[cfg(feature = "tiles")]
pub mod tiles;
#[cfg(feature = "tiling")]
pub mod tiling;

/// Pasted text goes to the first kind that recognises it, so the pickier ones stand first.
pub static KINDS: &[&KindInfo] = &[
    #[cfg(feature = "lock")]
    &lock::KIND,
    #[cfg(feature = "dials")]
    &dials::KIND,
    #[cfg(feature = "tiles")]
    &tiles::KIND,
    #[cfg(feature = "blocks")]
    &blocks::KIND,
    #[cfg(feature = "rules")]
    &rules::KIND,
    #[cfg(feature = "tiling")]
    &tiling::KIND,
    #[cfg(feature = "quiz")]
    &quiz::KIND,
    #[cfg(feature = "equations")]
    &equations::KIND,
    #[cfg(feature = "logic")]
    &logic::KIND,
    #[cfg(feature = "bilge")]
    &bilge::KIND,
];

pub const COMMON_KEYS: &[Key] = &[
    Key { name: "kind", schema: r#"{"type": "string"}"#, about: "Which sort of puzzle this is." },
    Key { name: "title", schema: r#"{"type": "string"}"#, about: "A name for the puzzle." },
    Key { name: "format", schema: r#"{"const": 1}"#, about: "The version of the file format; 1 where absent." },
    Key {
        name: "keys",
        schema: r#"{"type": "object", "additionalProperties": {"type": ["string", "integer", "array"]}}"#,
        about: "The keys that `unstuck play` types for each move.",
    },
];

pub fn examples() -> impl Iterator<Item = (&'static KindInfo, &'static Example)> {
    KINDS.iter().flat_map(|&info| info.examples.iter().map(move |example| (info, example)))
}
