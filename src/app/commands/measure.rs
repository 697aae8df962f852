use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::app::output::json_line;
use crate::app::store::files::cannot_read;
use crate::geom::{
    AnyShape, Circle, Polygon, Quadratic, Rect, Segment, Shape, Triangle, Vec2, contact,
};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// Beyond this, products of coordinates no longer fit in an `f32`.
const MAX_NUMBER: f64 = 1e9;

const MAX_POINTS: usize = 10_000;
/// Two polygons take a time that grows with the product of their sizes.
const MAX_PAIRS: usize = 4_000_000;

type Point = [f64; 2];

#[derive(Deserialize)]
struct Question {
    a: Given,
    b: Given,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Given {
    Point(Point),
    Segment([Point; 2]),
    Circle {
        center: Point,
        radius: f64,
    },
    Rect([f64; 4]),
    Triangle([Point; 3]),
    Polygon(Vec<Point>),
    #[serde(rename = "turned_rect")]
    TurnedRect {
        rect: [f64; 4],
        degrees: f64,
    },
}

enum OwnedShape {
    Small(Shape),
    Polygon(Polygon),
}

impl OwnedShape {
    fn shape(&self) -> AnyShape<'_> {
        match self {
            Self::Small(shape) => (*shape).into(),
            Self::Polygon(polygon) => polygon.into(),
        }
    }
}

#[derive(Serialize)]
struct Answer {
    distance: f32,
    depth: f32,
    source: Point,
    target: Point,
    direction: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    crossings: Option<Vec<f32>>,
}

impl Given {
    fn first_point(&self) -> Point {
        match *self {
            Self::Point(at)
            | Self::Segment([at, _])
            | Self::Circle { center: at, .. }
            | Self::Triangle([at, ..]) => at,
            Self::Rect([x, y, ..]) | Self::TurnedRect { rect: [x, y, ..], .. } => [x, y],
            Self::Polygon(ref points) => points.first().copied().unwrap_or_default(),
        }
    }

    fn build(&self, origin: Point) -> Result<OwnedShape> {
        let point = |[x, y]: Point| {
            ensure!(x.abs().max(y.abs()) <= MAX_NUMBER, "a number is beyond the limit of ±1e9");
            Ok(Vec2::new((x - origin[0]) as f32, (y - origin[1]) as f32))
        };
        let aabb = |[x, y, width, height]: [f64; 4]| {
            ensure!(width >= 0.0 && height >= 0.0, "a rect's width and height cannot be negative");
            Ok(Rect::from_corners(point([x, y])?, point([x + width, y + height])?))
        };
        Ok(OwnedShape::Small(match *self {
            Self::Point(at) => point(at)?.into(),
            Self::Segment([start, end]) => Segment::new(point(start)?, point(end)?).into(),
            Self::Circle { center, radius: radius @ 0.0..=MAX_NUMBER } => {
                Circle::new(point(center)?, radius as f32).into()
            }
            Self::Circle { .. } => bail!("a radius cannot be negative, or beyond 1e9"),
            Self::Rect(rect) => aabb(rect)?.into(),
            Self::TurnedRect { rect, degrees } => {
                aabb(rect)?.turn((degrees % 360.0).to_radians() as f32).into()
            }
            Self::Triangle([a, b, c]) => Triangle::new(point(a)?, point(b)?, point(c)?).into(),
            Self::Polygon(ref points) => {
                let fits = points.len() <= MAX_POINTS;
                ensure!(fits, "a polygon has more than the limit of 10,000 points");
                let points = points.iter().copied().map(point).collect::<Result<Vec<_>>>()?;
                return Ok(OwnedShape::Polygon(Polygon::new(points)?));
            }
        }))
    }
}

fn answer(line: &[u8]) -> Result<Answer> {
    let question: Question = serde_json::from_slice(line)?;
    if let (Given::Polygon(a), Given::Polygon(b)) = (&question.a, &question.b) {
        let fits = a.len().saturating_mul(b.len()) <= MAX_PAIRS;
        ensure!(
            fits,
            "the polygons' numbers of points multiply to more than the limit of 4,000,000"
        );
    }
    // Working near the shapes keeps the precision of `f32` for them, however far out they are.
    let origin = question.a.first_point().map(f64::round);
    let (a, b) = (question.a.build(origin)?, question.b.build(origin)?);
    let found = contact(a.shape(), b.shape());
    let to_absolute = |point: Vec2| {
        [0, 1].map(|axis| ((f64::from(point[axis]) + origin[axis]) * 1e6).round() / 1e6 + 0.0)
    };
    Ok(Answer {
        distance: found.distance,
        depth: found.depth,
        source: to_absolute(found.source),
        target: to_absolute(found.target),
        direction: (found.direction + 0.0).into(),
        crossings: match (a, b) {
            (
                OwnedShape::Small(Shape::Segment(segment)),
                OwnedShape::Small(Shape::Circle(circle)),
            ) => Some(Quadratic::segment(segment, circle).crossings().collect()),
            _ => None,
        },
    })
}

pub fn measure(path: Option<&Path>) -> Result<bool> {
    let mut input: Box<dyn BufRead> = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(BufReader::new(File::open(path).with_context(cannot_read(path))?)),
        None => Box::new(io::stdin().lock()),
    };
    let (mut line, mut all_good, mut out) = (Vec::new(), true, io::stdout().lock());
    loop {
        let read = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        if read.context("cannot read the questions")? == 0 {
            return Ok(all_good);
        }
        let question = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let result = if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Some(Err(anyhow::anyhow!("the line is longer than the limit of 1 MiB")))
        } else {
            (!question.is_empty()).then(|| answer(question))
        };
        match result {
            Some(Ok(answer)) => json_line(&mut out, &answer)?,
            Some(Err(error)) => {
                all_good = false;
                json_line(&mut out, &serde_json::json!({ "error": error.to_string() }))?;
            }
            None => {}
        }
        line.clear();
    }
}
