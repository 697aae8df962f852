//! What Windows knows of the console and the keyboard, and crossterm does not pass on.
#![allow(unsafe_code, reason = "no dependency wraps these four calls")]

// SAFETY: these are the documented signatures, and the functions marked safe take no pointer.
#[link(name = "user32")]
unsafe extern "system" {
    safe fn VkKeyScanW(character: u16) -> i16;
    safe fn MapVirtualKeyW(code: u32, direction: u32) -> u32;
    #[cfg(feature = "app")]
    fn GetClassNameW(window: isize, name: *mut u16, capacity: i32) -> i32;
}

#[cfg(feature = "app")]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetConsoleWindow() -> isize;
}

/// The scan code of the key that types `character`, in the layout that the program began with.
pub(super) fn scan_code(character: char) -> Option<u8> {
    const VIRTUAL_KEY_TO_SCAN_CODE: u32 = 0;
    let key = u16::try_from(VkKeyScanW(u16::try_from(character).ok()?)).ok()?;
    u8::try_from(MapVirtualKeyW((key & 0xff).into(), VIRTUAL_KEY_TO_SCAN_CODE)).ok()
}

/// Whether conhost draws the window itself. `WT_SESSION` cannot tell: Windows Terminal does not set
/// it for a program that was started from outside.
#[cfg(feature = "app")]
pub(super) fn is_old_console() -> bool {
    let mut name = [0; 32];
    // SAFETY: it writes no more than the capacity that it is given, and fails on a bad window.
    let length = unsafe { GetClassNameW(GetConsoleWindow(), name.as_mut_ptr(), name.len() as i32) };
    name.into_iter().take(length as usize).eq("ConsoleWindowClass".encode_utf16())
}
