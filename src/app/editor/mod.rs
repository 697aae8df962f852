use super::screens::Title;
use super::shell::*;
use anyhow::Result;
use std::path::Path;
pub struct Editor;
impl Editor {
    pub fn open(_: &Path, cx: &mut Context) -> Result<Title> {
        Ok(Title::new(cx))
    }
    pub fn on(_: &super::store::library::Entry, cx: &mut Context) -> Result<Title> {
        Ok(Title::new(cx))
    }
    pub fn on_copy(_: &str, _: &[u8], cx: &mut Context) -> Result<Title> {
        Ok(Title::new(cx))
    }
}
