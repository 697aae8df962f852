//! Tiled's XML, reshaped to be like its JSON, so that one reader serves both.

use anyhow::{Context, Result, bail, ensure};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use super::budget::Budget;

/// What reads the result recurses.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

pub fn parse(text: &str, memory: &mut Budget) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read(&mut reader, memory).with_context(|| {
        let before = text.bytes().take(reader.buffer_position() as usize);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        format!("its XML cannot be read at line {line}")
    })
}

fn read(reader: &mut Reader<&[u8]>, memory: &mut Budget) -> Result<Value> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event()?, open.last_mut()) {
            // The oldest encoding has an element for each tile. It is kept as if it were CSV.
            (Event::Start(tag), Some(data))
                if tag.name().0 == "tile" && matches!(&*data.name, "data" | "chunk") =>
            {
                let mut attributes = tag.attributes();
                let gid = attributes
                    .with_checks(false)
                    .find(|it| !it.as_ref().is_ok_and(|it| it.key.0 != "gid"));
                data.text.extend([gid.transpose()?.as_ref().map_or("0", |it| &it.value), ","]);
                reader.read_to_end(tag.name())?;
            }
            (Event::Start(tag), _) => {
                ensure!(open.len() < MAX_DEPTH, "it is nested beyond the limit of {MAX_DEPTH}");
                open.push(Element::new(&tag, memory)?);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.add(child),
                (root, _) => return Ok(root.unwrap_or_default().finish().into()),
            },
            (Event::Text(text), Some(element)) => element.text += &text,
            (Event::CData(text), Some(element)) => element.text += &text,
            // Tiled declares no entities, so those of a DTD are refused and never expanded.
            (Event::GeneralRef(name), Some(element)) => {
                element.text += &unescape(&format!("&{};", &*name))?
            }
            (Event::Eof, _) => bail!("it ends too soon"),
            _ => {}
        }
    }
}

impl Element {
    fn new(tag: &BytesStart, memory: &mut Budget) -> Result<Self> {
        memory.spend(Budget::OBJECT)?;
        let mut element = Self { name: tag.local_name().as_ref().into(), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            memory.spend(2)?;
            let attribute = attribute?;
            let (key, value) =
                (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
            ensure!(
                element.fields.insert(key.into(), value.into()).is_none(),
                "`{key}` is given twice"
            );
        }
        Ok(element)
    }

    fn finish(self) -> Map<String, Value> {
        let Self { name, mut fields, text } = self;
        match &*name {
            "data" | "chunk" if !fields.contains_key("chunks") => {
                fields.insert("data".into(), text.into())
            }
            "property" | "item" if !fields.contains_key("value") => {
                let members = fields.remove("properties");
                fields.insert("value".into(), members.unwrap_or(text.into()))
            }
            "text" => fields.insert("text".into(), text.into()),
            "layer" => fields.insert("type".into(), "tilelayer".into()),
            "objectgroup" | "group" | "imagelayer" | "tileset" => {
                fields.insert("type".into(), name.into())
            }
            _ => None,
        };
        fields
    }

    fn add(&mut self, child: Self) {
        let (name, mut inner) = (child.name.clone(), child.finish());
        let mut take = |key| inner.remove(key).unwrap_or_default();
        let list = match (&*self.name, &*name) {
            (_, "data" | "properties") => return self.fields.extend(inner),
            (_, "image") => {
                let keys =
                    [("image", "source"), ("imagewidth", "width"), ("imageheight", "height")];
                let fields = keys.map(|(key, from)| (key.into(), take(from)));
                return self.fields.extend(fields.into_iter().filter(|it| !it.1.is_null()));
            }
            (_, "polygon" | "polyline") => return self.fields.extend([(name, take("points"))]),
            (_, "ellipse" | "capsule" | "point") => {
                return self.fields.extend([(name, true.into())]);
            }
            ("template", _) | ("tile", "objectgroup") => {
                return self.fields.extend([(name, inner.into())]);
            }
            (_, "layer" | "objectgroup" | "group" | "imagelayer") => "layers".into(),
            (_, "property" | "item") => "properties".into(),
            (_, "tileset" | "object" | "tile" | "chunk") => name + "s",
            _ => return self.fields.extend([(name, inner.into())]),
        };
        if let Value::Array(list) = self.fields.entry(list).or_insert(json!([])) {
            list.push(inner.into());
        }
    }
}
