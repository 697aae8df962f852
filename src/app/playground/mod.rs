//! The geometry playground: seven exhibits, and the handles, panel and keys that they share.

mod bodies;
mod boxes;
mod candidates;
mod closest;
mod crowd;
mod exhibit;
mod lasers;
mod lines;
mod overlap;
mod parabola;
mod polygons;
mod quadratic;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::editor::Sandbox;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::files;
use crate::app::widgets::{self, Buttons, KeyMap, Viewport};
use crate::canvas::Sprite;
use crate::geom::{Circle, Vec2};
use crate::scene::palette::*;
use crate::scene::{dotted_rect, framing};
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};
use exhibit::{Exhibit, FIELD, LESSON_ROWS};

/// The sandbox, and then the scenes.
pub const TABS: [&str; 8] =
    ["sandbox", "closest", "quadratic", "lasers", "boxes", "lines", "crowd", "polygons"];

const PANEL_WIDTH: u16 = 26;
const MAX_SPRITE_BYTES: usize = 64 << 20;
/// Five degrees.
const TURN_STEP: f32 = std::f32::consts::PI / 36.0;
/// How near a click has to be to take a handle, in dots of the screen.
const GRAB_RADIUS: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Scene,
    Sandbox,
    Next,
    Previous,
    Move(Vec2),
    Turn(f32),
    Reset,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("1-7", Command::Scene), ("0", Command::Sandbox)], "choose a scene, or the sandbox"),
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
    selected: usize,
    /// The mouse's last position during a drag.
    dragging: Option<Vec2>,
    last_key_at: Duration,
    viewport: Viewport,
    buttons: Buttons<KeyCode>,
}

fn exhibit(scene: usize, sprite: Option<&Rc<Sprite>>) -> Box<dyn Exhibit> {
    match scene {
        0 => Box::new(closest::Closest::default()),
        1 => Box::new(quadratic::SegmentCircle::example(0)),
        2 => Box::new(lasers::Lasers::default()),
        3 => Box::new(boxes::Boxes::new(sprite.cloned())),
        4 => Box::new(lines::Lines::default()),
        5 => Box::new(crowd::CrowdExhibit::default()),
        _ => Box::new(polygons::Polygons::default()),
    }
}

pub fn sandbox(cx: &mut Context) -> Result<Sandbox> {
    let open_tab =
        |tab: usize| Playground::open(Some(tab - 1), None).map_or(Next::Stay, Next::swap);
    Sandbox::open(&TABS, open_tab, cx)
}

impl Playground {
    pub fn open(scene: Option<usize>, sprite: Option<&Path>) -> Result<Self> {
        let load = |path: &Path| -> Result<Sprite> {
            let bytes = files::read(path, MAX_SPRITE_BYTES)?;
            ensure!(bytes.len() <= MAX_SPRITE_BYTES, "the file is larger than the limit of 64 MiB");
            Ok(Sprite::from_png(&bytes)?)
        };
        let open = |path| load(path).with_context(|| format!("cannot use {}", path.display()));
        let sprite = sprite.map(open).transpose()?.map(Rc::new);
        // With a sprite, open the scene that shows it.
        let scene = scene.unwrap_or(if sprite.is_some() { 3 } else { 0 });
        Ok(Self {
            scene,
            exhibit: exhibit(scene, sprite.as_ref()),
            sprite,
            selected: 0,
            dragging: None,
            last_key_at: Duration::ZERO,
            viewport: Viewport::default(),
            buttons: Buttons::default(),
        })
    }

    fn show(&mut self, scene: usize) {
        (self.scene, self.exhibit, self.selected) =
            (scene, exhibit(scene, self.sprite.as_ref()), 0);
    }

    /// Moves the chosen handle, but not out of the picture.
    fn nudge(&mut self, by: Vec2) {
        if let Some(&(_, at)) = self.exhibit.handles().get(self.selected) {
            self.exhibit.drag(self.selected, FIELD.grow(-1.0).closest_point(at + by) - at);
        }
    }

    fn press(&mut self, key: Key, stride: f32, cx: &mut Context) -> Next {
        let (count, letter) = (self.exhibit.handles().len(), key.code.as_char());
        match (KEYS.find(key), letter) {
            (Some(Command::Scene), Some(digit)) => self.show(digit as usize - '1' as usize),
            (Some(Command::Sandbox), _) => match sandbox(cx) {
                Ok(sandbox) => return Next::swap(sandbox),
                Err(error) => cx.notify(format!("{error:#}")),
            },
            (Some(Command::Reset), _) => self.show(self.scene),
            (Some(Command::Next), _) => self.selected = (self.selected + 1) % count,
            (Some(Command::Previous), _) => self.selected = (self.selected + count - 1) % count,
            (Some(Command::Move(direction)), _) => self.nudge(direction * stride),
            (Some(Command::Turn(direction)), _) => {
                self.exhibit.turn(self.selected, direction * TURN_STEP)
            }
            (_, Some(letter)) => self.selected = self.exhibit.on_key(letter, self.selected),
            _ => {}
        }
        Next::Stay
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, area: Area) {
        widgets::fill(buffer, area);
        let area = area.inner(Margin::new(1, 0));
        // The buttons share rows where they fit.
        let (mut rows, mut used) = (Vec::<Vec<_>>::new(), 0);
        for &(key, what) in self.exhibit.actions().iter().chain(&[("r", "reset")]) {
            let code = KeyCode::Char(key.chars().next().unwrap_or(' '));
            let mut label = Line::from(vec![key.fg(WHITE), " ".into(), what.fg(CYAN)]);
            used += 2 + label.width();
            match rows.last_mut() {
                Some(row) if used <= area.width.into() => {
                    label.spans.insert(0, "  ".into());
                    row.push((label, code));
                }
                _ => {
                    used = label.width();
                    rows.push(vec![(label, code)]);
                }
            }
        }
        let (top, bottom) = widgets::split_bottom(area, rows.len() as u16);
        for (buttons, row) in rows.into_iter().zip(bottom.rows()) {
            self.buttons.row(buffer, row, buttons);
        }
        let mut readouts = self.exhibit.readouts();
        if readouts.len() > top.height.into() {
            readouts.retain(|line| line.width() > 0);
        }
        widgets::lines(buffer, top, &readouts);
    }
}

impl Screen for Playground {
    fn screen_options(&self) -> ScreenOptions {
        let is_running = self.exhibit.is_moving();
        ScreenOptions { is_running, mouse: true, min_size: (80, 20), ..ScreenOptions::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            return Next::Back;
        }
        // A tap moves finely, and a held key fast.
        let is_fast =
            key.shift || key.at.saturating_sub(self.last_key_at) < Duration::from_millis(90);
        self.last_key_at = key.at;
        self.press(key, if is_fast { 2.0 } else { 1.0 }, cx)
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        let (at, camera) = (self.viewport.world_point(mouse), self.viewport.camera);
        match (mouse.action, self.buttons.hit_test(mouse), self.dragging) {
            (MouseAction::Press, Some(code), _) => {
                return self.press(Key::new(code, Duration::ZERO), 1.0, cx);
            }
            (MouseAction::Press, None, _) => {
                let distance = |(_, handle)| camera.apply(handle).distance(camera.apply(at));
                let distances = self.exhibit.handles().into_iter().map(distance).enumerate();
                let nearest =
                    distances.filter(|it| it.1 <= GRAB_RADIUS).min_by(|a, b| a.1.total_cmp(&b.1));
                let grabbed = self.exhibit.grab(at, nearest.map(|(handle, _)| handle));
                (self.selected, self.dragging) =
                    (grabbed.unwrap_or(self.selected), grabbed.map(|_| at));
            }
            (MouseAction::Drag, _, Some(from)) => {
                self.nudge(at - from);
                self.dragging = Some(at);
            }
            (MouseAction::Release, ..) => self.dragging = None,
            (MouseAction::Scroll(direction), ..) => {
                self.exhibit.turn(self.selected, TURN_STEP * f32::from(direction))
            }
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
        // On a low screen the hint gives way to the picture. The help has it too.
        let hint_rows = u16::from(buffer.area.height >= 24);
        let (rest, footer) = widgets::split_bottom(buffer.area, LESSON_ROWS + hint_rows + 1);
        let (tabs, center) = widgets::split_bottom(rest, rest.height.saturating_sub(1));
        let picture = Area { width: center.width.saturating_sub(PANEL_WIDTH), ..center };
        let handles = self.exhibit.handles();
        self.viewport = cx.paint(buffer, picture, |canvas, options, _| {
            let camera = framing(canvas, FIELD.size(), options);
            canvas.transformed(camera, |canvas| {
                self.exhibit.draw(canvas);
                if options.debug {
                    for rect in self.exhibit.bounds() {
                        dotted_rect(canvas, rect, ink(GREEN, FAINT));
                    }
                }
                if let Some(&(_, at)) = handles.get(self.selected) {
                    let ring = Circle::new(at, 3.5 / canvas.zoom().sqrt());
                    canvas.outline(ring, strong(WHITE, OVERLAY));
                }
            });
            Viewport::new(picture, camera)
        });

        self.buttons.clear();
        let panel = Area { x: picture.right(), width: center.width - picture.width, ..center };
        self.draw_panel(buffer, panel);
        let tab = |(digit, name)| (format!("{digit} {name}"), KeyCode::Char(digit));
        self.buttons.tabs(buffer, tabs, self.scene + 1, ('0'..).zip(TABS).map(tab));

        let (text, status) = widgets::split_bottom(footer, 1);
        let mut lines = self.exhibit.lesson(self.selected);
        lines.resize(LESSON_ROWS.into(), Line::default());
        lines.push(self.exhibit.hint().fg(GREEN).into());
        widgets::fill(buffer, text);
        widgets::lines(buffer, text.inner(Margin::new(1, 0)), &lines);
        let selected =
            handles.get(self.selected).map(|handle| format!("▸ {}", handle.0)).unwrap_or_default();
        let keys = [
            ("Tab", "next"),
            ("←↑↓→", "move"),
            ("[ ]", "turn/size"),
            ("b", "bounds"),
            ("?", "help"),
            ("Esc", "back"),
        ];
        widgets::status_line(buffer, status, selected.fg(WHITE).into(), &keys);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let hint = widgets::help_rows(&[("", self.exhibit.hint())]);
        [hint, KEYS.help(), widgets::help_rows(self.exhibit.actions())].concat()
    }
}
