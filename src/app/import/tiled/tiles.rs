//! Tile layers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use glam::Affine2;

use super::data;
use super::reader::{MapLayer, Reader};
use super::tile_set::GID_MASK;
use crate::app::import::draft::{Brush, tile_count};
use crate::app::import::json::pair;
use crate::app::import::layer::Layer;
use crate::app::import::mapping::Concern;
use crate::app::import::verdict::Collision;
use crate::geom::{Rect, Vec2, vec2};

impl Reader<'_, '_> {
    /// `reach` is how many of our tiles one of the layer's may extend beyond its place.
    pub fn tiles(
        &mut self,
        MapLayer { value, layer, offset }: &MapLayer,
        reach: f32,
    ) -> Result<()> {
        let (scale, what) = (self.draft.scale, format!("layer \"{}\"", layer.name));
        let (mut chunks, mut counts, mut is_outside) = (Vec::new(), BTreeMap::new(), false);
        for chunk in value["chunks"].as_array().map_or(std::slice::from_ref(*value), Vec::as_slice)
        {
            // An infinite map's layer that has nothing in it has no chunks either.
            let is_blank = chunk["data"].as_str().is_some_and(|data| data.trim().is_empty());
            if self.draft.clip.is_none() && is_blank {
                continue;
            }
            let size = pair(chunk, "width", "height").floor();
            let corner = pair(chunk, "x", "y") * scale + (*offset / self.grid * scale).round();
            let (area, count) =
                (Rect { min: corner, max: corner + size * scale }, tile_count(size)?);
            if self.draft.clip.is_some_and(|clip| !clip.touches(area.grow(reach))) {
                is_outside = true;
                continue;
            }
            self.draft.work.spend(count)?;
            let gids = data::gids(value, &chunk["data"], count)?;
            for run in gids.chunk_by(|a, b| a == b).filter(|run| run[0] & GID_MASK != 0) {
                *counts.entry(run[0]).or_insert(0) += run.len();
            }
            chunks.push((corner, size.x as usize, gids));
        }
        if is_outside {
            self.mapping.note(Concern::Dropped, &what, "left out: it is outside the map", 1);
        } else if counts.is_empty() {
            self.mapping.note(Concern::None, &what, "is empty", 1);
        }

        let mut layer = layer.clone();
        let filled = counts.values().sum::<usize>() as f32 * scale * scale;
        if self.draft.clip.is_some_and(|clip| filled >= clip.size().element_product()) {
            layer.only_a_picture = Some("it fills the whole map, like a backdrop");
        }
        let brushes = self.brushes(&layer, &counts)?;
        for (corner, width, gids) in chunks {
            for (index, gid) in gids.iter().enumerate() {
                let Some((brush, is_pictured)) = brushes.get(gid) else { continue };
                let at = corner + vec2((index % width) as f32, (index / width) as f32) * scale;
                self.draft.paint(brush, at)?;
                if let (Brush::Terrain(stamp), Some(is_pictured)) = (brush, is_pictured) {
                    self.mark(*is_pictured, stamp, at);
                }
            }
        }
        Ok(())
    }

    /// Decides and reports what each gid of a layer becomes. With each comes its argument for `mark`.
    fn brushes(
        &mut self,
        layer: &Layer,
        counts: &BTreeMap<u32, usize>,
    ) -> Result<BTreeMap<u32, (Brush, Option<bool>)>> {
        let sets = self.sets;
        // A set may mark only its slopes, or the layer may use other tiles than those marked.
        let has_blocks =
            counts.keys().map(|&gid| sets.find(gid)).any(|(set, id)| set.tile(id).is_block);
        let heeds_marks = !layer.is_collision() && (has_blocks || layer.rank().is_none());
        let to_tiles = Affine2::from_scale(Vec2::splat(self.draft.scale) / self.grid);
        let (mut brushes, mut guessed) = (BTreeMap::new(), BTreeMap::new());
        for (&gid, &count) in counts {
            let (set, id) = sets.find(gid);
            let (tile, mut clues) = (set.tile(id), set.tile(id).clues.clone());
            self.draft.work.spend(200 + 20 * (clues.labels.len() + clues.unknown.len()))?;
            let collision = match tile.shapes.is_empty() {
                false => Collision::Shaped,
                true if set.marks_solids && heeds_marks => Collision::Unmarked,
                true => Collision::Unknown,
            };
            let shown = clues.labels.len();
            let others =
                [format!("{}:{id}", set.name), tile.picture.clone(), format!("{}:*", set.name)];
            clues.labels.extend(others.into_iter().filter(|name| !name.is_empty()));
            let verdict = layer.decide(&clues, collision, true, self.mapping);
            clues.labels.truncate(shown);
            layer.report("tiles", &clues, verdict, count, self.mapping);
            if verdict.meaning.is_nothing() {
                continue;
            } else if !set.has(id) {
                let what = format!("tiles that the set \"{}\" does not have", set.name);
                self.mapping.note(Concern::Guessed, &what, &verdict.meaning.describe(), count);
            }
            if verdict.concern == Concern::Guessed && shown == 0 && !set.name.is_empty() {
                *guessed.entry((&set.name, id)).or_insert(0) += count;
            }
            let shapes = if verdict.is_chosen { &[] } else { &tile.shapes[..] };
            let by = to_tiles * set.fit_cell(tile, gid, self.grid);
            let brush = self.draft.brush(verdict.meaning, tile.size, shapes, by)?;
            let is_marked = verdict.meaning.is('#') && (verdict.is_by_name || layer.is_collision());
            brushes.insert(gid, (brush, is_marked.then_some(verdict.is_by_name)));
        }
        if guessed.len() > 1 {
            let mut guessed = Vec::from_iter(guessed);
            guessed.sort_by_key(|it| Reverse(it.1));
            let most = Vec::from_iter(
                guessed.iter().take(6).map(|((set, id), count)| format!("{set}:{id} ({count})")),
            );
            let what = format!("layer \"{}\", commonest tiles", layer.name);
            self.mapping.note(Concern::None, &what, &most.join(", "), 1);
        }
        Ok(brushes)
    }
}
