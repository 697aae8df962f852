//! What the sandbox's cursor does: it places, erases, carries, throws and wires things.

use anyhow::{Context, Result, ensure};

use super::{Mode, Sandbox};
use crate::app::document::{LevelToml, Owner};
use crate::app::editor::draft::{Handle, edit};
use crate::geom::{Rect, Vec2};
use crate::level::Tile;
use crate::object::{Behaviour, Kind, ObjectDef};

const MAX_OBJECTS: usize = 300;
/// How far the cursor reaches for a thing, in dots: by itself, and when it follows the hero.
const REACH: f32 = 2.0;
const HERO_REACH: f32 = 12.0;
/// The seconds for which a switch can hold, each with its wording.
const HOLDS: [(f32, &str); 3] =
    [(2.0, "on for 2 s"), (0.0, "on for good"), (0.1, "on while pressed")];

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Object(Kind),
    /// A letter of the map, and its name.
    Tile(char, &'static str),
}

pub(super) const TOOLS: [Tool; 14] = [
    Tool::Object(Kind::Crate),
    Tool::Object(Kind::Ball),
    Tool::Object(Kind::Fruit),
    Tool::Object(Kind::Spring),
    Tool::Object(Kind::Switch),
    Tool::Object(Kind::Laser),
    Tool::Object(Kind::Mirror),
    Tool::Tile('#', "rock"),
    Tool::Tile('/', "/"),
    Tool::Tile('\\', "\\"),
    Tool::Tile('=', "plank"),
    Tool::Tile('~', "water"),
    Tool::Tile('F', "flag"),
    Tool::Tile(' ', "erase"),
];
pub(super) const ERASER: usize = TOOLS.len() - 1;

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Self::Object(kind) => kind.name,
            Self::Tile(_, name) => name,
        }
    }

    /// Whether it goes on along a stroke.
    pub fn paints(self) -> bool {
        matches!(self, Self::Tile(letter, _) if letter != 'F')
    }
}

impl Sandbox {
    pub(super) fn cursor_bounds(&self) -> Rect {
        Tile::bounds(self.editor.cursor.0, self.editor.cursor.1)
    }

    /// The object in hand, or else the nearest in reach of the cursor, where it is now.
    pub(super) fn target(&self) -> Option<usize> {
        let is_by_hero = self.mode == Mode::Hero && self.drag.is_empty();
        let (at, reach) =
            (self.cursor_bounds().center(), if is_by_hero { HERO_REACH } else { REACH });
        let distances = self.session.world().objects().enumerate().filter_map(|(index, object)| {
            self.editor.draft.object(index)?;
            let is_near = object.bounds.closest_point(at).distance(at) <= reach;
            is_near.then(|| (index, object.bounds.center().distance(at)))
        });
        self.held.or(distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|nearest| nearest.0))
    }

    /// Changes the table of the object `index`.
    fn edit_object(&mut self, index: usize, change: impl FnOnce(&mut LevelToml, &ObjectDef)) {
        self.editor.change(&self.editor.draft.with_object(index, change));
    }

    /// A press of the mouse takes hold of a thing, and elsewhere uses the tool.
    pub(super) fn press(&mut self) -> Result<()> {
        if self.tool != ERASER {
            self.grab();
        }
        if self.held.is_none() { self.place(self.tool) } else { Ok(()) }
    }

    pub(super) fn place(&mut self, tool: usize) -> Result<()> {
        let (cell, bounds, draft) = (self.editor.cursor, self.cursor_bounds(), &self.editor.draft);
        match (TOOLS[tool], self.target()) {
            (Tool::Tile(' ', _), Some(object))
                if self.held.is_some() || draft.letters.get(cell) == ' ' =>
            {
                self.editor.change(&draft.without(Handle { object, waypoint: None }));
                self.held = None;
            }
            // The hero is not walled in.
            (Tool::Tile('#' | '/' | '\\', _), _)
                if bounds.intersects(self.session.world().body()) => {}
            (Tool::Tile(letter, _), _) => self.editor.paint([cell].into_iter(), letter)?,
            (Tool::Object(kind), _) => {
                let count = draft.level().objects.len();
                ensure!(
                    count < MAX_OBJECTS,
                    "The room is full: the limit is {MAX_OBJECTS} things."
                );
                let (level, mut tile) = (draft.level(), cell);
                // What stands goes down to the floor.
                let is_open = |row| {
                    row < level.map.rows
                        && matches!(level.tile(cell.0, row), Tile::Empty | Tile::Water)
                };
                while matches!(kind, Kind::Spring | Kind::Switch) && is_open(tile.1 + 1) {
                    tile.1 += 1;
                }
                let mut names = (1..).map(|number| format!("s{number}"));
                let signal = names.find(|name| !draft.text().contains(&format!("\"{name}\"")));
                let added = ObjectDef {
                    table_index: Some(tables_of(&level.objects, kind)),
                    ..ObjectDef::new(kind, bounds, Vec::new(), 0)
                };
                self.editor.change(&edit(draft.text(), |tables| {
                    tables.add(kind, Tile::bounds(tile.0, tile.1));
                    let mut set = |key, value| tables.set(Owner::Object(&added), key, value);
                    match kind {
                        Kind::Switch => {
                            set("signal", signal.map(Into::into));
                            set("hold", Some(f64::from(HOLDS[0].0).into()));
                        }
                        // Away from the hero.
                        Kind::Laser if bounds.max.x < self.session.world().body().min.x => {
                            set("angle", Some(180.into()))
                        }
                        _ => {}
                    }
                }));
            }
        }
        Ok(())
    }

    pub(super) fn grab(&mut self) {
        self.held = self.target();
        if let Some(held) = self.held {
            self.editor.history.begin_stroke();
            self.set_throw(held, Vec2::ZERO);
            self.carry();
        }
    }

    /// Moves what is in hand to the cursor.
    pub(super) fn carry(&mut self) {
        let at = self.cursor_bounds().center();
        let Some(held) = self.held else { return };
        self.edit_object(held, |tables, object| {
            let middle = object.rect.center();
            tables.set_rect(object, object.rect.offset(at - middle))
        });
    }

    pub(super) fn release(&mut self, velocity: Vec2) {
        if let Some(held) = self.held.take() {
            self.set_throw(held, velocity);
            self.editor.history.end_stroke();
        }
    }

    fn set_throw(&mut self, index: usize, velocity: Vec2) {
        self.edit_object(index, |tables, object| {
            let values = [
                ("speed", velocity.length().min(400.0)),
                ("angle", velocity.to_angle().to_degrees()),
            ];
            for (key, value) in values
                .into_iter()
                .filter(|_| matches!(object.kind, Kind::Crate | Kind::Ball | Kind::Fruit))
            {
                let value = (velocity != Vec2::ZERO).then(|| (value.round() as i64).into());
                tables.set(Owner::Object(object), key, value);
            }
        });
    }

    pub(super) fn turn(&mut self, degrees: f32) {
        let Some(index) = self.target() else { return };
        if let Behaviour::Laser(laser) = &self.session.world().statics.objects[index].behaviour {
            let angle = (laser.angle + degrees).rem_euclid(360.0) as i64;
            self.edit_object(index, |tables, object| {
                tables.set(Owner::Object(object), "angle", Some(angle.into()))
            });
        }
    }

    /// Takes the target to its next way of listening to the newest switch, or a switch to its next hold.
    pub(super) fn wire(&mut self) -> Result<()> {
        let Some(index) = self.target() else { return Ok(()) };
        let object = &self.session.world().statics.objects[index];
        if let Behaviour::Switch(switch) = &object.behaviour {
            let next = HOLDS.iter().position(|it| it.0 == switch.hold).map_or(0, |now| now + 1);
            let hold = HOLDS[next % HOLDS.len()].0.to_string().parse().ok();
            self.edit_object(index, |tables, object| {
                tables.set(Owner::Object(object), "hold", hold)
            });
            return Ok(());
        }
        let (wiring, objects) = (object.wiring.clone(), &self.editor.draft.level().objects);
        let switch = objects.iter().rfind(|it| it.kind == Kind::Switch).cloned();
        let switch = switch.context("There is no switch to wire it to: place one first.")?;
        self.edit_object(index, |tables, object| {
            let signal = tables.get(Owner::Object(&switch), "signal").cloned();
            tables.set(
                Owner::Object(object),
                "when",
                signal.clone().filter(|_| !wiring.is_gated()),
            );
            tables.set(Owner::Object(object), "unless", signal.filter(|_| wiring.when.is_some()));
        });
        Ok(())
    }

    /// The target in words, as in `laser, on with its switch`.
    pub(super) fn describe(&self, index: usize) -> String {
        let object = &self.session.world().statics.objects[index];
        let how = match &object.behaviour {
            Behaviour::Switch(switch) => HOLDS.iter().find(|it| it.0 == switch.hold).map(|it| it.1),
            _ if object.wiring.when.is_some() => Some("on with its switch"),
            _ if object.wiring.unless.is_some() => Some("off with its switch"),
            Behaviour::Mirror(_) => Some("round: aim off its middle"),
            _ => None,
        };
        Vec::from_iter([object.kind.name].into_iter().chain(how)).join(", ")
    }
}

fn tables_of(objects: &[ObjectDef], kind: Kind) -> usize {
    objects.iter().filter(|object| object.kind == kind && object.table_index.is_some()).count()
}
