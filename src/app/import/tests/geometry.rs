use super::*;

const SLOPES: &str =
    "<tile id='0' class='slope'/><tile id='1' class='slope down'/><tile id='2' class='spikes'/>";

/// The terrain of these objects, above a row of floor.
fn objects(width: usize, height: usize, set: &str, objects: &str) -> String {
    let floor = format!("<object y='{}' width='16' height='16'/>", 16 * (height + 2));
    let layer = format!("<objectgroup name='Ground'>{objects}{floor}</objectgroup>");
    terrain(&map(width, height + 3, set, &layer), &[])
        .trim_end_matches("||#")
        .trim_end_matches('|')
        .into()
}

#[test]
fn tiles_are_turned_in_all_eight_ways() {
    let row = |id: u32| {
        let flips = [0, 4, 2, 6, 1, 5, 3, 7].map(|bits: u32| format!("{},0", bits << 29 | id));
        format!(
            "<layer name='Ground' width='16' height='1'><data encoding='csv'>{}</data></layer>",
            flips.join(",")
        )
    };
    let turned = |id| terrain(&map(16, 1, SLOPES, &row(id)), &[]);
    assert_eq!(turned(1), r"/ \ # # / \ # #");
    assert_eq!(turned(2), r"\ / # # # # / \");
    assert_eq!(turned(3), "^ ^ v v < > < >");
}

#[test]
fn large_and_offset_tiles_lie_where_they_are_drawn() {
    let drawn = |set: &str| {
        terrain(&map(5, 3, set, &tiles("name='Ground'", "", "00000|00000|01000")), &[])
            .replace('=', " ")
    };
    let large = "<image width='48' height='32' source='a.png'/>";
    assert_eq!(drawn(&format!("<tile id='0'>{large}</tile>")), "| ###| ###");
    assert_eq!(drawn("<tileoffset x='16' y='-16'/>"), "|  #|");
    assert_eq!(
        drawn("<tile id='0' class='slope'><image width='32' height='32'/></tile>"),
        "|  /| /#"
    );
    let shape = "<objectgroup><object x='32' width='16' height='32'/></objectgroup>";
    assert_eq!(drawn(&format!("<tile id='0'>{large}{shape}</tile>")), "|   #|   #");
}

#[test]
fn tile_objects_are_flipped_turned_and_stretched() {
    let slope =
        |attributes: &str| objects(4, 2, SLOPES, &format!("<object x='32' y='16' {attributes}/>"));
    assert_eq!(slope("gid='1'"), "  /");
    assert_eq!(slope("gid='2147483649'"), r"  \");
    assert_eq!(slope("gid='1' rotation='90'"), r"|  \");
    assert_eq!(slope("gid='3' rotation='-90'"), " <");
    assert_eq!(slope("gid='4' width='32' height='16'"), "  ##");
}

#[test]
fn lines_and_shapes_are_ground_with_slopes() {
    let line = |kind: &str, points: &str| {
        objects(8, 4, "", &format!("<object><{kind} points='{points}'/></object>"))
    };
    assert_eq!(line("polyline", "0,48 16,48 48,16 64,16 96,48"), r"|  /#\| /# #\|##   #");
    assert_eq!(line("polyline", "48,16 32,16 32,48 0,48"), "|  #|  #|##");
    assert_eq!(line("polygon", "0,64 32,32 64,32 96,64"), r"|| /##\|/####\");
    assert_eq!(line("polygon", "0,64 128,32 128,64"), "||     /##| /######");
    assert_eq!(line("polygon", "0,0 16,0 16,32 48,32 48,0 64,0 64,48 0,48"), "#  #|#  #|####");
    assert_eq!(
        objects(5, 4, "", "<object y='64' width='68' height='2' rotation='-45'/>"),
        "|  /| /|/"
    );
    assert_eq!(
        objects(6, 6, "", "<object width='96' height='96'><ellipse/></object>"),
        r" /##\|######|######|######|######| ####"
    );
}

#[test]
fn a_path_may_be_a_template_and_a_polygon_loops() {
    let saw = format!("<object type='saw'>{}</object>", properties("path=7"));
    let text = |line: &str| {
        convert(&map(9, 4, "", &format!("<objectgroup>{saw}{line}</objectgroup>")), 0, &[]).unwrap()
    };
    assert!(
        text("<object id='7' template='line.tx' x='16' y='16'/>")
            .0
            .ends_with("path = [[4, 4], [20, 4]]\n")
    );
    assert!(
        text("<object id='7'><polygon points='0,0 16,0 0,16'/></object>")
            .0
            .ends_with("[0, 4]]\nloop = true\n")
    );
    assert!(text("").1.contains("no line has that id"));
}

#[test]
fn an_exit_over_many_tiles_is_one_flag() {
    let exit = tiles("name='Exit'", "", "00111|00111|00000")
        + &tiles("name='Ground'", "", "00000|00000|11111");
    assert_eq!(terrain(&map(5, 3, "", &exit), &[]), "|   F|#####");
    let half = |y| format!("<object type='exit' x='32' y='{y}' width='32' height='32'/>");
    assert_eq!(objects(5, 4, "", &(half(0) + &half(32))), "|||   F");
}

#[test]
fn a_map_for_a_small_hero_can_be_scaled() {
    let layers = tiles("name='Ground'", "", "000|040|000|144");
    let source = map(3, 4, SLOPES, &layers);
    assert!(report(&source).contains("--scale 2"));
    let scaled = map(3, 4, SLOPES, &(properties("tile_scale=2") + &layers));
    assert_eq!(terrain(&scaled, &[]), "||  ##|  ##||| /####|/#####");
    assert!(!report(&scaled).contains("--scale"));
}
