//! The schemes, fed the bytes of a keyboard in simulated time and played through the real rules.

mod campaign;
mod desk;
mod moves;
mod person;
mod schemes;
