//! Playing scripts on small levels.

use dotdash::level::Level;
use dotdash::sim::{Script, World};

pub fn world(map: &str, rest: &str) -> World {
    World::new(Level::parse(format!("map = '''\n{map}\n'''\n{rest}"), "test").unwrap())
}

/// The world after each tick of a script.
pub fn play(mut world: World, script: &str) -> Vec<World> {
    let after = |input| {
        world.step(input);
        world.clone()
    };
    script.parse::<Script>().unwrap().inputs().map(after).collect()
}

pub fn end(world: World, script: &str) -> World {
    play(world, script).pop().unwrap()
}

pub fn rise(world: World, script: &str) -> f32 {
    let start = world.body().min.y;
    play(world, script).iter().map(|world| start - world.body().min.y).fold(0.0, f32::max)
}

/// The text of a level in `tests/data/edge_cases`.
pub fn edge_case(name: &str) -> String {
    std::fs::read_to_string(super::in_repository(&format!("tests/data/edge_cases/{name}.toml")))
        .unwrap()
}

/// A walker on crumbling blocks, on a mix of them and rock, and on a platform.
pub fn walker_floors() -> [String; 3] {
    let crumbling = edge_case("walker-floor");
    let platform = crumbling.replace('%', ".") + "[[platform]]\nrect = [12, 4, 28, 2]";
    [crumbling.replace("%%%%%%%", "%%%#%%%"), crumbling, platform]
}

/// A walker on a moving platform, which gets the keys in `more`.
pub fn walker_ride(more: &str) -> String {
    format!(
        "size = [400, 100]\nstart = [300, 52]\n[[platform]]\nrect = [280, 60, 40, 4]\n\
        [[walker]]\nat = [20, 18]\n\
        [[platform]]\nrect = [8, 20, 24, 4]\npath = [[8, 20], [290, 60]]\nspeed = 80\n{more}"
    )
}

pub fn walker_rides() -> [String; 4] {
    let waits = "moves = 'go'\n[[switch]]\nat = [302, 58]\nsignal = 'go'";
    ["", "phase = 0.1", "one_way = true", waits].map(walker_ride)
}
