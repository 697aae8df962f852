use unicode_width::UnicodeWidthStr;

use super::prelude::*;
use crate::object::kinds::boss::{Attack, BEAM_RANGE, Boss, Stance, VOLLEY};
use crate::util::text::fit;

impl Art for Boss {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (stance, center, aim) =
            (self.stance(frame.snapshot), frame.rect.center(), Self::aim(frame.snapshot));
        let (ink, shake) = match stance {
            Stance::Beaten => return,
            Stance::Asleep => (DORMANT, 0.0),
            // Twice a second, which is no flash.
            Stance::Recovering if (frame.cx.time() / 15).is_multiple_of(2) => {
                (strong(rgb(0xffd7ff), HAZARD), 0.0)
            }
            Stance::Recovering => (strong(rgb(0xd7afd7), HAZARD), 0.0),
            Stance::Warning(..) => (strong(ORANGE, HAZARD), (frame.cx.time() / 4 % 2) as f32),
            Stance::Resting | Stance::Attacking(..) => (DANGER, 0.0),
        };
        let beam = frame.cx.world.colliders().beam(aim, BEAM_RANGE, 0.0);
        let target = frame.snapshot.state.map_or(center, |state| state.target);
        // Not the scarf's orange.
        let warning = strong(rgb(0xffff5f), OBJECT);
        match stance {
            Stance::Warning(Attack::Beam, _) => beam
                .segments()
                .iter()
                .for_each(|it| canvas.dotted_line(it.start, it.end, 2.0, DANGER)),
            Stance::Warning(attack, _) => {
                canvas.dotted_line(center, target, 2.0, warning);
                for turn in VOLLEY.into_iter().filter(|_| attack == Attack::Shots) {
                    let end = center + turn.rotate(aim.direction) * (self.radius + 20.0);
                    canvas.dotted_line(center, end, 3.0, warning);
                }
                if attack == Attack::Charge {
                    canvas.outline(Circle::new(target, self.radius), warning);
                }
            }
            Stance::Attacking(Attack::Beam, _) => beam
                .segments()
                .iter()
                .for_each(|it| canvas.thick_line(it.start, it.end, 2.0, DANGER)),
            _ => {}
        }
        let leftward = frame.cx.world.body().center().x < center.x;
        let pose = frame
            .pose_at(SpriteId::Boss, if stance == Stance::Asleep { 0 } else { frame.cx.time() });
        let pose = pose
            .centered(center + Vec2::X * shake)
            .scale((self.radius / 6.0).round().max(1.0))
            .flip(leftward);
        // The theme's colour is for when it hurts; the others say that it is about to, or does not.
        pose.draw_in(canvas, if ink == DANGER { pose.ink(ink) } else { ink });
        if stance != Stance::Recovering && self.is_shielded(frame.snapshot) {
            canvas.outline(
                Circle::new(snap(center, canvas.zoom()), self.radius * 1.3 + 3.0),
                strong(CYAN, OBJECT),
            );
        }
        if stance != Stance::Asleep {
            draw_health(
                canvas,
                self.name.as_deref().unwrap_or("Boss"),
                self.health_left(frame.snapshot),
                self.health(),
            );
        }
    }

    fn spark_color(&self) -> Color {
        GOLD
    }
}

/// Its name at the top of the picture, with a mark for each hit that it takes.
fn draw_health(canvas: &mut Canvas, name: &str, left: u32, all: u32) {
    let (view, zoom, name) = (canvas.view(), canvas.zoom(), format!(" {} ", fit(name, 24)));
    let (name_width, step) = (name.width() as f32 * 2.0, (72.0 / all as f32).min(12.0));
    let width = name_width + step * all as f32 + 2.0;
    // On whole cells, so that the bar holds still while the camera moves.
    let left_edge = ((view.size().x * zoom - width) / 4.0).floor() * 2.0;
    let block = |x: f32, y: f32, width: f32, height: f32| {
        let min = view.min + vec2(left_edge + x, y) / zoom;
        Rect { min, max: min + vec2(width, height) / zoom }
    };
    canvas.fill(block(0.0, 0.0, width, 4.0), Ink::ERASER.priority(PICKUP));
    canvas.shade(block(0.0, 0.0, width, 4.0), PANEL);
    canvas.text(block(1.0, 2.0, 0.0, 0.0).min, &name, WHITE);
    for hit in 0..all {
        let (color, height) = if hit < left { (RED, 4.0) } else { (GREY, 1.0) };
        let x = name_width + step * hit as f32;
        canvas.fill(block(x, 4.0 - height, (step - 2.0).max(1.0), height), strong(color, OVERLAY));
    }
}
