//! Colours as level files write them.

pub(super) const NAMES: [(&str, [u8; 3]); 20] = [
    ("black", [40, 40, 48]),
    ("white", [240, 240, 240]),
    ("gray", [150, 150, 160]),
    ("grey", [150, 150, 160]),
    ("silver", [195, 200, 210]),
    ("red", [235, 80, 80]),
    ("orange", [255, 160, 60]),
    ("brown", [175, 120, 70]),
    ("gold", [255, 205, 70]),
    ("yellow", [245, 230, 90]),
    ("lime", [170, 240, 90]),
    ("green", [100, 200, 100]),
    ("teal", [60, 180, 170]),
    ("cyan", [90, 220, 240]),
    ("blue", [90, 140, 255]),
    ("navy", [60, 80, 170]),
    ("purple", [165, 105, 235]),
    ("violet", [200, 150, 255]),
    ("magenta", [235, 100, 225]),
    ("pink", [255, 150, 190]),
];

/// Reads `#rrggbb`, `#rgb`, or a name, which may have `light` or `dark` before it.
pub(super) fn parse(text: &str) -> Option<[u8; 3]> {
    let text = text.to_lowercase().replace([' ', '_', '-'], "");
    if let Some(hex) = text.strip_prefix('#') {
        let digits: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        return match *digits?.as_slice() {
            [r, g, b] => Some([r, g, b].map(|digit| digit * 17)),
            [r, rr, g, gg, b, bb] => Some([r << 4 | rr, g << 4 | gg, b << 4 | bb]),
            _ => None,
        };
    }
    let named = |name: &str| NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
    match (text.strip_prefix("light"), text.strip_prefix("dark")) {
        (Some(name), _) => Some(named(name)?.map(|channel| channel / 2 + 128)),
        (_, Some(name)) => Some(named(name)?.map(|channel| channel / 3 * 2)),
        _ => named(&text),
    }
}
