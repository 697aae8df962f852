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
