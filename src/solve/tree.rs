//! The states that a search has found, each with the move that led to it.
//!
//! A world takes ten times the room of a move. So a large search keeps only some worlds, and plays
//! the moves since the last of them again when it needs another.

use std::borrow::Cow;

use super::moves::Move;
use crate::sim::{Input, World};

/// So many nodes all keep their worlds, and after that one in every `STRIDE` along a line.
const KEEP_ALL_BELOW: usize = 40_000;
const STRIDE: u8 = 24;
const NO_WORLD: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The root is its own parent.
    pub parent: u32,
    pub last_move: Move,
    pub tick: u32,
    pub cost: u32,
    /// Ticks since the input last changed.
    pub ticks_held: u8,
    pub has_landed: bool,
    /// Moves since a node that has its world.
    distance: u8,
    world: u32,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    worlds: Vec<World>,
    /// The marks, signals and shots that those hold.
    pub object_states: usize,
}

impl Tree {
    pub fn new(start: World) -> Self {
        let root = Node { ticks_held: u8::MAX, has_landed: start.on_ground(), ..Node::default() };
        Self { nodes: vec![root], worlds: vec![start], object_states: 0 }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// Adds `node`, which has led to `world`, and returns its index.
    pub fn add(&mut self, mut node: Node, world: World) -> u32 {
        (node.distance, node.world) = (self.node(node.parent).distance + 1, NO_WORLD);
        if self.nodes.len() < KEEP_ALL_BELOW || node.distance == STRIDE {
            (node.distance, node.world) = (0, self.worlds.len() as u32);
            self.object_states += object_states(&world);
            self.worlds.push(world);
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub fn world(&self, index: u32) -> Cow<'_, World> {
        let node = self.node(index);
        self.worlds.get(node.world as usize).map(Cow::Borrowed).unwrap_or_else(|| {
            let mut world = self.world(node.parent).into_owned();
            node.last_move.inputs().for_each(|input| drop(world.step(input)));
            Cow::Owned(world)
        })
    }

    /// The index and those before it, back to the root.
    pub fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| (index > 0).then(|| self.node(index).parent))
    }

    /// The inputs from one of its ancestors up to `node`, which need not have been added.
    pub fn inputs(&self, ancestor: u32, node: &Node) -> Vec<Input> {
        let before = self.ancestors(node.parent).take_while(|&index| index != ancestor);
        let moves: Vec<_> = [node.last_move]
            .into_iter()
            .chain(before.map(|index| self.node(index).last_move))
            .collect();
        let ticks = node.tick - self.node(ancestor).tick;
        moves.into_iter().rev().flat_map(Move::inputs).take(ticks as usize).collect()
    }

    /// Keeps only the line from the root to `tip`, which becomes the last node. The nodes up to
    /// `trunk` are the start of that line already, and cost nothing.
    pub fn prune(&mut self, trunk: u32, tip: u32) {
        let branch = self.ancestors(tip).take_while(|&index| index > trunk);
        let branch =
            Vec::from_iter(branch.map(|index| (self.node(index), self.world(index).into_owned())));
        self.nodes.truncate(trunk as usize + 1);
        let last = self.nodes.iter().rfind(|node| node.world != NO_WORLD);
        let dropped = self.worlds.drain(last.map_or(0, |node| node.world as usize) + 1..);
        self.object_states -= dropped.map(|world| object_states(&world)).sum::<usize>();
        for (parent, (node, world)) in (trunk..).zip(branch.into_iter().rev()) {
            self.add(Node { parent, ..node }, world);
        }
    }
}

fn object_states(world: &World) -> usize {
    world.object_states.objects.entries().len()
        + world.object_states.signals.entries().len()
        + world.projectiles.len()
}
