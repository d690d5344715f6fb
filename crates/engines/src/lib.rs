//! Solvers that know no game.

pub mod cover;
pub mod deductions;
pub mod integer;
pub mod modular;
pub mod parts;
pub mod sat;
pub mod search;
