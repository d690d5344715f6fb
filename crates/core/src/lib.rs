//! Reads and solves the puzzles that video games put in a player's way.
//!
//! ```
//! use unstuck_core::{Budget, Puzzle};
//!
//! let lock = Puzzle::parse("kind = 'lock'\nstart = [7, 3, 2]\n[links]\n2 = [1]\n3 = [-2]")?;
//! let answer = lock.solve(&Budget::default())?;
//! assert_eq!(answer.steps().len(), 11);
//! assert!(answer.is_shortest());
//! # Ok::<(), unstuck_core::Error>(())
//! ```
//!
//! [`Puzzle::parse`] takes the same text as the `unstuck` command. [`Puzzle::solve`] searches within a [`Budget`], and
//! gives an [`Answer`] or an [`Error`] that says why there is none. All of them are [`Send`] and [`Sync`].
//!
//! # Features
//!
//! Each kind of puzzle is a feature, and all are on by default: `lock`, `dials`, `tiles`, `blocks`, `rules`, `tiling`,
//! `logic`, `quiz`, `equations` and `bilge`.
//!
//! # Stability
//!
//! What these pages show keeps working in later releases. Hidden items and other features carry no promise. The
//! wording of messages and captions may change, and JSON objects may gain fields.

// Much is reached only through `internals`, or by a kind that a build may leave out.
#![cfg_attr(not(all(feature = "internals", feature = "default")), allow(dead_code, unused_imports))]

mod answer;
mod budget;
#[cfg(any(feature = "quiz", feature = "equations"))]
mod deductions;
mod edit;
mod engines;
mod error;
mod file;
mod keys;
mod kind;
mod kinds;
#[cfg(feature = "lang")]
mod lang;
mod moves;
mod picture;
mod play;
mod puzzle;
mod scene;
mod schema;
#[cfg(test)]
mod testing;
#[cfg(any(feature = "tiles", feature = "blocks"))]
mod way;
mod words;

pub use answer::{Answer, Step};
pub use budget::Budget;
pub use error::{Error, Place, Status};
pub use puzzle::Puzzle;

// A private field could otherwise break the promise of `Send` and `Sync` unnoticed.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Puzzle, Budget, Answer, Error)>();
};

/// For this workspace's front ends, benchmarks and fuzz targets. Anything here may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => { $(pub mod $module { #[allow(unused_imports)] pub use crate::$module::*; })* };
    }
    expose!(budget edit file keys kinds moves picture play scene schema words);

    /// Only what the benchmarks drive, since whatever is exposed escapes the lint for dead code.
    pub mod engines {
        #[cfg(feature = "search")]
        pub use crate::engines::search;
    }
}
