//! What only Windows does to files.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use crate::folder::Folder;

#[test]
fn a_file_that_a_scanner_holds_is_replaced_once_it_is_let_go() {
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::new();
    folder.write("a.png", "old");
    let scanner = File::options().read(true).share_mode(FILE_SHARE_READ).open(folder.path("a.png"));
    let mut child = folder.command(&["shot", "1-1", "-o", "a.png", "--force"]).spawn().unwrap();
    let is_written = || {
        let files = fs::read_dir(folder.path("")).unwrap().flatten();
        files.into_iter().any(|file| file.file_name().to_string_lossy().ends_with(".tmp"))
    };
    while !is_written() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    // Long enough for the first try at renaming to fail.
    std::thread::sleep(Duration::from_millis(200));
    drop(scanner.unwrap());
    assert!(child.wait().unwrap().success());
    assert!(fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}
