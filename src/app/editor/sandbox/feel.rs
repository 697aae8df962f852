//! The sandbox's sliders, its presets for them, and its choice of resolver.

use super::{ARC_TICKS, Sandbox};
use crate::app::context::Context;
use crate::app::document::Owner;
use crate::app::editor::draft::edit;
use crate::app::notices::Topic;
use crate::level::tuning::{Slot, Tuning};

pub(super) struct Slider {
    pub name: &'static str,
    /// The key in `[physics]`.
    key: &'static str,
    min: f32,
    max: f32,
    step: f32,
}

const fn slider(name: &'static str, key: &'static str, [min, max, step]: [f32; 3]) -> Slider {
    Slider { name, key, min, max, step }
}

pub(super) const SLIDERS: [Slider; 6] = [
    slider("gravity", "gravity", [40.0, 1200.0, 40.0]),
    slider("jump", "jump_speed", [40.0, 256.0, 8.0]),
    slider("speed", "run_speed", [16.0, 128.0, 4.0]),
    slider("grip", "acceleration", [40.0, 1600.0, 40.0]),
    slider("bounce", "bounce", [0.0, 1.0, 0.05]),
    slider("air jumps", "air_jumps", [0.0, 3.0, 1.0]),
];

/// A value for each slider.
const FEELS: [(&str, [f32; SLIDERS.len()]); 5] = [
    ("usual", [480.0, 128.0, 52.0, 720.0, 0.6, 0.0]),
    ("floaty", [240.0, 88.0, 44.0, 400.0, 0.7, 1.0]),
    ("tight", [1040.0, 200.0, 68.0, 1600.0, 0.4, 0.0]),
    ("icy", [480.0, 128.0, 68.0, 80.0, 0.6, 0.0]),
    ("the moon", [80.0, 72.0, 36.0, 240.0, 0.8, 0.0]),
];

impl Slider {
    pub fn value(&self, tuning: &Tuning) -> f32 {
        match tuning.clone().slot(self.key) {
            Some(Slot::Number(value, _)) => *value,
            _ => self.min,
        }
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
    }

    pub fn at(&self, share: f32) -> f32 {
        self.stepped(self.min + share * (self.max - self.min), 0.0)
    }

    /// The value that is so many steps on from the one nearest to `value`.
    pub fn stepped(&self, value: f32, steps: f32) -> f32 {
        let value = (((value / self.step).round() + steps) * self.step).clamp(self.min, self.max);
        (value * 100.0).round() / 100.0
    }
}

impl Sandbox {
    /// Sets sliders, by their indices.
    pub(super) fn set_physics(&mut self, values: impl IntoIterator<Item = (usize, f32)>) {
        self.editor.change(&edit(self.editor.draft.text(), |tables| {
            for (slider, value) in values {
                tables.set(Owner::Physics, SLIDERS[slider].key, value.to_string().parse().ok());
            }
        }));
        self.arc_until = self.session.world().tick() + ARC_TICKS;
    }

    fn feel(&self) -> Option<usize> {
        let values = SLIDERS.each_ref().map(|slider| slider.value(&self.session.level.tuning));
        FEELS.iter().position(|feel| feel.1 == values)
    }

    pub(super) fn feel_name(&self) -> &'static str {
        self.feel().map_or("your own", |feel| FEELS[feel].0)
    }

    pub(super) fn next_feel(&mut self, cx: &mut Context) {
        let next = self.feel().map_or(0, |feel| (feel + 1) % FEELS.len());
        self.set_physics(FEELS[next].1.into_iter().enumerate());
        cx.notices.show(Some(Topic::Sandbox), format!("Feel: {}", FEELS[next].0));
    }

    pub(super) fn swap_resolver(&mut self, cx: &mut Context) {
        let had_guards = self.session.level.tuning.resolver_guards;
        let value = had_guards.then(|| false.into());
        self.editor.change(&self.editor.draft.with_value(Owner::Physics, "resolver_guards", value));
        let text = match had_guards {
            true => {
                "Textbook: move, then take the shortest way out of each tile. No guards.\nRun left to snag on the floor's seams. Dash ({dash}) at the thin wall."
            }
            false => "Ours: the same step, with guards against seams and tunnelling.",
        };
        cx.notices.show(Some(Topic::Sandbox), cx.settings.bindings.name_keys(text));
    }
}
