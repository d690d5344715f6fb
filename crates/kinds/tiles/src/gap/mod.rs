//! The `gap` rule, on which every tile has one home and one gap does all the moving.
//!
//! [`peel`] always gives a route on a rectangle, [`beam`] a shorter one, and [`patterns`] the bound for a proof.

mod beam;
mod board;
mod disorder;
mod exact;
mod fill;
mod improve;
mod layout;
mod patterns;
mod peel;
mod sweep;
#[cfg(test)]
mod tests;

pub use exact::{prove, suits_patterns};
pub use improve::Improver;
