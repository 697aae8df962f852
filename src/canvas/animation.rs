use super::Sprite;

/// A sequence of sprites. It has no clock of its own, so one serves any number of figures.
///
/// ```
/// # use dotdash::prelude::*;
/// let sheet = Sprite::from_art(&["#..#", "#..#"]);
/// let blink = Animation::new(sheet.frames(2, 2), 10).unwrap();
/// assert_ne!(blink.frame(9), blink.frame(10));
/// assert_eq!(blink.frame(blink.ticks()), blink.frame(0));
/// assert_eq!(blink.once(20), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    frames: Vec<Sprite>,
    ticks_each: u32,
}

impl Animation {
    /// Each frame shows for `ticks_each`. `None` if there is no frame, or `ticks_each` is 0.
    pub fn new(frames: Vec<Sprite>, ticks_each: u32) -> Option<Self> {
        (!frames.is_empty() && ticks_each > 0).then_some(Self { frames, ticks_each })
    }

    /// How long one loop lasts.
    pub fn ticks(&self) -> u32 {
        self.ticks_each.saturating_mul(self.frames.len() as u32)
    }

    /// The frame so many ticks after the start, looping for ever.
    pub fn frame(&self, tick: u32) -> &Sprite {
        &self.frames[(tick / self.ticks_each) as usize % self.frames.len()]
    }

    /// The same without looping: `None` after the last frame.
    pub fn once(&self, tick: u32) -> Option<&Sprite> {
        self.frames.get((tick / self.ticks_each) as usize)
    }
}
