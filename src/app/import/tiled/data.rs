//! The tiles of a Tiled layer, in each of its encodings.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::app::import::json::{self, Value};

/// Decodes exactly `count` global tile ids. Decompression stops there, whatever the data holds.
pub fn gids(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>> {
    let gids: Option<Vec<u32>> = match (data, json::text(&layer["encoding"])) {
        (Value::Array(gids), _) => gids.iter().map(json::whole).collect(),
        (_, "base64") => {
            let bytes = unpack(json::text(data), json::text(&layer["compression"]), 4 * count)?;
            Some(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
        }
        (_, "csv" | "") => {
            let words = json::text(data).split(',').map(str::trim).filter(|word| !word.is_empty());
            words.take(count + 1).map(|gid| gid.parse().ok()).collect()
        }
        (_, other) => bail!("its encoding, `{other}`, is none of Tiled's"),
    };
    let gids = gids.context("a tile in it is not a whole number")?;
    let relation = if gids.len() > count { "more" } else { "fewer" };
    ensure!(gids.len() == count, "it should have {count} tiles, and has {relation}");
    Ok(gids)
}

fn unpack(text: &str, compression: &str, size: usize) -> Result<Vec<u8>> {
    let text: String = text.split_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(text).context("its base64 is damaged")?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).context("its zstd data is damaged")?),
        other => bail!("its compression, `{other}`, is none of Tiled's"),
    };
    let mut bytes = Vec::new();
    let read = source.take(size as u64 + 4).read_to_end(&mut bytes);
    read.with_context(|| format!("its {compression} data is damaged"))?;
    Ok(bytes)
}
