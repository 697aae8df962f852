//! The dots of the game's own frames, in 256 colours and with no backgrounds, which ratatui's `Canvas` lacks.

use dotdash::canvas::{Canvas, Color};
use dotdash::replay::Run;
use dotdash::scene::WorldView;
use dotdash::sim::World;
use ratatui::widgets::canvas::{Painter, Shape};

use crate::render::{Picture, compare};

const LEVELS: [&str; 2] = ["1-1-first-steps", "2-6-the-deep-vault"];
const FRAMES: usize = 240;

struct Dots(Vec<(i16, i16, Color)>);

impl Shape for Dots {
    fn draw(&self, painter: &mut Painter) {
        self.0.iter().for_each(|&(x, y, color)| painter.paint(x as usize, y as usize, color));
    }
}

impl Picture for Dots {
    fn draw_ours(&self, canvas: &mut Canvas) {
        self.0.iter().for_each(|&(x, y, color)| canvas.set(x.into(), y.into(), color));
    }
}

pub fn run() {
    for (name, (columns, rows)) in
        LEVELS.into_iter().flat_map(|name| [(name, (80, 24)), (name, (200, 50))])
    {
        let file = std::fs::read(format!("{}/levels/{name}.run", env!("CARGO_MANIFEST_DIR")));
        let run = Run::parse(file.unwrap()).unwrap();
        let (mut world, mut view) =
            (World::new(run.level().unwrap().clone()), WorldView::default());
        let frame = |input| {
            let (events, mut canvas) = (world.step(input), Canvas::new(columns, rows));
            view.observe(&world, &events);
            view.draw(&mut canvas, &world);
            let all = (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| (x, y)));
            Dots(all.filter_map(|(x, y)| Some((x as i16, y as i16, canvas.get(x, y)?))).collect())
        };
        let frames = Vec::from_iter(run.script().inputs().take(FRAMES).map(frame));
        compare(&format!("a frame of {}", &name[..3]), (columns, rows), &frames, Some(5.0));
    }
}
