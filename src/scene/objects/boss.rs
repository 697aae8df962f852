use super::prelude::*;
use crate::object::kinds::boss::{Attack, BEAM_RANGE, Boss, Stance};

impl Art for Boss {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (stance, center, aim) =
            (self.stance(frame.snapshot), frame.rect.center(), Self::aim(frame.snapshot));
        let (ink, shake) = match stance {
            Stance::Beaten => return,
            Stance::Asleep => (DORMANT, 0.0),
            // Twice a second, which is no flash.
            Stance::Recovering if (frame.cx.time() / 15).is_multiple_of(2) => {
                (strong(STONE, HAZARD), 0.0)
            }
            Stance::Recovering => (DORMANT, 0.0),
            Stance::Warning(..) => (strong(ORANGE, HAZARD), (frame.cx.time() / 4 % 2) as f32),
            Stance::Resting | Stance::Attacking(..) => (DANGER, 0.0),
        };
        let beam = frame.cx.world.colliders().beam(aim, BEAM_RANGE, 0.0);
        let target = frame.snapshot.state.map_or(center, |state| state.target);
        let warning = strong(ORANGE, PROP);
        match stance {
            Stance::Warning(Attack::Beam, _) => beam
                .segments()
                .iter()
                .for_each(|it| canvas.dotted_line(it.start, it.end, 2.0, warning)),
            Stance::Warning(attack, _) => {
                canvas.dotted_line(center, target, 3.0, warning);
                if attack == Attack::Charge {
                    canvas.outline(Circle::new(target, self.radius), warning.halftone(0.5));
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
        if stance != Stance::Asleep {
            draw_health(canvas, self.health_left(frame.snapshot), self.health());
        }
    }

    fn spark_color(&self) -> Color {
        GOLD
    }
}

/// A bar along the top of the picture, with a block for each hit that is left.
fn draw_health(canvas: &mut Canvas, left: u32, all: u32) {
    let (view, step) = (canvas.view(), (96.0 / all as f32).min(16.0));
    let bar =
        Rect::from_center(vec2(view.center().x, view.min.y + 10.0), vec2(step * all as f32, 4.0));
    canvas.fill(bar.grow(3.0), Ink::ERASER.priority(PICKUP));
    for hit in 0..all {
        let block = Rect::new(bar.min.x + step * hit as f32, bar.min.y, (step - 2.0).max(1.0), 4.0);
        canvas.fill(
            block,
            if hit < left { strong(RED, OVERLAY) } else { ink(DIM, OVERLAY).halftone(0.25) },
        );
    }
}
