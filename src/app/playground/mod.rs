//! The geometry playground: seven exhibits, and the handles, panel and keys that they share.

mod bodies;
mod boxes;
mod closest;
mod crowd;
mod exhibit;
mod lasers;
mod lines;
mod polygons;
mod quadratic;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::files;
use crate::app::widgets::{self, Buttons, KeyMap, Viewport};
use crate::canvas::Sprite;
use crate::geom::{Circle, Vec2};
use crate::scene::framing;
use crate::scene::palette::*;
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};
use exhibit::{Exhibit, FIELD, dashed};

pub const SCENES: [&str; 7] =
    ["closest", "quadratic", "lasers", "boxes", "lines", "crowd", "polygons"];

const PANEL_WIDTH: u16 = 26;
const MAX_SPRITE_BYTES: usize = 64 << 20;
/// Five degrees.
const TURN: f32 = std::f32::consts::PI / 36.0;
/// How near a click has to be to take a handle, in dots of the screen.
const GRIP: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Scene,
    Next,
    Previous,
    Move(Vec2),
    Turn(f32),
    Reset,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("1-7", Command::Scene)], "choose a scene"),
    (&[("Tab", Command::Next)], "choose a shape or a handle, as a click does"),
    (&[("BackTab", Command::Previous)], ""),
    (
        &[
            ("←", Command::Move(Vec2::NEG_X)),
            ("↑", Command::Move(Vec2::NEG_Y)),
            ("↓", Command::Move(Vec2::Y)),
            ("→", Command::Move(Vec2::X)),
        ],
        "move it, as a drag does",
    ),
    (&[("[", Command::Turn(-1.0)), ("]", Command::Turn(1.0))], "turn it, as the wheel does"),
    (&[("r", Command::Reset)], "reset the scene"),
]);

pub struct Playground {
    scene: usize,
    exhibit: Box<dyn Exhibit>,
    sprite: Option<Rc<Sprite>>,
    chosen: usize,
    /// Where the mouse was, while it drags.
    dragging: Option<Vec2>,
    last_arrow: Duration,
    viewport: Viewport,
    buttons: Buttons<KeyCode>,
}

fn exhibit(scene: usize, sprite: Option<&Rc<Sprite>>) -> Box<dyn Exhibit> {
    match scene {
        0 => Box::new(closest::Closest::default()),
        1 => Box::new(quadratic::Crossing::default()),
        2 => Box::new(lasers::Lasers::default()),
        3 => Box::new(boxes::Boxes::new(sprite.cloned())),
        4 => Box::new(lines::Lines::default()),
        5 => Box::new(crowd::Throng::default()),
        _ => Box::new(polygons::Polygons::default()),
    }
}

impl Playground {
    pub fn open(scene: Option<usize>, sprite: Option<&Path>) -> Result<Self> {
        let load = |path: &Path| -> Result<Sprite> {
            let bytes = files::read(path, MAX_SPRITE_BYTES)?;
            ensure!(bytes.len() <= MAX_SPRITE_BYTES, "the file is larger than the limit of 64 MiB");
            Ok(Sprite::from_png(&bytes)?)
        };
        let sprite = sprite
            .map(|path| load(path).with_context(|| format!("cannot use {}", path.display())))
            .transpose()?
            .map(Rc::new);
        // Whoever brings a sprite wants to see it.
        let scene = scene.unwrap_or(if sprite.is_some() { 3 } else { 0 });
        Ok(Self {
            scene,
            exhibit: exhibit(scene, sprite.as_ref()),
            sprite,
            chosen: 0,
            dragging: None,
            last_arrow: Duration::ZERO,
            viewport: Viewport::default(),
            buttons: Buttons::default(),
        })
    }

    fn show(&mut self, scene: usize) {
        (self.scene, self.exhibit, self.chosen) = (scene, exhibit(scene, self.sprite.as_ref()), 0);
    }

    /// Moves the chosen handle, but not out of the picture.
    fn nudge(&mut self, by: Vec2) {
        if let Some(&(_, at)) = self.exhibit.handles().get(self.chosen) {
            self.exhibit.drag(self.chosen, FIELD.grow(-1.0).closest_point(at + by) - at);
        }
    }

    fn press(&mut self, key: Key, stride: f32) {
        let (count, letter) = (self.exhibit.handles().len(), key.code.as_char());
        match (KEYS.find(key), letter) {
            (Some(Command::Scene), Some(digit)) => self.show(digit as usize - '1' as usize),
            (Some(Command::Reset), _) => self.show(self.scene),
            (Some(Command::Next), _) => self.chosen = (self.chosen + 1) % count,
            (Some(Command::Previous), _) => self.chosen = (self.chosen + count - 1) % count,
            (Some(Command::Move(way)), _) => self.nudge(way * stride),
            (Some(Command::Turn(way)), _) => self.exhibit.turn(self.chosen, way * TURN),
            (_, Some(letter)) => self.chosen = self.exhibit.act(letter, self.chosen),
            _ => {}
        }
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, area: Area) {
        widgets::fill(buffer, area);
        let actions: Vec<_> =
            self.exhibit.actions().iter().chain(&[("r", "reset")]).copied().collect();
        let (top, bottom) =
            widgets::split_bottom(area.inner(Margin::new(1, 0)), actions.len() as u16);
        widgets::lines(buffer, top, &self.exhibit.readings());
        for ((key, what), row) in actions.into_iter().zip(bottom.rows()) {
            let code = KeyCode::Char(key.chars().next().unwrap_or(' '));
            self.buttons.row(
                buffer,
                row,
                [(Line::from(vec![key.fg(WHITE), " ".into(), what.fg(CYAN)]), code)],
            );
        }
    }
}

impl Screen for Playground {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions {
            is_running: self.exhibit.is_moving(),
            mouse: true,
            min_size: (60, 20),
            ..ScreenOptions::default()
        }
    }

    fn key(&mut self, key: Key, _cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            return Next::Back;
        }
        // A tap is for exactness, and a held key is for getting there.
        let hurried =
            key.shift || key.at.saturating_sub(self.last_arrow) < Duration::from_millis(90);
        self.last_arrow = key.at;
        self.press(key, if hurried { 2.0 } else { 1.0 });
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _cx: &mut Context) -> Next {
        let (at, camera) = (self.viewport.under(mouse), self.viewport.camera);
        match (mouse.action, self.buttons.under(mouse), self.dragging) {
            (MouseAction::Press, Some(code), _) => self.press(Key::new(code, Duration::ZERO), 1.0),
            (MouseAction::Press, None, _) => {
                let distances = self
                    .exhibit
                    .handles()
                    .into_iter()
                    .map(|(_, handle)| camera.apply(handle).distance(camera.apply(at)));
                let nearest = distances
                    .enumerate()
                    .filter(|&(_, distance)| distance <= GRIP)
                    .min_by(|a, b| a.1.total_cmp(&b.1));
                let taken = self.exhibit.grab(at, nearest.map(|(handle, _)| handle));
                (self.chosen, self.dragging) = (taken.unwrap_or(self.chosen), taken.map(|_| at));
            }
            (MouseAction::Drag, _, Some(from)) => {
                self.nudge(at - from);
                self.dragging = Some(at);
            }
            (MouseAction::Release, ..) => self.dragging = None,
            (MouseAction::Scroll(way), ..) => self.exhibit.turn(self.chosen, TURN * f32::from(way)),
            _ => {}
        }
        if self.viewport.contains(mouse) {
            self.exhibit.hover(at);
        }
        Next::Stay
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        self.exhibit.tick();
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame, cx: &mut Context) {
        let (rest, footer) = widgets::split_bottom(buffer.area, 2);
        let (tabs, middle) = widgets::split_bottom(rest, rest.height.saturating_sub(1));
        let statics = Area { width: middle.width.saturating_sub(PANEL_WIDTH), ..middle };
        let handles = self.exhibit.handles();
        self.viewport = cx.paint(buffer, statics, |canvas, options, _| {
            let camera = framing(canvas, FIELD.size(), options);
            canvas.transformed(camera, |canvas| {
                self.exhibit.draw(canvas);
                if options.debug {
                    self.exhibit.bounds().into_iter().for_each(|rect| dashed(canvas, rect, GREEN));
                }
                if let Some(&(_, at)) = handles.get(self.chosen) {
                    canvas.outline(
                        Circle::new(at, 3.5 / canvas.zoom().sqrt()),
                        strong(WHITE, OVERLAY),
                    );
                }
            });
            Viewport::of(statics, camera)
        });

        self.buttons.clear();
        self.draw_panel(
            buffer,
            Area { x: statics.right(), width: middle.width - statics.width, ..middle },
        );
        widgets::fill(buffer, tabs);
        let tab = |(index, name): (usize, &str)| {
            let text =
                format!("{}{} {name} ", if index == self.scene { '▸' } else { ' ' }, index + 1);
            (
                Line::from(if index == self.scene {
                    text.fg(BLACK).bg(GOLD)
                } else {
                    text.fg(GREY)
                }),
                KeyCode::Char(char::from(b'1' + index as u8)),
            )
        };
        self.buttons.row(buffer, tabs, SCENES.into_iter().enumerate().map(tab));

        let (advice, status) = widgets::split_bottom(footer, 1);
        widgets::status_line(buffer, advice, self.exhibit.advice().fg(GOLD).into(), &[]);
        let chosen =
            handles.get(self.chosen).map(|handle| format!("▸ {}", handle.0)).unwrap_or_default();
        let keys = [
            ("Tab", "next"),
            ("←↑↓→", "move"),
            ("[ ]", "turn"),
            ("b", "bounds"),
            ("?", "help"),
            ("Esc", "back"),
        ];
        widgets::status_line(buffer, status, chosen.fg(WHITE).into(), &keys);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        [KEYS.help(), widgets::pairs(self.exhibit.actions())].concat()
    }
}
