//! The command line.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::error::ContextKind;
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use super::commands::{Generate, Import, Shot, Solve, past_day, size};
use super::playground::TABS;
use super::store::Day;
use super::store::settings::Setting;
use crate::sim::Script;
use crate::slicer::Mode;
use crate::terminal::{ColorDepth, Environment};

const EXAMPLES: &str = "\
Examples:
  dotdash                                the title menu; Enter plays
  dotdash play classic --debug           a built-in level, with its bounds shown
  dotdash game.zip                       a pack, a level, a map or a run
  dotdash play --daily                   today's level, the same for everyone
  dotdash slice --mode zen               ninety seconds of fruit
  dotdash new my.toml                    a level of your own to edit
  dotdash solve my.toml -o my.run        prove that it can be finished
  dotdash replay my.run                  watch the proof
  dotdash trace my.toml --input 'right*60 right+jump*20'";

/// A platformer, a fruit slicer and a geometry playground, drawn in braille.
#[derive(Parser)]
#[command(name = "dotdash", version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub display: Display,
}

impl Cli {
    /// Reads the command line. An error may be the help, which `--color` applies to as well.
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let mut arguments = Vec::from_iter(std::env::args_os());
        let parse =
            |arguments: &[_]| Self::command().color(help_color()).try_get_matches_from(arguments);
        let matches = parse(&arguments).or_else(|error| {
            let unknown = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
            let is_file = |it: &OsString| {
                Some(&*it.to_string_lossy()) == unknown.as_deref() && Path::new(it).exists()
            };
            let Some(place) = arguments.iter().skip(1).position(is_file) else { return Err(error) };
            arguments.insert(place + 1, "open".into());
            parse(&arguments)
        });
        Self::from_arg_matches(&matches?)
    }
}

/// Parsing stops at `--help`, so `--color` is looked for beforehand.
fn help_color() -> ColorChoice {
    let arguments = Vec::from_iter(std::env::args_os().map(|it| it.to_string_lossy().into_owned()));
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    let flag = words.find(|&word| word == "--color").and_then(|_| words.next());
    match flag.unwrap_or("auto") {
        "auto" if Environment::current().forces_color() => ColorChoice::Always,
        "auto" if io::stdout().is_terminal() && ColorDepth::detect() != ColorDepth::None => {
            ColorChoice::Auto
        }
        "auto" | "never" => ColorChoice::Never,
        _ => ColorChoice::Always,
    }
}

/// Flags that win over the settings file.
#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Display {
    /// How many colours to use
    #[arg(long, global = true, value_name = "WHEN", value_parser = Setting::Color.choices())]
    pub color: Option<String>,
    /// The characters that stand for dots
    #[arg(long, global = true, value_parser = Setting::Glyphs.choices())]
    pub glyphs: Option<String>,
    /// How held keys are worked out
    #[arg(long, global = true, value_name = "SCHEME", value_parser = Setting::Keys.choices())]
    pub keys: Option<String>,
    /// Whether to make sounds; auto is off over ssh
    #[arg(long, global = true, value_name = "WHEN", value_parser = Setting::Sound.choices())]
    pub sound: Option<String>,
    /// Whether to play music, and to put it in an exported WAV
    #[arg(long, global = true, value_name = "WHEN", value_parser = Setting::Music.choices())]
    pub music: Option<String>,
}

impl Display {
    pub fn flags(self) -> Vec<(Setting, String)> {
        let given = [
            (Setting::Color, self.color),
            (Setting::Glyphs, self.glyphs),
            (Setting::Keys, self.keys),
            (Setting::Sound, self.sound),
            (Setting::Music, self.music),
        ];
        given.into_iter().filter_map(|(setting, name)| Some((setting, name?))).collect()
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a level at once; a file is reloaded whenever it is saved
    Play {
        /// A level, a pack's folder or zip, a Tiled or LDtk file, or a built-in level's name
        level: Option<PathBuf>,
        /// Today's generated level, which is the same for everyone
        #[arg(long, conflicts_with_all = ["level", "endless"])]
        daily: bool,
        /// For --daily: a past day, which does not count for the streak; or `yesterday`
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = past_day, requires = "daily", conflicts_with_all = ["level", "endless"])]
        date: Option<Day>,
        /// Generated levels one after another, on three lives
        #[arg(long, conflicts_with = "level")]
        endless: bool,
        /// For --endless: the same seed gives the same levels
        #[arg(long, value_name = "N", requires = "endless", conflicts_with_all = ["level", "daily"])]
        seed: Option<u64>,
        /// Start with the debug bounds on
        #[arg(long)]
        debug: bool,
        /// Write a JSON line after each tick
        #[arg(long, value_name = "FILE")]
        trace: Option<PathBuf>,
        /// Save the run
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Replace a file that would otherwise be spared
        #[arg(long)]
        force: bool,
    },
    /// Slice fruit with the arrow keys
    Slice {
        #[arg(long, value_enum, default_value = "classic", ignore_case = true)]
        mode: SliceMode,
        /// The same seed tosses the same fruit
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Play the seed of the day, which is the same for everyone
        #[arg(long, conflicts_with = "seed")]
        daily: bool,
        /// Save the round
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Replace a file that would otherwise be spared
        #[arg(long)]
        force: bool,
    },
    /// Play with crates, balls and lasers, and see the collision maths
    Playground {
        /// By default the sandbox. The scenes are 1 to 7, or closest, quadratic, lasers, boxes, lines, crowd or polygons
        #[arg(value_parser = scene)]
        scene: Option<usize>,
        /// A picture for the boxes scene
        #[arg(long, value_name = "FILE.png")]
        sprite: Option<PathBuf>,
    },
    /// Write a starter level or pack; never overwrites
    New {
        file: PathBuf,
        /// Copy this built-in level instead
        #[arg(long, value_name = "LEVEL")]
        from: Option<PathBuf>,
        /// Write a folder with a small game: its own hero, tune and boss
        #[arg(long, conflicts_with = "from")]
        pack: bool,
    },
    /// Make a level from a seed, with its proof
    Generate(Generate),
    /// Edit a level
    Edit { file: PathBuf },
    /// Read levels, and verify the proof NAME.run beside each NAME.toml
    Check {
        /// Levels, themes, tunes, packs, or Tiled or LDtk files
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Write a JSON line for each level
        #[arg(long)]
        json: bool,
    },
    /// Search for a run that finishes a level
    Solve(Solve),
    /// Watch a run
    Replay {
        file: PathBuf,
        /// Play it again with no terminal, and say whether it comes out the same
        #[arg(long)]
        verify: bool,
    },
    /// Play against the ghost of a run, or of each run in a folder or a zip
    Race { run: PathBuf },
    /// Open a level, a map, a pack or a run; `dotdash FILE` does the same
    Open { file: PathBuf },
    /// Simulate with no terminal, and write a JSON line for each tick
    Trace {
        level: PathBuf,
        /// Held buttons with counts of ticks, as in 'none*30 right+jump*20'
        #[arg(long, value_name = "SCRIPT")]
        input: Script,
    },
    /// Print one frame as text, or write it as a picture
    Shot(Shot),
    /// Turn a map from Tiled or LDtk into levels
    Import(Import),
    /// Check a folder of levels, and make one file of it
    Pack {
        folder: PathBuf,
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
        /// Replace a file that would otherwise be spared
        #[arg(long)]
        force: bool,
    },
    /// Turn a run into a GIF, an asciinema cast or a WAV
    Export {
        run: PathBuf,
        /// Its ending says which: .gif, .cast or .wav
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Replace a file that would otherwise be spared
        #[arg(long)]
        force: bool,
        #[arg(long, value_name = "COLSxROWS", default_value = "80x24", value_parser = size)]
        size: (u16, u16),
    },
    /// Answer geometry questions, a JSON line for each line read
    Measure {
        /// By default, standard input
        file: Option<PathBuf>,
    },
    /// Say what this terminal can do, and test its keys
    Doctor {
        /// Write one JSON line, and skip the test
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SliceMode {
    /// Three misses or one bomb ends it
    Classic,
    /// Ninety seconds, no bombs
    Zen,
    /// Sixty seconds, with pickups
    Arcade,
}

impl From<SliceMode> for Mode {
    fn from(mode: SliceMode) -> Self {
        Self::ALL[mode as usize]
    }
}

fn scene(text: &str) -> Result<usize, String> {
    let by_number = (0..TABS.len()).find(|index| text == index.to_string());
    let by_name = TABS.iter().position(|name| name.eq_ignore_ascii_case(text));
    by_number.or(by_name).ok_or_else(|| crate::level::suggest("scene", text, TABS))
}

#[cfg(test)]
mod tests {
    use clap_mangen::Man;

    use super::*;

    #[test]
    fn golden_man_page() {
        let (mut program, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
        let commands = Vec::from_iter(program.get_subcommands().cloned());
        program.build();
        let man = Man::new(program);
        man.render_title(&mut page).unwrap();
        man.render_name_section(&mut page).unwrap();
        man.render_synopsis_section(&mut page).unwrap();
        man.render_options_section(&mut page).unwrap();
        let mut page = String::from_utf8(page).unwrap() + ".SH COMMANDS\n";
        for command in commands {
            let name = format!("dotdash {}", command.get_name());
            page += &format!(".SS {name}\n");
            let (man, mut part) =
                (Man::new(command.bin_name(name).disable_help_flag(true)), Vec::new());
            man.render_synopsis_section(&mut part).unwrap();
            man.render_description_section(&mut part).unwrap();
            man.render_options_section(&mut part).unwrap();
            let part = String::from_utf8(part).unwrap();
            let lines = part.lines().filter(|line| !line.contains(".ds Aq"));
            for line in lines {
                page.extend([if line.starts_with(".SH") { ".PP" } else { line }, "\n"]);
            }
        }
        let examples = EXAMPLES["Examples:".len()..].replace('-', "\\-");
        page += &format!(".SH EXAMPLES\n.nf{examples}\n.fi\n");
        crate::golden::assert_kept("docs/dotdash.1", &page);
    }
}
