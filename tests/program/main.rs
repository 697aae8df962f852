//! The real binary, run as a user runs it. What needs a pseudo-terminal runs only on Unix.

mod check;
mod commands;
#[cfg(unix)]
mod data_loss;
#[cfg(unix)]
mod editor;
mod folder;
#[cfg(unix)]
mod input;
#[cfg(unix)]
mod keyboards;
#[cfg(unix)]
mod live_editing;
mod maps;
mod measure;
#[cfg(unix)]
mod music;
#[cfg(unix)]
mod overlay;
#[cfg(unix)]
mod overwriting;
mod packs_and_exports;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod sandbox;
#[cfg(unix)]
#[cfg(unix)]
mod screens;
#[cfg(unix)]
mod sharing;
#[cfg(unix)]
mod stuck;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod systems;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod themes_and_sound;
#[cfg(windows)]
mod windows;
