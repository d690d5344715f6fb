//! The built-in examples, from the crate's `puzzles` folder.

use crate::kinds::{KINDS, KindInfo};

pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($($name:literal),*) => {
        &[$(Example { name: $name, text: include_str!(concat!("../puzzles/", $name, ".toml")) }),*]
    };
}

/// By the name of their kind.
static EXAMPLES: &[(&str, &[Example])] = &[
    #[cfg(feature = "lock")]
    ("lock", files!["gothic-lock"]),
    #[cfg(feature = "dials")]
    ("dials", files!["castlevania-rings", "benedict-fox-discs", "lights-out"]),
    #[cfg(feature = "tiles")]
    ("tiles", files!["onimusha-box", "onimusha-box-hard", "fifteen-puzzle", "twin-rings"]),
    #[cfg(feature = "blocks")]
    ("blocks", files!["klotski", "rush-hour"]),
    #[cfg(feature = "rules")]
    (
        "rules",
        files![
            "mora-jai-box",
            "pitchers",
            "river-crossing",
            "hanoi",
            "ice-blocks",
            "mirrored-statues",
            "water-sort",
            "breach-protocol",
            "bridge-and-torch",
            "sokoban"
        ],
    ),
    #[cfg(feature = "tiling")]
    ("tiling", files!["talos-sigils", "pentominoes", "calendar"]),
    #[cfg(feature = "quiz")]
    ("quiz", files!["five-questions"]),
    #[cfg(feature = "equations")]
    ("equations", files!["benedict-fox-equation", "send-more-money", "sudoku", "parlor-boxes"]),
    #[cfg(feature = "logic")]
    ("logic", files!["four-houses", "jindosh-riddle", "bake-off"]),
    #[cfg(feature = "bilge")]
    ("bilge", files!["bilge"]),
];

pub fn examples_of(kind: &str) -> &'static [Example] {
    EXAMPLES.iter().find(|(name, _)| *name == kind).map_or(&[], |(_, examples)| examples)
}

pub fn example(name: &str) -> Option<&'static Example> {
    examples().map(|(_, example)| example).find(|example| example.name == name)
}

pub fn examples() -> impl Iterator<Item = (&'static KindInfo, &'static Example)> {
    KINDS.iter().flat_map(|&info| examples_of(info.name).iter().map(move |example| (info, example)))
}
