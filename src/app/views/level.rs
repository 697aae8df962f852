use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::app::context::Context;
use crate::app::controls::{Action, Scheme};
use crate::app::store::Unlocks;
use crate::app::widgets;
use crate::level::Tile;
use crate::replay::Run;
use crate::scene::palette::*;
use crate::scene::{self, DrawContext, LevelScene};
use crate::sim::{Event, Input, World};
use crate::terminal::Frame;
use crate::util::text::fit;

pub struct LevelView {
    pub world: World,
    pub scene: LevelScene,
}

impl LevelView {
    pub fn new(world: World) -> Self {
        Self { world, scene: LevelScene::default() }
    }

    /// Puts on the scarf that the player has chosen.
    pub fn update_scarf(&mut self, cx: &Context) {
        self.scene.scarf_color = Some(Unlocks::scarves(&cx.save).equipped(&cx.settings).1);
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        self.scene.contacts.clear();
        let events = self.world.step_with_contacts(input, |push| self.scene.contacts.push(push));
        self.scene.observe(&self.world, &events);
        events
    }

    /// The picture as a player would see it, with no terminal.
    pub fn frame(&mut self, (columns, rows): (u16, u16), cx: &mut Context) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.draw(&mut buffer, &Frame::default(), cx, None);
        self.draw_status(&mut buffer, cx, Span::default());
        widgets::replace_symbols(&mut buffer, cx.settings.glyphs(), cx.settings.charset());
        buffer
    }

    /// Draws everything but the last row.
    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        ghost: Option<&Run>,
    ) {
        let (area, plain) =
            (widgets::split_bottom(buffer.area, 1).0, cx.controller.scheme != Scheme::Releases);
        self.update_scarf(cx);
        cx.paint(buffer, area, |canvas, options, settings| {
            let camera = self.scene.draw(canvas, &self.world, options, frame.blend);
            if let Some(ghost) = ghost.filter(|_| settings.ghost) {
                canvas.transformed(camera, |canvas| {
                    scene::draw_ghost(
                        canvas,
                        &DrawContext::new(&self.world, options, 1.0),
                        |tick| ghost.position(tick),
                    );
                });
            }
            if !options.debug {
                scene::draw_sign(canvas, camera, &self.world, plain, |text| {
                    settings.bindings.name_keys(text)
                });
            }
        });
        if cx.debug {
            self.draw_readout(buffer, Rect { height: area.height.min(2), ..area }, frame);
        }
    }

    fn draw_readout(&self, buffer: &mut Buffer, area: Rect, frame: &Frame) {
        let (at, velocity) = (self.world.body().min, self.world.velocity() + 0.0);
        let footing =
            if self.world.on_ground() { " On Ground".fg(GREEN) } else { " In Air   ".fg(CYAN) };
        let motion = format!(
            "  x {:.1}  y {:.1}  vx {:.0}  vy {:.0}  tick {}",
            at.x,
            at.y,
            velocity.x,
            velocity.y,
            self.world.tick()
        );
        let cost = format!("  {:.0} fps  {} B/frame", frame.rate, frame.bytes);
        let key = [
            (" body", GREEN),
            (" hurt", RED),
            (" tile", BLUE),
            (" object", CYAN),
            (" one-way", WOOD),
            (" slope", PINK),
            (" pickup", GOLD),
            (" overlap+push", ORANGE),
            (" queried", GREY),
        ];
        widgets::fill(buffer, area);
        widgets::lines(
            buffer,
            area,
            &[
                Line::from(vec![footing, motion.into(), cost.fg(GREY)]),
                key.map(|(name, color)| format!("{name} ").fg(color)).into_iter().collect(),
            ],
        );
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
            let won = world.state() == crate::sim::State::Won;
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

    /// The last row, for a player at the keys, with `more` after its facts.
    pub fn draw_status(&self, buffer: &mut Buffer, cx: &Context, more: Span<'static>) {
        let (area, bindings, scheme) =
            (widgets::split_bottom(buffer.area, 1).1, &cx.settings.bindings, cx.controller.scheme);
        let mut status = self.status_text(area.width);
        status.push_span(more);
        let arrow = match cx.controller.side() {
            0.0 => ' ',
            ..0.0 => '◂',
            _ => '▸',
        };
        status.push_span(format!(" {}{arrow}", scheme.name()).fg(CYAN));

        let [jump, dash, down] =
            [Action::Jump, Action::Dash, Action::Down].map(|action| bindings.label(action));
        let sideways = bindings.label(Action::Left) + &bindings.label(Action::Right);
        let mut keys = vec![(jump.as_str(), "jump")];
        keys.extend((scheme != Scheme::Releases).then_some((down.as_str(), "stop")));
        keys.extend(self.world.level().tuning.dash.then_some((dash.as_str(), "dash")));
        keys.extend([("?", "help"), ("Esc", "pause"), ("b", "bounds")]);
        // Help is never the one to be left out.
        let room = usize::from(area.width).saturating_sub(status.width() + 4);
        let needed = widgets::hints(&keys[..keys.len() - 2], usize::MAX).width();
        if room >= needed + 9 {
            keys.insert(0, (&sideways, "move"));
        } else if room < needed {
            keys.rotate_right(3);
        }
        widgets::status_line(buffer, area, status, &keys);
    }
}
