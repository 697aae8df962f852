//! The text of signs, and what figures say.

use unicode_width::UnicodeWidthStr;

use super::palette::{GOLD, PANEL, WHITE};
use crate::canvas::{CELL, Canvas, Color};
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::object::Behaviour;
use crate::object::kinds::figure::Figure;
use crate::sim::World;
use crate::util::text::wrap;

/// How near a sign the player has to be to read it.
const READING_DISTANCE: f32 = 20.0;

/// How near a figure talks, and for how many ticks a line of it shows: at least, and for each letter.
const TALKING_DISTANCE: f32 = 32.0;
const LINE_TICKS: usize = 70;
const LETTER_TICKS: usize = 3;

/// The figure that spoke last, and for how many ticks it has been talking.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speech {
    figure: Option<(Vec2, Figure)>,
    ticks: usize,
    is_near: bool,
}

impl Speech {
    /// Takes in a tick. A figure that has begun says all its lines, even to a player who runs on.
    pub fn observe(&mut self, world: &World) {
        let (mut nearest, mut least) = (None, TALKING_DISTANCE);
        world.objects_near(world.body().grow(TALKING_DISTANCE), |snapshot| {
            let distance = snapshot.rect.center().distance(world.body().center());
            if let Behaviour::Figure(figure) = &snapshot.object.behaviour
                && !snapshot.is_gone()
                && distance < least
            {
                (nearest, least) = (Some((snapshot.object.home, figure.clone())), distance);
            }
        });
        let home = |figure: &Option<(Vec2, Figure)>| figure.as_ref().map(|it| it.0);
        let starts =
            nearest.is_some() && (home(&nearest) != home(&self.figure) || self.line().is_none());
        (self.is_near, self.ticks) = (nearest.is_some(), if starts { 0 } else { self.ticks + 1 });
        self.figure = nearest.or(self.figure.take());
    }

    /// The line that shows now. The last one stays while the player is near.
    fn line(&self) -> Option<String> {
        let (figure, mut end) = (&self.figure.as_ref()?.1, 0);
        let mut lines = figure.text.as_deref()?.lines().filter(|line| !line.trim().is_empty());
        let last = lines.clone().next_back().filter(|_| self.is_near);
        let line = lines.find(|line| {
            end += LINE_TICKS + LETTER_TICKS * line.chars().count();
            self.ticks < end
        });
        Some(
            figure.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default()
                + line.or(last)?,
        )
    }
}

/// Shows the text of the nearest sign in reach, and what a figure says. `plain` picks the wording for a terminal
/// without key releases, and `name_keys` fills in the keys.
pub(crate) fn draw(
    canvas: &mut Canvas,
    camera: Transform,
    world: &World,
    speech: &Speech,
    plain: bool,
    name_keys: impl Fn(&str) -> String,
) {
    let (mut nearest, mut least) = (None, READING_DISTANCE);
    world.objects_near(world.body().grow(READING_DISTANCE), |snapshot| {
        let distance = snapshot.rect.center().distance(world.body().center());
        if let Behaviour::Sign(sign) = &snapshot.object.behaviour
            && !snapshot.is_gone()
            && distance < least
        {
            let text = sign.plain_text.as_ref().filter(|_| plain).or(sign.text.as_ref());
            (nearest, least) =
                (text.map(|text| (snapshot.rect.center().x, name_keys(text))), distance);
        }
    });
    // Along the bottom, which is mostly ground, unless the player is down there. Speech goes beside a sign.
    let (feet, mut used) = (camera.apply(world.body().max).y, 0.0);
    if let Some((x, text)) = nearest {
        used = draw_box(canvas, &text, GOLD, camera.apply(Vec2::X * x).x, feet, 0.0);
    }
    if let Some(line) = speech.line() {
        draw_box(canvas, &name_keys(&line), WHITE, canvas.bounds().center().x, feet, used);
    }
}

/// Draws text around `x`, `margin` dots from an edge of the picture, and returns its height.
fn draw_box(canvas: &mut Canvas, text: &str, color: Color, x: f32, feet: f32, margin: f32) -> f32 {
    let screen = canvas.bounds();
    let lines = wrap(text, 62.min(canvas.width() as usize / 2).saturating_sub(2).max(1));
    let Some(width) = lines.iter().map(|line| line.width()).max() else { return 0.0 };
    let size = vec2(width as f32 + 2.0, lines.len() as f32) * CELL;

    let low = screen.max.y - size.y - margin;
    let min = vec2(x - size.x / 2.0, if feet <= low - CELL.y { low } else { margin + CELL.y });
    let corner = (Rect { min, max: min + size }.keep_inside(screen).min / CELL).floor() * CELL;
    canvas.shade(Rect { min: corner, max: corner + size }, PANEL);
    for (row, line) in lines.iter().enumerate() {
        let padded = format!(" {line}{} ", " ".repeat(width - line.width()));
        canvas.text(corner + vec2(0.0, row as f32 * CELL.y), &padded, color);
    }
    size.y
}
