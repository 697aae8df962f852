pub const SCENES: [&str; 6] = ["closest", "quadratic", "lasers", "boxes", "lines", "crowd"];
pub struct Playground;
impl Playground {
    pub fn open(_: usize, _: Option<&std::path::Path>) -> anyhow::Result<super::screens::Title> {
        anyhow::bail!("")
    }
}
