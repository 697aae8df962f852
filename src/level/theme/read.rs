//! Text to [`Theme`], with errors like a level's.

use std::ops::RangeInclusive;

use toml_edit::{TableLike, Value as Toml};

use super::{COLOR_ROLES, ColorRole, Layer, LayerShape, Palette, Theme, ThemeColor};
use crate::canvas::Sprite;
use crate::level::problem::{Diagnostics, Problem, suggest};
use crate::level::syntax::{self, TomlEntry};

const FORMAT: i64 = 2;
const MAX_LAYERS: usize = 12;

const SHAPES: [(&str, LayerShape); 17] = [
    ("stars", LayerShape::Stars),
    ("moon", LayerShape::Moon),
    ("peaks", LayerShape::Peaks),
    ("hills", LayerShape::Hills),
    ("spires", LayerShape::Spires),
    ("stalactites", LayerShape::Stalactites),
    ("wheels", LayerShape::Wheels),
    ("skyline", LayerShape::Skyline),
    ("arches", LayerShape::Arches),
    ("weed", LayerShape::Weed),
    ("clouds", LayerShape::Clouds),
    ("pines", LayerShape::Pines),
    ("trees", LayerShape::Trees),
    ("crystals", LayerShape::Crystals),
    ("rain", LayerShape::Rain),
    ("sparks", LayerShape::Sparks),
    ("leaves", LayerShape::Leaves),
];

/// Overrides `theme` with the keys that `text` gives.
pub(super) fn read(text: &str, mut theme: Theme) -> (Theme, Vec<Problem>) {
    let (table, errors) = syntax::parse(text);
    let mut diagnostics = Diagnostics { errors, ..Diagnostics::new(text) };
    if let Some(table) = table.filter(|table| diagnostics.format(table, "theme", FORMAT)) {
        let keys = [
            "format", "like", "horizon", "glow", "lantern", "scarf", "colors", "layer", "rock",
            "sprites",
        ];
        let mut entries = diagnostics.known_entries(&table, &keys);
        entries.sort_by_key(|entry| entry.key != "like");
        for entry in &entries {
            diagnostics.theme_entry(entry, &mut theme);
        }
    }
    diagnostics.errors.sort_by_key(|problem| (problem.line, problem.column));
    (theme, diagnostics.errors)
}

impl Diagnostics<'_> {
    fn theme_entry(&mut self, entry: &TomlEntry, theme: &mut Theme) -> Option<()> {
        match entry.key.as_str() {
            "like" => {
                let value = self.value(entry)?;
                let name = self.text("like", value)?;
                let unknown = || self.fail(entry.value_at, suggest("theme", name, Theme::names()));
                *theme = Theme::clone(&*Theme::named(name).or_else(unknown)?);
            }
            "horizon" => theme.horizon = self.within(entry, 0.1..=1.0)?,
            "glow" => theme.glow = self.within(entry, 0.0..=1.0)?,
            "lantern" => theme.lantern = self.within(entry, 0.0..=100.0)?,
            "scarf" => {
                let value = self.value(entry)?;
                theme.hides_scarf = !self.flag("scarf", value)?;
            }
            "sprites" => {
                let table = self.table(entry)?;
                self.sprites(table, &mut theme.sprites);
            }
            "colors" => {
                let table = self.table(entry)?;
                self.palettes(table, &mut theme.palettes);
            }
            "layer" => {
                let tables = self.tables(entry)?;
                if tables.len() > MAX_LAYERS {
                    return self
                        .fail(entry.key_at, format_args!("the limit is {MAX_LAYERS} layers"));
                }
                theme.layers =
                    tables.into_iter().filter_map(|(table, at)| self.layer(table, at)).collect();
            }
            "rock" => {
                let table = self.table(entry)?;
                for entry in self.known_entries(table, &["fringe", "grain", "density", "grass"]) {
                    match entry.key.as_str() {
                        "fringe" => theme.fringe = self.pictures(&entry, 2).unwrap_or_default(),
                        "grain" => theme.grain = self.pictures(&entry, 4).unwrap_or_default(),
                        "grass" => theme.grass = self.within(&entry, 0.0..=1.0).unwrap_or_default(),
                        _ => theme.density = self.within(&entry, 0.0..=1.0).unwrap_or_default(),
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    /// A colour applies to the first of `palettes`, and to later ones that do not override it.
    fn palettes(&mut self, table: &dyn TableLike, palettes: &mut [Palette]) {
        let depths = if palettes.len() == 3 { &["256", "16"][..] } else { &[] };
        let mut entries = self.known_entries(table, &[&["sky"][..], &COLOR_ROLES, depths].concat());
        entries.sort_by_key(|entry| depths.iter().position(|depth| *depth == entry.key));
        for entry in entries {
            if let Some(depth) = depths.iter().position(|depth| *depth == entry.key) {
                if let Some(table) = self.table(&entry) {
                    self.palettes(table, &mut palettes[depth + 1..]);
                }
            } else if let Some(role) = COLOR_ROLES.iter().position(|role| *role == entry.key) {
                let color = self.value(&entry).and_then(|value| self.theme_color(&entry, value));
                palettes.iter_mut().for_each(|it| it.colors[role] = color.unwrap_or_default());
            } else if let Some(sky) = self.list(&entry, |it, sky| it.theme_color(&entry, sky)) {
                palettes.iter_mut().for_each(|palette| palette.sky.clone_from(&sky));
            }
        }
    }

    pub(super) fn theme_color(&mut self, entry: &TomlEntry, value: &Toml) -> Option<ThemeColor> {
        match value.as_integer().map(u8::try_from) {
            Some(Ok(index)) => Some(ThemeColor::Indexed(index)),
            Some(Err(_)) => self.fail(entry.value_at, "a terminal's colours are numbered 0 to 255"),
            None => self.color(&entry.key, value).map(ThemeColor::Rgb),
        }
    }

    /// One value, or up to 16 in brackets.
    fn list<T>(
        &mut self,
        entry: &TomlEntry,
        each: impl Fn(&mut Self, &Toml) -> Option<T>,
    ) -> Option<Vec<T>> {
        let value = self.value(entry)?;
        let values = value.as_array().map_or(vec![value], |array| array.iter().collect());
        if !(1..=16).contains(&values.len()) {
            return self.fail(entry.value_at, format_args!("`{}` takes 1 to 16 values", entry.key));
        }
        values.into_iter().map(|value| each(self, value)).collect()
    }

    fn pictures(&mut self, entry: &TomlEntry, height: usize) -> Option<Vec<Sprite>> {
        self.list(entry, |diagnostics, value| {
            let rows: Vec<_> = diagnostics.text(&entry.key, value)?.split_whitespace().collect();
            let fits = |row: &&str| row.len() == 4 && row.chars().all(|dot| "#.".contains(dot));
            if rows.len() == height && rows.iter().all(fits) {
                return Some(Sprite::from_art(&rows));
            }
            let example = ["#..#"; 4][..height].join(" ");
            let message = format!("a picture here is {height} rows of 4 dots, as in \"{example}\"");
            diagnostics.fail(entry.value_at, message)
        })
    }

    pub(super) fn within(&mut self, entry: &TomlEntry, range: RangeInclusive<f32>) -> Option<f32> {
        let value = self.value(entry)?;
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.map(|number| number as f32).filter(|number| range.contains(number)).or_else(|| {
            let (key, min, max) = (&entry.key, range.start(), range.end());
            self.fail(entry.value_at, format_args!("`{key}` takes a number from {min} to {max}"))
        })
    }

    fn layer(&mut self, table: &dyn TableLike, at: usize) -> Option<Layer> {
        let mut layer = Layer {
            shape: LayerShape::Hills,
            color: ColorRole::Far,
            parallax: 0.2,
            base: 0.3,
            width: 24.0,
            height: 20.0,
            fill: 0.12,
        };
        let keys = ["shape", "color", "pace", "base", "width", "height", "fill"];
        let entries = self.known_entries(table, &keys);
        for entry in &entries {
            self.layer_entry(entry, &mut layer);
        }
        match entries.iter().any(|entry| entry.key == "shape") {
            true => Some(layer),
            false => self.fail(at, "a layer needs a `shape`, such as \"hills\""),
        }
    }

    fn layer_entry(&mut self, entry: &TomlEntry, layer: &mut Layer) -> Option<()> {
        let (key, value) = (entry.key.as_str(), self.value(entry)?);
        match key {
            "shape" => layer.shape = SHAPES[self.choice(key, value, &SHAPES.map(|it| it.0))?].1,
            "color" => {
                use ColorRole::{Far, Glint, Light, Middle, Near};
                let roles = [Glint, Far, Middle, Near, Light];
                layer.color = roles[self.choice(key, value, &COLOR_ROLES[..roles.len()])?];
            }
            "pace" => layer.parallax = self.within(entry, 0.0..=0.9)?,
            "base" => layer.base = self.within(entry, 0.0..=1.0)?,
            "width" => layer.width = self.within(entry, 4.0..=400.0)?,
            "fill" => layer.fill = self.within(entry, 0.0..=1.0)?,
            _ => layer.height = self.within(entry, 1.0..=200.0)?,
        }
        Some(())
    }
}
