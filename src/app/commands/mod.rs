//! The commands that show no screen of the game. Each says whether the answer was yes.

mod check;
mod doctor;
mod measure;
mod new;
mod simulate;
mod solve;

pub(super) use check::check;
pub(super) use doctor::doctor;
pub(super) use measure::measure;
pub(super) use new::new;
pub(super) use simulate::{shot, trace, verify};
pub(super) use solve::{Solve, solve};
