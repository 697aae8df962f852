//! A level's theme: palettes, parallax layers, the texture of rock, and sprites.
//! `docs/art.md` describes the file.

mod read;
mod sprites;

use std::sync::{Arc, LazyLock};

use super::Problem;
use crate::canvas::Sprite;
use crate::util::encoding::decode;
pub(crate) use sprites::{SpriteId, Sprites, ThemeSprite};

/// The sprites that the shipped themes start from.
const SPRITES: &str = include_str!("../../../themes/sprites.toml");
#[cfg(feature = "app")]
const SLICER: &str = include_str!("../../../themes/slicer.toml");
const SHIPPED: [(&str, &str); 6] = [
    ("meadow", include_str!("../../../themes/meadow.toml")),
    ("cavern", include_str!("../../../themes/cavern.toml")),
    ("foundry", include_str!("../../../themes/foundry.toml")),
    ("cistern", include_str!("../../../themes/cistern.toml")),
    ("orchard", include_str!("../../../themes/orchard.toml")),
    ("night", include_str!("../../../themes/night.toml")),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Theme {
    /// The source of a custom theme, which a run embeds.
    pub text: Option<String>,
    /// The name of the shipped theme that it is, or is like.
    pub world: &'static str,
    /// Indexed by [`PaletteDepth`].
    palettes: [Palette; 3],
    /// The share of the view's height, from the top, over which the sky's colours are spread.
    pub horizon: f32,
    /// The density of the sky's halftone at the horizon.
    pub glow: f32,
    /// How far the light that the player carries reaches, in dots.
    pub lantern: f32,
    /// Whether the player goes without a scarf.
    pub hides_scarf: bool,
    /// From the furthest to the nearest.
    pub layers: Vec<Layer>,
    /// Pictures of 4 x 2 dots, for under a floor's edge.
    pub fringe: Vec<Sprite>,
    /// Pictures of 4 x 4 dots, for inside the rock.
    pub grain: Vec<Sprite>,
    /// The share of tiles that have a `grain` picture.
    pub density: f32,
    /// The share of floor tiles that have blades of grass.
    pub grass: f32,
    pub sprites: Sprites,
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PaletteDepth {
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "the widget draws in 256 colours"))]
    TrueColor,
    #[default]
    Ansi256,
    Ansi16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThemeColor {
    Rgb([u8; 3]),
    /// An index into the terminal's palette.
    Indexed(u8),
}

impl Default for ThemeColor {
    fn default() -> Self {
        Self::Indexed(0)
    }
}

/// What a colour is for. The first five are for layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorRole {
    Glint,
    Far,
    Middle,
    Near,
    Light,
    Top,
    Crust,
    Ground,
    Deep,
    Grain,
    Side,
    Water,
}

pub(crate) const COLOR_ROLES: [&str; 12] = [
    "glint", "far", "middle", "near", "light", "top", "crust", "ground", "deep", "grain", "side",
    "water",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    /// From the top down.
    pub sky: Vec<ThemeColor>,
    colors: [ThemeColor; COLOR_ROLES.len()],
}

impl Palette {
    pub fn get(&self, role: ColorRole) -> ThemeColor {
        self.colors[role as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub shape: LayerShape,
    pub color: ColorRole,
    /// The layer's scroll speed, as a share of the level's.
    pub parallax: f32,
    /// The baseline, as a share of the view's height from the bottom.
    pub base: f32,
    /// The size of one of its features, in dots.
    pub width: f32,
    pub height: f32,
    /// The density of the halftone. At 0 the layer is a silhouette.
    pub fill: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerShape {
    Stars,
    Moon,
    Peaks,
    Hills,
    Spires,
    Stalactites,
    Wheels,
    Skyline,
    Arches,
    Weed,
    Clouds,
    Pines,
    Trees,
    Crystals,
    Rain,
    Sparks,
    Leaves,
}

impl Theme {
    pub fn names() -> [&'static str; SHIPPED.len()] {
        SHIPPED.map(|theme| theme.0)
    }

    /// A theme that comes with the game.
    pub fn named(name: &str) -> Option<Arc<Self>> {
        static THEMES: LazyLock<[Arc<Theme>; SHIPPED.len()]> = LazyLock::new(|| {
            let base = read::read(SPRITES, Theme::default()).0;
            SHIPPED
                .map(|(world, text)| Arc::new(read::read(text, Theme { world, ..base.clone() }).0))
        });
        let index = SHIPPED.iter().position(|theme| theme.0.eq_ignore_ascii_case(name))?;
        Some(Arc::clone(&THEMES[index]))
    }

    #[cfg(feature = "app")]
    pub fn slicer() -> &'static Self {
        static THEME: LazyLock<Theme> = LazyLock::new(|| read::read(SLICER, Theme::default()).0);
        &THEME
    }

    pub fn default_theme() -> Arc<Self> {
        Self::named(SHIPPED[0].0).unwrap_or_default()
    }

    /// Reads a custom theme. Whatever it leaves out comes from the theme that its `like` names.
    pub fn parse(contents: &[u8]) -> Result<Self, Vec<Problem>> {
        let text = decode(contents);
        match read::read(&text, Self::clone(&Self::default_theme())) {
            (theme, errors) if errors.is_empty() => Ok(Self { text: Some(text), ..theme }),
            (_, errors) => Err(errors),
        }
    }

    pub fn palette(&self, depth: PaletteDepth) -> &Palette {
        &self.palettes[depth as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::PaletteDepth::{Ansi16, Ansi256, TrueColor};
    use super::ThemeColor::{Indexed, Rgb};
    use super::*;

    const SAMPLE: &str = include_str!("../../../tests/formats/1/theme.toml");
    const SAMPLE_2: &str = include_str!("../../../tests/formats/2/theme.toml");

    #[test]
    fn the_shipped_themes_are_files_that_a_maker_could_have_written() {
        for (name, text) in SHIPPED.into_iter().chain([("sprites", SPRITES), ("slicer", SLICER)]) {
            assert_eq!(Theme::parse(text.as_bytes()).err(), None, "{name}");
        }
    }

    #[test]
    fn a_theme_of_format_1_opens_whole() {
        let theme = Theme::parse(SAMPLE.as_bytes()).unwrap();
        let colors =
            |role| [TrueColor, Ansi256, Ansi16].map(|depth| theme.palette(depth).get(role));
        let cavern = Theme::named("cavern").unwrap();
        assert_eq!(colors(ColorRole::Crust), [Rgb([0xd0, 0xa0, 0x50]), Indexed(179), Indexed(3)]);
        assert_eq!(colors(ColorRole::Water)[1], cavern.palette(Ansi256).get(ColorRole::Water));
        assert_eq!(colors(ColorRole::Top)[..2], [Rgb([255, 205, 70]); 2]);
        let [_, dunes] = theme.layers[..] else { panic!("{:?}", theme.layers) };
        assert_eq!((dunes.shape, dunes.color), (LayerShape::Hills, ColorRole::Near));
        assert_eq!([dunes.parallax, dunes.base], [0.25, 0.3]);
        assert_eq!([dunes.width, dunes.height], [40.0, 12.0]);
        assert_eq!((theme.horizon, theme.density, theme.fringe.len()), (0.5, 0.1, 1));
    }

    #[test]
    fn a_theme_of_format_2_opens_whole() {
        let theme = Theme::parse(SAMPLE_2.as_bytes()).unwrap();
        assert_eq!([theme.glow, theme.lantern, theme.grass], [0.25, 30.0, 0.25]);
        let [pines, rain] = theme.layers[..] else { panic!("{:?}", theme.layers) };
        assert_eq!((pines.color, pines.fill), (ColorRole::Light, 0.5));
        assert_eq!(rain.shape, LayerShape::Rain);
        let (art, default) = (|id| theme.sprites.get(id).unwrap(), &Theme::default_theme().sprites);
        let (run, coin) = (art(SpriteId::HeroRun), art(SpriteId::Coin));
        assert_eq!(run.animation.frame(4), &Sprite::from_art(&[".#.", "###"]));
        assert_eq!(run.animation.frame(5), &Sprite::from_art(&[".##", "##."]));
        assert_eq!(run.color, Some(Rgb([255, 150, 190])));
        assert_eq!(art(SpriteId::Spikes).animation.frame(0), &Sprite::from_art(&["#.#.", "####"]));
        assert_eq!(coin.animation, default.get(SpriteId::Coin).unwrap().animation);
        assert_eq!(coin.color, Some(Indexed(45)));
        assert!(theme.sprites.get(SpriteId::Saw).is_some() && default.get(SpriteId::Saw).is_none());
    }

    #[test]
    fn every_figure_has_a_sprite_but_those_drawn_from_their_shapes_and_is_in_the_manual() {
        let missing = sprites::NAMES.iter().filter(|name| {
            !SPRITES.contains(&format!("\n{name} = "))
                && !SPRITES.contains(&format!("[sprites.{name}]"))
        });
        assert_eq!(Vec::from_iter(missing), [&"saw", &"blade", &"mirror"]);
        let manual = include_str!("../../../docs/art.md");
        for name in sprites::NAMES.iter().map(|name| name.trim_start_matches("hero-")) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }

    #[test]
    fn a_mistake_in_a_sprite_is_named_with_its_row() {
        for (rows, line, words) in [
            ("##\n##\n#", 5, "2 dots wide in its first row, and 1 here"),
            ("# #\n#", 4, "the first row has 2, and this one 1"),
            ("##\n#o", 4, "not `o`"),
            (&"#".repeat(33), 3, "32 x 32"),
            (&"#\n".repeat(33), 35, "32 x 32"),
            (&"# ".repeat(17), 3, "16 frames"),
            ("", 2, "at least one row"),
        ] {
            let text = format!("[sprites]\ncoin = '''\n{rows}'''");
            let [error] = &Theme::parse(text.as_bytes()).unwrap_err()[..] else { panic!("{text}") };
            assert!(error.line == line && error.message.contains(words), "{error}");
        }
        let error = |text: &str| Theme::parse(text.as_bytes()).unwrap_err().remove(0).message;
        assert!(error("sprites.hero_run = '#'").ends_with("did you mean `hero-run`?"));
        assert!(error("sprites.saw.ticks = 2").ends_with("needs `frames`"));
    }

    #[test]
    fn every_mistake_is_named_with_its_line() {
        let text = "like = 'cavren'\n[colors]\nsky = []\ncrust = 300\n[[layer]]\nshape = 'hill'\npace = 2\n[rock]\ngrain = ['##']";
        let errors = Theme::parse(text.as_bytes()).unwrap_err();
        assert_eq!(Vec::from_iter(errors.iter().map(|error| error.line)), [1, 3, 4, 6, 7, 9]);
        assert!(errors[0].message.ends_with("did you mean `cavern`?"));
        assert!(Theme::parse(b"format = 3").unwrap_err()[0].message.contains("update dotdash"));
    }

    proptest::proptest! {
        #![proptest_config(crate::fuzz::seeded(500))]

        #[test]
        fn any_bytes_are_a_theme_with_a_sky_or_errors_that_are_safe_to_print(bytes in proptest::prop_oneof![crate::fuzz::mangled(SAMPLE), crate::fuzz::mangled(SAMPLE_2)]) {
            match Theme::parse(&bytes) {
                Ok(theme) => assert!(theme.palettes.iter().all(|palette| !palette.sky.is_empty())),
                Err(errors) => assert!(errors.iter().all(|it| !it.to_string().contains(char::is_control))),
            }
        }
    }
}
