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
//! `logic`, `quiz`, `equations` and `bilge`. So is `catalogue`, which reads files that name a puzzle or declare fields.
//!
//! # Stability
//!
//! What these pages show keeps working in later releases. Hidden items and other features carry no promise. The
//! wording of messages and captions may change, and JSON objects may gain fields.

// Some is reached only through `internals`, or by a kind that a build may leave out.
#![cfg_attr(not(all(feature = "internals", feature = "default")), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "catalogue")]
mod catalogue;
mod form;
mod kinds;
mod puzzle;
mod schema;

pub use puzzle::Puzzle;
pub use unstuck_base::answer::{Answer, Step};
pub use unstuck_base::budget::Budget;
pub use unstuck_base::error::{Error, Place, Status};

// A private field could otherwise break the promise of `Send` and `Sync` unnoticed.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Puzzle, Budget, Answer, Error)>();
};

/// For this workspace's front ends, benchmarks and fuzz targets. Anything here may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use unstuck_base::{budget, edit, field, file, keys, moves, picture, play, scene, words};

    #[cfg(feature = "catalogue")]
    pub mod catalogue {
        pub use crate::catalogue::*;
    }

    pub mod form {
        pub use crate::form::*;
    }

    pub mod kinds {
        pub use crate::kinds::*;
    }

    pub mod schema {
        pub use crate::schema::*;
    }
}
