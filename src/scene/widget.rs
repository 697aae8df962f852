use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use super::palette::BLACK;
use super::{LevelScene, RenderOptions};
use crate::canvas::{Canvas, Glyphs};
use crate::geom::Transform;
use crate::sim::{Event, World};

/// Draws a [`World`] with the game's own art. It keeps what the rules do not: the camera, the
/// particles and the scarf.
///
/// ```
/// use dotdash::level::Level;
/// use dotdash::prelude::*;
/// use dotdash::ratatui::layout::Rect as Area;
/// use dotdash::scene::WorldView;
/// use dotdash::sim::{Input, World};
///
/// let mut world = World::new(Level::parse("@  o  F\n#######", "stroll")?);
/// let mut view = WorldView::default();
/// let events = world.step(Input::RIGHT);
/// view.observe(&world, &events);
///
/// let mut buffer = Buffer::empty(Area::new(0, 0, 40, 12));
/// view.widget(&world).render(buffer.area, &mut buffer);
/// assert!(buffer.content.iter().any(|cell| cell.symbol() != " "));
/// # Ok::<(), dotdash::level::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WorldView {
    /// Whether to show the bounds of everything over the dimmed art.
    pub debug: bool,
    /// The characters that the widget draws with.
    pub glyphs: Glyphs,
    scene: LevelScene,
    canvas: Canvas,
}

impl WorldView {
    /// Call this with each step's events, to move the camera and the particles.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.scene.observe(world, events);
    }

    /// A widget that fills its area with `world`.
    pub fn widget<'a>(&'a mut self, world: &'a World) -> impl Widget + 'a {
        WorldWidget { view: self, world }
    }

    /// Draws on a canvas of your own, and returns the camera, for what you draw on top.
    ///
    /// ```
    /// # use dotdash::{level::Level, prelude::*, scene::WorldView, sim::World};
    /// let (world, mut canvas) = (World::new(Level::parse("@\n#", "spot")?), Canvas::new(80, 24));
    /// let camera = WorldView::default().draw(&mut canvas, &world);
    /// assert!(canvas.bounds().contains(camera.apply(world.body().center())));
    /// canvas.transformed(camera, |canvas| canvas.outline(world.body().grow(2.0), Color::Red));
    /// # Ok::<(), dotdash::level::LevelError>(())
    /// ```
    pub fn draw(&mut self, canvas: &mut Canvas, world: &World) -> Transform {
        let Self { debug, glyphs, .. } = *self;
        let options = RenderOptions { glyphs, debug, reveal_secrets: debug, ..Default::default() };
        self.scene.draw(canvas, world, options, 1.0)
    }
}

struct WorldWidget<'a> {
    view: &'a mut WorldView,
    world: &'a World,
}

impl Widget for WorldWidget<'_> {
    fn render(self, area: Area, buffer: &mut Buffer) {
        let mut canvas = std::mem::take(&mut self.view.canvas);
        canvas.reset(area.width, area.height, BLACK);
        canvas.set_glyphs(self.view.glyphs);
        self.view.draw(&mut canvas, self.world);
        canvas.render(area, buffer);
        self.view.canvas = canvas;
    }
}
