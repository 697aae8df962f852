//! The commands that show no screen of the game. Each returns whether it succeeded.

mod check;
mod doctor;
mod export;
mod generate;
mod import;
mod measure;
mod new;
mod pack;
mod simulate;
mod solve;

pub(super) use check::check;
pub(super) use doctor::doctor;
pub(super) use export::export;
pub(super) use generate::{Generate, generate, past_day};
pub(super) use import::{Import, import};
pub(super) use measure::measure;
pub(super) use new::{new, new_pack};
pub(super) use pack::pack;
pub(super) use simulate::{Shot, shot, size, trace, verify};
pub(super) use solve::{Solve, solve};
