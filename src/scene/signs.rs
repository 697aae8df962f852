//! The text of signs, and what figures say.

use unicode_width::UnicodeWidthStr;

use super::palette::{GOLD, PANEL, WHITE};
use crate::canvas::{CELL, Canvas, Color};
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::object::{Behaviour, Kind};
use crate::sim::World;
use crate::util::text::wrap;

/// How near a sign the player has to be to read it.
const READING_DISTANCE: f32 = 20.0;

/// How near a figure talks, and for how many ticks a line of it shows: at least, and for each letter.
const TALKING_DISTANCE: f32 = 32.0;
const LINE_TICKS: usize = 70;
const LETTER_TICKS: usize = 3;

/// The place in the level of the nearest figure in earshot, and for how many ticks it has been talking.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Speech(Option<(Vec2, usize)>);

impl Speech {
    /// Takes in a tick.
    pub fn observe(&mut self, world: &World) {
        let (mut nearest, mut least) = (None, TALKING_DISTANCE);
        world.objects_near(world.body().grow(TALKING_DISTANCE), |snapshot| {
            let distance = snapshot.rect.center().distance(world.body().center());
            if snapshot.object.kind == Kind::Figure && !snapshot.is_gone() && distance < least {
                (nearest, least) = (Some(snapshot.object.home), distance);
            }
        });
        let ticks = self.0.filter(|talk| Some(talk.0) == nearest).map_or(0, |talk| talk.1 + 1);
        self.0 = nearest.map(|home| (home, ticks));
    }
}

/// The line that shows `ticks` after the first began. The last one stays.
fn current_line(text: &str, mut ticks: usize) -> &str {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        match ticks.checked_sub(LINE_TICKS + LETTER_TICKS * line.chars().count()) {
            Some(left) if lines.peek().is_some() => ticks = left,
            _ => return line,
        }
    }
    ""
}

/// Shows the text of the nearest sign or figure in reach. `plain` picks the wording for a terminal
/// without key releases, and `name_keys` fills in the keys.
pub(crate) fn draw(
    canvas: &mut Canvas,
    camera: Transform,
    world: &World,
    speech: Speech,
    plain: bool,
    name_keys: impl Fn(&str) -> String,
) {
    let mut nearest = None::<(f32, Vec2, String, Color)>;
    world.objects_near(world.body().grow(TALKING_DISTANCE), |snapshot| {
        let (at, home) = (snapshot.rect.center(), snapshot.object.home);
        let distance = at.distance(world.body().center());
        let (text, color) = match &snapshot.object.behaviour {
            _ if snapshot.is_gone() || nearest.as_ref().is_some_and(|best| best.0 <= distance) => {
                return;
            }
            Behaviour::Sign(sign) if distance < READING_DISTANCE => {
                let text = sign.plain_text.as_ref().filter(|_| plain).or(sign.text.as_ref());
                (text.cloned().unwrap_or_default(), GOLD)
            }
            Behaviour::Figure(figure) if distance < TALKING_DISTANCE => {
                let ticks = speech.0.filter(|talk| talk.0 == home).map_or(0, |talk| talk.1);
                let line = current_line(figure.text.as_deref().unwrap_or_default(), ticks);
                let name = figure.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
                (name + line, WHITE)
            }
            _ => return,
        };
        nearest = Some((distance, at, name_keys(&text), color));
    });
    let Some((_, sign, text, color)) = nearest else { return };
    let screen = canvas.bounds();
    let lines = wrap(&text, 62.min(canvas.width() as usize / 2).saturating_sub(2).max(1));
    let Some(width) = lines.iter().map(|line| line.width()).max() else { return };
    let size = vec2(width as f32 + 2.0, lines.len() as f32) * CELL;

    // Along the bottom, which is mostly ground, unless the player is down there.
    let (low, feet) = (screen.max.y - size.y, camera.apply(world.body().max).y);
    let top = if feet <= low - CELL.y { low } else { 0.0 };
    let min = vec2(camera.apply(sign).x - size.x / 2.0, top);
    let corner = (Rect { min, max: min + size }.keep_inside(screen).min / CELL).floor() * CELL;
    canvas.shade(Rect { min: corner, max: corner + size }, PANEL);
    for (row, line) in lines.iter().enumerate() {
        let padded = format!(" {line}{} ", " ".repeat(width - line.width()));
        canvas.text(corner + vec2(0.0, row as f32 * CELL.y), &padded, color);
    }
}
