use super::file::parse;
use super::*;

const SAVE_1: &str = include_str!("../../../../tests/formats/1/save.toml");
const LEVEL_1: &str = include_str!("../../../../tests/formats/1/level.toml");

fn folder_with(save: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), save).unwrap();
    folder
}

fn level(map: &str) -> Level {
    Level::parse(map, "test").unwrap()
}

fn open(folder: &tempfile::TempDir) -> (Save, Option<String>) {
    Save::load(Some(folder.path().into()))
}

fn result(ticks: u32) -> Record {
    Record { ticks: Some(ticks), ..Record::default() }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let (save, notice) = open(&folder_with(SAVE_1));
    let sample = Level::parse(LEVEL_1, "level").unwrap();
    let record = Record {
        name: "Everything".into(),
        ticks: Some(612),
        assisted_ticks: Some(500),
        coins: 2,
        deaths: 1,
        secrets: 0,
    };
    assert_eq!((notice, save.record(&sample), save.score("zen")), (None, Some(record), Some(143)));
}

#[test]
fn secrets_splits_and_named_numbers_open_whole() {
    let progress =
        parse(include_bytes!("../../../../tests/formats/1/save-splits.toml")).unwrap().progress;
    assert_eq!(progress.levels["0000000000000abc"].secrets, 1);
    assert_eq!(progress.splits["Two rooms-1"], [40, 95]);
    assert_eq!(progress.scores["endless-1"], 512);
}

#[test]
fn a_changed_level_keeps_the_medal_of_a_version_that_its_pack_names() {
    let old = Level::parse(LEVEL_1, "").unwrap();
    let (save, mut changed) = (open(&folder_with(SAVE_1)).0, level("@ F\n###"));
    assert_eq!(save.record(&changed), None);
    changed.former_fingerprints.push(old.old_fingerprint());
    assert_eq!(save.record(&changed).unwrap().ticks, Some(612));
}

#[test]
fn the_campaign_keeps_every_released_record_with_its_medal_coins_and_secrets() {
    let campaign = crate::app::store::library::campaign(&Default::default());
    let released = include_str!("../../../../tests/data/released-levels.txt");
    for line in released.lines() {
        let [name, key, par, coins, secrets] = Vec::from_iter(line.split(' '))[..] else {
            panic!("{line}")
        };
        let level =
            campaign.all_levels().find(|entry| entry.stem() == name).unwrap().load().unwrap();
        assert!(keys(&level).any(|own| own == key), "{name} needs `formerly = [\"{key}\"]`");
        assert!(level.par >= par.parse().ok(), "{line}");
        assert!(
            level.map.count(crate::level::Tile::Coin) >= coins.parse().unwrap()
                && level.map.secrets >= secrets.parse().unwrap(),
            "{line}"
        );
    }
    assert!(released.lines().count() >= 37);
}

#[test]
fn an_assisted_run_never_stands_in_for_coins_and_deaths_whichever_comes_first() {
    let fair = Record { coins: 1, deaths: 4, ..result(90) };
    let assisted = Record { assisted_ticks: Some(50), coins: 3, ..Record::default() };
    for (mut first, second) in [(fair.clone(), &assisted), (assisted.clone(), &fair)] {
        first.merge(second);
        assert_eq!(first, Record { assisted_ticks: Some(50), ..fair.clone() });
    }
}

proptest::proptest! {
    #![proptest_config(crate::fuzz::seeded(500))]

    #[test]
    fn any_bytes_are_damaged_or_a_save_that_reads_back_as_it_is_written(
        bytes in crate::fuzz::mangled(SAVE_1),
    ) {
        if let Ok(SaveFile { mut document, progress, .. }) = parse(&bytes) {
            let mut more = progress.clone();
            more.merge(&Progress { levels: [("new".into(), result(5))].into(), scores: [("zen".into(), 999)].into(), ..Progress::default() });
            more.write_into(&mut document, &progress).unwrap();
            let again = parse(document.to_string().as_bytes()).unwrap();
            assert_eq!((again.progress, again.damaged_bytes), (more, None));
        }
    }
}

fn records(count: usize) -> String {
    let fields = "name = \"x\"\nticks = 612\ncoins = 2\ndeaths = 1\nsecrets = 0\n";
    let record = |key| format!("\n[levels.k{key}]\n{fields}");
    "format = 1\n".to_owned() + &String::from_iter((0..count).map(record))
}

#[test]
fn a_damaged_save_gives_up_only_its_damaged_part_and_never_invents_a_time() {
    let text = records(3) + "\n[splits]\nrun = [\n    40,\n    95,\n]\n\n[scores]\nzen = 143\n";
    let whole = parse(text.as_bytes()).unwrap().progress;
    let kept = |text: &str| {
        let stored = parse(text.as_bytes()).unwrap();
        let Progress { levels, scores, splits } = stored.progress;
        assert!(levels.iter().all(|(key, record)| whole.levels[key] == *record), "{text}");
        (levels.len(), splits.len(), scores.len(), stored.damaged_bytes.is_some())
    };
    assert_eq!(kept(&text), (3, 1, 1, false));
    assert_eq!(kept(&text[..text.len() - 4]), (3, 1, 0, true));
    assert_eq!(kept(&text[3..]), (3, 1, 1, true));
    assert_eq!(kept(&text.replace("[levels.k1]", "[lev\0")), (2, 1, 1, true));
    assert_eq!(kept(&text.replace("[levels.k1]", "els.k1]")), (2, 1, 1, true));
    assert_eq!(kept(&text.replacen("612", "'fast'", 1)), (2, 1, 1, true));
    assert_eq!(kept(&text.replace("run = [", "oops\nrun = [")), (3, 1, 1, true));
    (0..records(3).len()).for_each(|end| _ = kept(&text[..end]));
}

#[test]
fn salvaged_records_are_written_back_and_a_ghost_gives_way_only_to_a_faster_one() {
    let (folder, level) = (tempfile::tempdir().unwrap(), level("@ F\n###"));
    let finish = |script: &str| {
        let run = Run::record(level.clone(), script.parse().unwrap());
        open(&folder).0.finish_level(&level, result(run.script().ticks()), Some(run));
        let save = open(&folder).0;
        (save.record(&level).unwrap().ticks, save.ghost(&level).unwrap().script().ticks())
    };
    assert_eq!(finish("right*9"), (Some(9), 9));
    let text = fs::read_to_string(folder.path().join(FILE)).unwrap();
    fs::write(folder.path().join(FILE), &text[..text.len() - 4]).unwrap();
    assert_eq!(finish("right*20"), (Some(9), 9));
    fs::remove_file(folder.path().join(FILE)).unwrap();
    assert_eq!(finish("right*20"), (Some(20), 9));
    assert_eq!(finish("right*8"), (Some(8), 8));
}

#[test]
fn what_is_unknown_is_kept_and_so_are_thirty_thousand_records() {
    let level = level("@ F\n###");
    let own =
        format!("\n[levels.{}]\nname = ''\ncoins = 0\ndeaths = 0\nstars = 3 # mine\n", key(&level));
    let folder = folder_with(&(records(29_999) + &own + "\n[future]\nkey = 1\n"));
    assert_eq!(open(&folder).0.finish_level(&level, result(9), None), None);
    let (save, notice) = open(&folder);
    assert_eq!((notice, save.progress.levels.len()), (None, 30_000));
    assert_eq!(save.record(&level).unwrap().ticks, Some(9));
    let text = fs::read_to_string(folder.path().join(FILE)).unwrap();
    assert!(text.contains("stars = 3 # mine") && text.contains("[future]\nkey = 1"));
}

#[test]
fn a_released_record_and_ghost_carry_over_and_then_survive_a_written_out_default() {
    let (folder, released) = (folder_with(SAVE_1), level(LEVEL_1));
    let edited = level(&LEVEL_1.replacen("[[mirror]]", "[[mirror]]\nphase = 0", 1));
    let ghost = ghost_path(folder.path(), &format!("{:016x}", released.old_fingerprint()));
    fs::create_dir(ghost.parent().unwrap()).unwrap();
    fs::write(ghost, include_bytes!("../../../../tests/formats/1/level.run")).unwrap();
    let has_both = |level: &Level| {
        let save = open(&folder).0;
        save.record(level).is_some_and(|it| it.ticks == Some(612)) && save.ghost(level).is_some()
    };
    assert!(has_both(&released) && !has_both(&edited));
    open(&folder).0.adopt_old_records(&released);
    assert!(has_both(&edited));
}

#[test]
fn two_games_keep_each_others_records() {
    let folder = tempfile::tempdir().unwrap();
    let ((mut one, _), (mut other, _)) = (open(&folder), open(&folder));
    one.finish_level(&level("@ F\n###"), result(20), None);
    other.finish_level(&level("@ F\n###"), result(30), None);
    other.raise_scores([("zen".into(), 7)]);
    one.raise_scores([("zen".into(), 5)]);
    let (save, _) = open(&folder);
    assert_eq!((save.record(&level("@ F\n###")), save.score("zen")), (Some(result(20)), Some(7)));
}

#[test]
fn an_edited_level_has_no_time_and_no_ghost_but_a_renamed_one_keeps_both() {
    let folder = tempfile::tempdir().unwrap();
    let run = Run::record(level("@ F\n###"), "right*9".parse().unwrap());
    open(&folder).0.finish_level(&level("@ F\n###"), result(9), Some(run));
    let (save, edited, renamed) =
        (open(&folder).0, level("@  F\n####"), level("name = 'x'\nmap = '''\n@.f\n###'''"));
    assert!(save.record(&edited).is_none() && save.ghost(&edited).is_none());
    assert!(save.record(&renamed).is_some() && save.ghost(&renamed).is_some());
}

#[test]
fn the_notice_of_a_damaged_save_counts_every_kind_of_record() {
    let folder = folder_with(&(records(1) + "[scores]\nzen = 143\n[splits]\nrun = [40]\n[lev"));
    assert!(open(&folder).1.unwrap().contains("3 records could be kept"));
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone() {
    let folder = folder_with("format = 1\n[lev");
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(open(&folder).1.unwrap().contains("save.toml.damaged-1"));
    assert_eq!(read("save.toml.damaged-1"), "format = 1\n[lev");

    fs::write(folder.path().join(FILE), "format = 2").unwrap();
    let (mut save, notice) = open(&folder);
    assert!(notice.unwrap().contains("newer"));
    assert_eq!(save.raise_scores([("zen".into(), 9)]), None);
    assert_eq!((read(FILE).as_str(), save.score("zen").unwrap()), ("format = 2", 9));
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_notice() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut save, first) = Save::load(Some(file.path().join("below-a-file")));
    let notices =
        [first, save.raise_scores([("zen".into(), 1)]), save.raise_scores([("zen".into(), 2)])];
    assert_eq!((notices.iter().flatten().count(), save.score("zen").unwrap()), (1, 2));
}
