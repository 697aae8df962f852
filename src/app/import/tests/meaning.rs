use super::*;

const BOX: &str = "<objectgroup><object width='16' height='16'/></objectgroup>";
const TRIANGLE: &str =
    "<objectgroup><object y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup>";

/// What one tile becomes, in a layer of this name, on a floor.
fn tile(tile: &str, name: &str, overrides: &[&str]) -> String {
    let layers = tiles("name='Floor'", "", "000000|000000|222222")
        + &tiles(&format!("name='{name}'"), "", "00|01|00");
    let source = map(6, 3, &format!("{tile}<tile id='1' class='solid'/>"), &layers);
    terrain(&source, overrides).split('|').nth(1).unwrap().trim().into()
}

fn with(list: &str) -> String {
    format!("<tile id='0'>{}</tile>", properties(list))
}

#[test]
fn a_tiles_properties_count_whatever_they_are_called() {
    let cases = [
        ("solid=false", "Walls", ""),
        ("passable=yes", "Walls", ""),
        ("no_collision=1", "Walls", ""),
        ("collision=none", "Walls", ""),
        ("solid=true player_solid=false", "Walls", ""),
        ("isSolid=true", "Stuff", "#"),
        ("blocked=", "Stuff", "#"),
        ("collides=true", "Foreground", "#"),
        ("class=one_way", "Walls", "="),
        ("collision=top", "Walls", "="),
        ("whatever=jump-through", "Walls", "="),
        ("climbable=true solid=false", "Walls", "H"),
        ("collides=true isLethal=true", "Walls", "^"),
        ("kills_on_touch=true", "Walls", "^"),
        ("damage=10", "Walls", "^"),
        ("damage=0 sound=water image=lava.png", "Walls", "#"),
        ("collides=true", "Lava", "^"),
        ("solid=true", "Water", "#"),
        ("solid=false", "Ladders", "H"),
        ("solid=true", "Background", ""),
    ];
    for (list, layer, expected) in cases {
        assert_eq!(tile(&with(list), layer, &[]), expected, "{list} in {layer}");
    }
    let nested = format!(
        "<tile id='0'><properties><property name='body' type='class'>{}</property></properties></tile>",
        properties("solid=false")
    );
    assert_eq!(tile(&nested, "Walls", &[]), "");
}

#[test]
fn an_override_comes_first_then_properties_shapes_the_layers_properties_and_names() {
    let shaped = |list| format!("<tile id='0'>{}{BOX}</tile>", properties(list));
    for name in ["climbable=~", "t:0=~", "Stuff=~"] {
        assert_eq!(tile(&shaped("climbable=true"), "Stuff", &[name]), "~", "{name}");
    }
    assert_eq!(terrain(&map(3, 1, "", &tiles("name='Walls'", "", "012")), &["t:*=H"]), " HH");
    assert_eq!(tile(&shaped("climbable=true"), "Stuff", &[]), "H");
    assert_eq!(tile(&shaped("solid=false"), "Stuff", &[]), "");
    let in_layer = |set: &str, list| {
        terrain(&map(3, 1, set, &tiles("name='Walls'", &properties(list), "010")), &[])
    };
    assert_eq!(in_layer(&shaped(""), "collidable=false"), " #");
    assert_eq!(in_layer("", "collidable=false"), "");
    assert_eq!(in_layer("", "oneway=true"), " =");
}

#[test]
fn in_a_set_that_marks_solid_tiles_the_others_are_open() {
    let row = |set: &str, name, row| terrain(&map(4, 1, set, &tiles(name, "", row)), &[]);
    let shapes = format!("<tile id='0'>{BOX}</tile><tile id='1'>{TRIANGLE}</tile>");
    assert_eq!(row(&shapes, "name='Tile Layer 1'", "2130"), "/#");
    assert_eq!(row(&with("collides=true"), "name='Ground'", "1310"), "# #");
    // Nothing marks the plain blocks of these grounds.
    assert_eq!(row(&shapes, "name='Ground'", "2330"), "/##");
    assert_eq!(row(&with("solid=false"), "name='Tile Layer 1'", "1330"), " ##");
}

#[test]
fn the_telling_word_of_a_name_decides() {
    let cases = [
        ("killing floor", "^"),
        ("killzone", "^"),
        ("DeadlyWater", "^"),
        ("lava pool", "^"),
        ("lava monster", "walker"),
        ("stone bridge", "="),
        ("cloud platform", "#"),
        ("grass_end", "#"),
        ("checkpoint flag", "C"),
        ("exit door", "F"),
        ("exit sign", "sign"),
        ("enemy spawn", "walker"),
        ("PlayerStart", "@"),
        ("enemy walls", "none"),
        ("nonsolid", "none"),
        ("camera start", "none"),
    ];
    for (name, expected) in cases {
        let guess = words::guess(name).map(|it| it.meaning.describe());
        assert_eq!(
            guess,
            super::super::meaning::Meaning::named(expected).map(|it| it.describe()),
            "{name}"
        );
    }
    assert!(
        ["crate", "Ball", "fruit", "trigger"].into_iter().all(|name| words::guess(name).is_none())
    );
}

#[test]
fn a_crate_is_what_its_layer_is_unless_an_override_says_otherwise() {
    let set = "<tile id='0' class='crate'/>";
    assert_eq!(tile(set, "Walls", &[]), "#");
    assert_eq!(tile(set, "Props", &[]), "");
    let source = map(4, 4, "", "<objectgroup><object type='crate' x='32' y='32'/></objectgroup>");
    let has_crate = |overrides| convert(&source, 0, overrides).unwrap().0.contains("[[crate]]");
    assert!(!has_crate(&[]) && has_crate(&["crate=crate"]));
}

#[test]
fn an_objects_class_is_not_overruled_by_its_settings_or_its_name() {
    let object = |attributes: &str, list: &str| {
        let object = format!(
            "<object {attributes} x='16' y='16' width='16' height='16'>{}</object>",
            properties(list)
        );
        let layers = tiles("name='Floor'", "", "00000000|00000000|11111111")
            + &format!("<objectgroup name='Things'>{object}</objectgroup>");
        terrain(&map(8, 3, "", &layers), &[]).split('|').nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(object("type='Coin'", "solid=false deadly=true"), "o");
    assert_eq!(object("type='liquid'", "death=true"), "^");
    assert_eq!(object("type='wall'", "solid=false"), "");
    assert_eq!(object("type='Sprite'", "player_solid=true"), "#");
    assert_eq!(object("name='Slime'", "damage=2"), "W");
    assert_eq!(object("type='Warp' name='to_lava_cave'", "respawn_on_touch=true room=exit"), "");
    assert_eq!(object("type='Coin' visible='0'", ""), "");
    assert_eq!(object("type='Door'", "leads=cave.tmx"), "F");
}

#[test]
fn far_and_hidden_layers_are_left_out_unless_they_are_the_collisions() {
    let beside_ground = |attributes, overrides| {
        terrain(
            &map(3, 1, "", &(tiles("name='Ground'", "", "100") + &tiles(attributes, "", "001"))),
            overrides,
        )
    };
    assert_eq!(beside_ground("name='Walls'", &[]), "# #");
    assert_eq!(beside_ground("name='Walls' parallaxy='0.5'", &[]), "#");
    assert_eq!(beside_ground("name='Walls' visible='0'", &[]), "#");
    assert_eq!(beside_ground("name='Walls' visible='0'", &["walls=auto"]), "# #");
    assert_eq!(beside_ground("name='Collisions' visible='0'", &[]), "# #");
    let group = format!("<group name='Background'>{}</group>", tiles("name='Walls'", "", "001"));
    assert_eq!(
        terrain(&map(3, 1, "", &(group + &tiles("name='Foreground'", "", "100"))), &[]),
        "#"
    );
}

#[test]
fn a_layer_is_only_a_picture_if_it_fills_the_map_or_collision_shapes_trace_it() {
    let layers = tiles("name='A'", "", "1111") + &tiles("name='B'", "", "0110");
    assert_eq!(terrain(&map(4, 1, "", &layers), &[]), " ##");
    let source = map(
        4,
        1,
        "",
        &(tiles("name='Walls'", "", "1110")
            + "<objectgroup name='Collision'><object width='32' height='16'/></objectgroup>"),
    );
    assert_eq!(terrain(&source, &[]), "##");
    assert!(report(&source).contains("collision shapes are drawn over it"));
}

#[test]
fn a_layer_counts_despite_its_name_or_being_hidden_if_nothing_else_could() {
    let coin = "<object type='coin' x='32' width='16' height='16'/>";
    let ground = tiles("name='Background'", "", "000|110");
    let with_shown = |shown: &str| {
        let layers =
            format!("{ground}<objectgroup name='Meta' visible='0'>{coin}</objectgroup>{shown}");
        terrain(&map(3, 2, "", &layers), &[])
    };
    assert_eq!(
        with_shown("<objectgroup name='Decor'><object type='lamp'/></objectgroup>"),
        "  o|##"
    );
    assert_eq!(
        with_shown("<objectgroup name='Things'><object type='Player'/></objectgroup>"),
        "|##"
    );
    let shapes = "<objectgroup name='Object Layer 1'><object x='32' y='16' width='16' height='16'/></objectgroup>";
    assert_eq!(terrain(&map(3, 2, "", &(ground + shapes)), &[]), "|  #");
}

#[test]
fn another_games_conventions_are_followed_or_doubted() {
    let layers = "<objectgroup name='Collisions'><object type='Platform' y='16' width='48' height='4'/></objectgroup>
        <objectgroup name='Spawns'><object type='Hen'/><object type='Player' x='32' y='8'/></objectgroup>";
    let source = map(3, 2, "", &(properties("gravity=9.8") + layers));
    assert_eq!(rows(&source, 0, &[]), "  @|===|");
    assert!(report(&source).contains("gravity = 9.8, which is very little"));
    let label = "<objectgroup><object name='Spikes' width='9' height='9'><text>Mind these</text></object></objectgroup>";
    assert!(convert(&map(3, 2, "", label), 0, &[]).unwrap().0.contains("text = \"Mind these\""));
    let layers = tiles("name='Ground'", "", "100") + &tiles("name='Platforms'", "", "001");
    assert!(report(&map(3, 1, "", &layers)).contains("it may be a picture, or one-way"));
}

#[test]
fn whatever_is_guessed_dropped_or_missing_is_a_warning() {
    let warnings = |source: &str| {
        let mut mapping = Mapping::default();
        let mut files = |_: &Path| Ok(include_bytes!("../../../../tiled/dotdash.tsx").into());
        Project::parse(source.as_bytes(), "")
            .unwrap()
            .convert(0, &mut mapping, &mut files)
            .unwrap();
        mapping.take_warnings()
    };
    assert_eq!(warnings(STARTER), [""; 0]);
    let objects = "<objectgroup name='Things'><object type='Portal'/><object type='Player' y='16'/></objectgroup>";
    let all =
        warnings(&map(2, 2, &with("slippery=true"), &(tiles("name='A'", "", "00|11") + objects)));
    let expected =
        ["--as 'Portal=F'", "solid `#`: a guess", "\"Portal\": left out", "property \"slippery\""];
    assert!(
        all.len() == 4 && all.iter().zip(expected).all(|(line, part)| line.contains(part)),
        "{all:#?}"
    );
}
