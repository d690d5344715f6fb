//! The kinds of puzzle. Each is a crate, a Cargo feature and a line in [`KINDS`], and none knows another.

pub use unstuck_base::kind::*;
#[cfg(feature = "bilge")]
pub use unstuck_bilge as bilge;
#[cfg(feature = "blocks")]
pub use unstuck_blocks as blocks;
#[cfg(feature = "dials")]
pub use unstuck_dials as dials;
#[cfg(feature = "equations")]
pub use unstuck_equations as equations;
#[cfg(feature = "lock")]
pub use unstuck_lock as lock;
#[cfg(feature = "logic")]
pub use unstuck_logic as logic;
#[cfg(feature = "quiz")]
pub use unstuck_quiz as quiz;
#[cfg(feature = "rules")]
pub use unstuck_rules as rules;
#[cfg(feature = "tiles")]
pub use unstuck_tiles as tiles;
#[cfg(feature = "tiling")]
pub use unstuck_tiling as tiling;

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
