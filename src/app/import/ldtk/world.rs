//! Where the rooms of a project lie, and which of them are connected.

use crate::app::import::cells::Cells;
use crate::app::import::json::{Value, list, number, pair};
use crate::geom::{Grid, Rect, Vec2};

#[derive(Clone, Debug)]
pub struct Room {
    /// Its JSON pointer in the project.
    pub pointer: String,
    /// Its world, and its depth there. Only rooms that share both can touch.
    plane: (usize, i64),
    /// In the world's pixels.
    pub area: Rect,
}

/// The rooms of every world. A separate room's file counts as a project of one room.
pub fn rooms(project: &Value) -> Vec<Room> {
    let others = (0..list(&project["worlds"]).len()).map(|index| format!("/worlds/{index}"));
    let mut rooms = Vec::new();
    for (number_of_world, path) in [String::new()].into_iter().chain(others).enumerate() {
        let (world, mut end) = (project.pointer(&path).unwrap_or(&Value::Null), Vec2::ZERO);
        for (index, level) in list(&world["levels"]).iter().enumerate() {
            let size = pair(level, "pxWid", "pxHei");
            let min = match world["worldLayout"].as_str() {
                Some("LinearHorizontal") => end * Vec2::X,
                Some("LinearVertical") => end * Vec2::Y,
                _ => pair(level, "worldX", "worldY"),
            };
            end = min + size;
            let plane = (number_of_world, number(&level["worldDepth"]).unwrap_or(0.0) as i64);
            rooms.push(Room {
                pointer: format!("{path}/levels/{index}"),
                plane,
                area: Rect::from_corners(min, end),
            });
        }
    }
    if project.get("layerInstances").is_some() {
        let area = Rect::from_corners(Vec2::ZERO, pair(project, "pxWid", "pxHei"));
        rooms.push(Room { pointer: String::new(), plane: (usize::MAX, 0), area });
    }
    rooms
}

/// The rooms that are connected with `first`, which leads them, or else the largest such group.
pub fn connected(rooms: &[Room], first: Option<usize>) -> Vec<usize> {
    let mut grid = Grid::new(512.0);
    grid.rebuild(rooms.iter().map(|room| room.area));
    let (mut is_taken, mut best) = (vec![false; rooms.len()], Vec::new());
    for start in first.map_or(0..rooms.len(), |first| first..first + 1) {
        let mut group =
            Vec::from_iter((!std::mem::replace(&mut is_taken[start], true)).then_some(start));
        let mut done = 0;
        while let Some(Room { plane, area, .. }) = group.get(done).map(|&index| &rooms[index]) {
            grid.query(*area, |index| {
                let other = &rooms[index];
                let shared = area.max.min(other.area.max) - area.min.max(other.area.min);
                // Corners that touch make no passage.
                if !is_taken[index] && other.plane == *plane && shared.max_element() > 0.0 {
                    is_taken[index] = true;
                    group.push(index);
                }
            });
            done += 1;
        }
        best = if group.len() > best.len() { group } else { best };
    }
    best.sort_by_key(|&index| (Some(index) != first, index));
    best
}

/// Fills the space between rooms, whose cells are marked in `inside`, with rock. Open sky and pits
/// at the level's edge stay open, and a pit above another room gets spikes.
pub fn fill_gaps(cells: &mut Cells, inside: &Cells, bounds: Rect) {
    let rows = Vec::from_iter(bounds.min.y as i32..bounds.max.y as i32);
    for x in bounds.min.x as i32..bounds.max.x as i32 {
        let is_gap = |y| inside.get((x, y)) == ' ';
        for gap in rows.chunk_by(|&a, &b| is_gap(a) == is_gap(b)).filter(|run| is_gap(run[0])) {
            let (above, below) = (gap[0] - 1, gap[gap.len() - 1] + 1);
            let is_open = |y| !is_gap(y) && cells.get((x, y)) != '#';
            let (is_pit, is_sky) = (is_open(above), is_open(below));
            if !(is_pit && is_gap(below) || is_sky && is_gap(above)) {
                gap.iter().for_each(|&y| {
                    cells.set((x, y), if is_pit && y == gap[0] { '^' } else { '#' })
                });
            }
        }
    }
}
