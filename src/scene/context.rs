//! What all of a level's art is drawn from.

use std::cell::OnceCell;

use super::options::RenderOptions;
use super::palette::theme_color;
use super::pose::Pose;
use crate::canvas::Color;
use crate::level::Theme;
use crate::level::theme::{ColorRole, SpriteId};
use crate::object::{Behaviour, Rgb};
use crate::sim::World;

pub(crate) struct DrawContext<'a> {
    pub world: &'a World,
    pub options: RenderOptions,
    /// The interpolation factor, from 0 at the previous tick to 1 at this one.
    pub blend: f32,
    /// The tick for animations. It runs on while the world waits for the first key.
    pub tick: u32,
    /// Whether the player is a ghost that shows the way.
    pub is_ghost: bool,
    /// The colours of the level's keys and doors, in order.
    key_colors: OnceCell<Vec<Rgb>>,
}

impl<'a> DrawContext<'a> {
    pub fn new(world: &'a World, options: RenderOptions, blend: f32) -> Self {
        Self {
            world,
            options,
            blend,
            tick: world.tick(),
            is_ghost: false,
            key_colors: OnceCell::new(),
        }
    }

    pub fn theme(&self) -> &'a Theme {
        &self.world.level().theme
    }

    pub fn color(&self, role: ColorRole) -> Color {
        theme_color(self.theme().palette(self.options.depth).get(role))
    }

    /// The tick for decorative animation. It stands still under reduced motion.
    pub fn time(&self) -> u32 {
        if self.options.reduced_motion { 0 } else { self.tick }
    }

    /// A sprite at `tick` of its animation.
    pub fn pose(&self, sprite: SpriteId, tick: u32) -> Pose<'a> {
        Pose::new(self.theme().sprites.get(sprite), tick)
    }

    /// The emblem that tells a key or a door of this colour from the level's others.
    pub fn emblem(&self, color: Option<Rgb>) -> Pose<'a> {
        let colors = self.key_colors.get_or_init(|| {
            let objects = self.world.statics.objects.iter();
            let colors = objects.filter_map(|object| match &object.behaviour {
                Behaviour::Key(key) => key.color,
                Behaviour::Door(door) => door.color,
                _ => None,
            });
            Vec::from_iter(std::collections::BTreeSet::from_iter(colors))
        });
        let index = color.map_or(0, |color| 1 + colors.partition_point(|&other| other < color));
        self.pose(SpriteId::Emblem, 0).frame(index as u32)
    }
}
