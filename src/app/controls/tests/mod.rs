//! The schemes, fed the bytes of a keyboard in simulated time and played through the real rules.

mod campaign;
mod challenges;
mod harness;
mod novice;
mod schemes;
