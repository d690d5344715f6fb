//! Solvers that know no game.

#[cfg(feature = "tiling")]
pub mod cover;
#[cfg(feature = "lock")]
pub mod integer;
#[cfg(feature = "dials")]
pub mod modular;
pub mod parts;
mod route;
#[cfg(feature = "sat")]
pub mod sat;
#[cfg(feature = "search")]
pub mod search;

pub use route::Route;
