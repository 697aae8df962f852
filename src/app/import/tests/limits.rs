use super::*;

#[test]
fn a_value_of_the_wrong_type_is_named() {
    let with_x = |x: json::Value| {
        let layer =
            json!({"type": "objectgroup", "name": "Things", "objects": [{"name": "Exit", "x": x}]});
        json!({"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [layer]}).to_string()
    };
    assert!(
        refusal(&with_x(json!(null)))
            .ends_with("\"Exit\": its `x` has null, where a number belongs")
    );
    assert!(refusal(&with_x(json!("left"))).contains("has \"left\""));
    assert!(refusal(&ldtk().replace("[0,5,", "[0,5.5,")).contains("`intGridCsv` has 5.5"));
    let line =
        "<objectgroup name='Ground'><object><polyline points='0,0 1;2'/></object></objectgroup>";
    assert!(refusal(&map(2, 2, "", line)).contains("not a pair of numbers"));
}

#[test]
fn a_file_that_is_missing_or_of_another_kind_is_named() {
    let source = tmx("", "");
    assert_eq!(
        refusal(&source.replace("set.tsx", "lost.tsx")),
        "it needs the file lost.tsx: no such file"
    );
    assert!(
        refusal(&source.replace("set.tsx", "saw.tx")).ends_with("saw.tx: it is not a tile set")
    );
    assert!(refusal(&source.replace("set.tsx", "empty.tsx")).ends_with("empty.tsx: it is empty"));
}

#[test]
fn a_file_is_read_once_however_often_it_is_named() {
    let objects = "<object template='saw.tx'/>".repeat(3);
    let source = tmx(
        "",
        &format!("<tileset firstgid='9' source='set.tsx'/><objectgroup>{objects}</objectgroup>"),
    );
    let mut read = Vec::new();
    let mut files = |path: &Path| {
        read.push(path.display().to_string());
        Ok(if path.ends_with("saw.tx") { TEMPLATE } else { SET }.into())
    };
    Project::parse(source.as_bytes(), "")
        .unwrap()
        .convert(0, &mut Mapping::default(), &mut files)
        .unwrap();
    assert_eq!(read, ["set.tsx", "saw.tx"]);
}

#[test]
fn a_layer_outside_the_map_is_not_unpacked() {
    let layer = "<layer name='Ground' offsetx='900' width='2000' height='2000'><data>damaged</data></layer>";
    assert!(report(&map(10, 5, "", layer)).contains("it is outside the map"));
}

#[test]
fn what_would_take_too_much_memory_or_time_is_refused() {
    let entity = format!("<!DOCTYPE map [<!ENTITY a 'text'>]>{}", map(2, 2, "&a;", ""));
    assert!(refusal(&entity).contains("entity `a`"), "{}", refusal(&entity));
    assert!(refusal(&map(2, 2, &"<a>/>".repeat(100_000), "")).contains("nested"));
    assert!(
        refusal(&format!("{{\"layers\": [{}]}}", "{},".repeat(2_000_000)))
            .contains("16,000,000 values")
    );
    let huge = "<tile id='0'><image width='1000000' height='1000000'/></tile>";
    assert!(
        refusal(&map(2, 1, huge, &tiles("name='Ground'", "", "10"))).contains("beyond the limit")
    );
}

#[test]
fn text_is_written_without_what_a_terminal_would_act_on() {
    let source = map(2, 2, "", &properties("name=a\u{9b}\u{202e}\u{200f}\u{61c}\"b"));
    let text = convert(&source, 0, &[]).unwrap().0;
    assert!(text.contains(r#"name = "a\u009b\u202e\u200f\u061c\"b""#), "{text}");
    assert_eq!(
        crate::level::Level::parse(text, "").unwrap().name(),
        "a\u{fffd}\u{fffd}\u{fffd}\u{fffd}\"b"
    );
}
