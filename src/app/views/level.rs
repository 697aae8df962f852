use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::app::changes::Glint;
use crate::app::context::Context;
use crate::app::controls::{Action, Scheme};
use crate::app::overlay::{ContactLog, Overlay};
use crate::app::store::Unlocks;
use crate::app::widgets::{self, Viewport};
use crate::canvas::{CELL, Canvas};
use crate::level::Tile;
use crate::scene::palette::*;
use crate::scene::{self, DrawContext, LevelScene, RenderOptions, Speech};
use crate::sim::{Event, Input, State, World};
use crate::terminal::Frame;
use crate::util::text::fit;

pub struct LevelView {
    pub world: World,
    pub scene: LevelScene,
    pub contacts: ContactLog,
    /// Whether time runs too fast for the overlay to show each tick's contacts.
    pub is_full_speed: bool,
    pub glint: Option<Glint>,
    speech: Speech,
}

impl LevelView {
    pub fn new(world: World) -> Self {
        Self {
            world,
            scene: LevelScene::default(),
            contacts: ContactLog::default(),
            is_full_speed: false,
            glint: None,
            speech: Speech::default(),
        }
    }

    /// Puts on the scarf that the player has chosen.
    pub fn update_scarf(&mut self, cx: &Context) {
        self.scene.scarf_color = Some(Unlocks::scarves(&cx.save).equipped(&cx.settings).1);
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let (tick, was_on_ground) = (self.world.tick().saturating_add(1), self.world.on_ground());
        self.contacts.begin_tick(tick);
        let log = |contact| self.contacts.push(tick, contact, was_on_ground);
        let events = self.world.step_with_contacts(input, log);
        self.scene.observe(&self.world, &events);
        self.speech.observe(&self.world);
        self.glint.take_if(|glint| !glint.advance());
        events
    }

    /// Advances only the animations.
    pub fn idle(&mut self) {
        self.scene.idle_ticks += 1;
        self.scene.observe(&self.world, &[]);
        self.speech.observe(&self.world);
        self.glint.take_if(|glint| !glint.advance());
    }

    /// The picture as a player would see it, with no terminal.
    pub fn frame(&mut self, (columns, rows): (u16, u16), cx: &mut Context) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.draw(&mut buffer, &Frame::default(), cx);
        self.draw_status(&mut buffer, cx, Span::default());
        widgets::replace_symbols(&mut buffer, cx.settings.glyphs(), cx.settings.charset());
        buffer
    }

    /// The whole level at its true size, with no text.
    pub fn whole_frame(&mut self, cx: &mut Context) -> anyhow::Result<Buffer> {
        let [columns, rows] = (self.world.level().size / CELL).ceil().to_array();
        let limit = "the limit for a whole picture is 400,000 cells, which is 200,000 tiles";
        anyhow::ensure!(
            columns * rows <= 400_000.0,
            "the level is {columns}x{rows} cells; {limit}"
        );
        let mut buffer =
            Buffer::empty(Rect::new(0, 0, (columns as u16).max(20), (rows as u16).max(6)));
        let area = buffer.area;
        self.scene.ignores_sight = true;
        cx.paint(&mut buffer, area, |canvas, options, _| {
            self.scene.draw(canvas, &self.world, RenderOptions { zoom: Some(1.0), ..options }, 1.0)
        });
        widgets::replace_symbols(&mut buffer, cx.settings.glyphs(), cx.settings.charset());
        Ok(buffer)
    }

    /// Draws everything but the last row.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.draw_in(buffer, widgets::split_bottom(buffer.area, 1).0, frame, cx, |_, _| {});
    }

    /// Draws the picture in `area`, with `extra` on top of the level.
    pub fn draw_in(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        frame: &Frame,
        cx: &mut Context,
        extra: impl FnOnce(&mut Canvas, &DrawContext),
    ) -> Viewport {
        self.update_scarf(cx);
        let world = &self.world;
        let overlay =
            cx.debug.then(|| Overlay::new(area, world, &self.contacts, self.is_full_speed));
        let magnified = overlay.as_ref().and_then(|overlay| overlay.draw(buffer, frame, cx));
        let area = overlay.as_ref().map_or(area, |overlay| overlay.picture);
        let plain = cx.controller.scheme != Scheme::Releases;
        let camera = cx.paint(buffer, area, |canvas, options, settings| {
            let camera = self.scene.draw(canvas, world, options, frame.blend);
            canvas.transformed(camera, |canvas| {
                extra(canvas, &DrawContext::new(world, options, 1.0));
                if let Some(glint) = &self.glint {
                    glint.draw(canvas, world.level(), options.reduced_motion);
                }
                overlay.iter().for_each(|overlay| overlay.mark(canvas, magnified));
            });
            if !options.debug {
                scene::draw_sign(canvas, camera, world, &self.speech, plain, |text| {
                    settings.bindings.name_keys(text)
                });
            }
            camera
        });
        // With a dot to spare for the ears and the feet.
        let body = world.body().grow(1.0);
        let [top, bottom] =
            [body.min, body.max].map(|point| (camera.apply(point).y / CELL.y) as u16);
        let player = Rect {
            y: area.y.saturating_add(top),
            height: (bottom - top).saturating_add(1),
            ..area
        };
        cx.notices.keep_clear = Some((area, player));
        Viewport::new(area, camera)
    }

    /// The name, the coins and the time.
    pub fn status_text(&self, width: u16) -> Line<'static> {
        let (world, level) = (&self.world, self.world.level());
        let mut line = Line::from(
            fit(level.name(), usize::from(width / 2).saturating_sub(16).max(8)).fg(WHITE),
        );
        if level.map.count(Tile::Coin) > 0 {
            line.push_span(format!(" ●{}/{}", world.coins(), level.map.count(Tile::Coin)).fg(GOLD));
        }
        if level.has_goal() {
            let won = world.state() == State::Won;
            line.push_span(
                format!(
                    " {}",
                    widgets::format_time(if won { world.state_since } else { world.tick() }, 1)
                )
                .fg(GREY),
            );
        }
        line
    }

    /// The last row, for a player at the keys, with `more` after the time.
    pub fn draw_status(&self, buffer: &mut Buffer, cx: &Context, more: Span<'static>) {
        let bindings = &cx.settings.bindings;
        let mut status = self.status_text(buffer.area.width);
        status.push_span(more);
        let [jump, dash, down] =
            [Action::Jump, Action::Dash, Action::Down].map(|action| bindings.label(action));
        let sideways = bindings.label(Action::Left) + &bindings.label(Action::Right);
        // The most needed first, since those that do not fit are left out.
        let mut keys = vec![("?", "help"), (jump.as_str(), "jump")];
        keys.extend((cx.controller.scheme != Scheme::Releases).then_some((down.as_str(), "stop")));
        keys.extend(self.world.level().tuning.dash.then_some((dash.as_str(), "dash")));
        keys.extend([("Esc", "pause"), (&sideways, "move")]);
        widgets::game_footer(buffer, status, &keys);
    }
}
