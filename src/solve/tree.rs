//! The states that a search has found, each with the move that led to it.
//!
//! A world takes ten times the memory of a move. So a large search keeps only some worlds, and
//! rebuilds the others by replaying the moves since the nearest ancestor that has one.

use std::borrow::Cow;

use super::moves::Move;
use crate::sim::{Input, World};

/// Until the tree has this many nodes, each stores its world. Then only every `STRIDE`th on a path does.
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
    pub is_jump_over: bool,
    /// Moves since the nearest ancestor that kept its world.
    moves_since_world: u8,
    /// An index into `Tree::worlds`, or `NO_WORLD`.
    world: u32,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    worlds: Vec<World>,
    /// How many object states, signals, projectiles and bodies `worlds` hold.
    pub heap_entries: usize,
}

impl Tree {
    pub fn new(start: World) -> Self {
        let root = Node {
            tick: start.tick(),
            ticks_held: u8::MAX,
            is_jump_over: start.on_ground(),
            ..Node::default()
        };
        Self { nodes: vec![root], worlds: vec![start], heap_entries: 0 }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// Adds `node`, which has led to `world`, and returns its index.
    pub fn add(&mut self, mut node: Node, world: World) -> u32 {
        node.moves_since_world = self.node(node.parent).moves_since_world + 1;
        node.world = NO_WORLD;
        if self.nodes.len() < KEEP_ALL_BELOW || node.moves_since_world == STRIDE {
            (node.moves_since_world, node.world) = (0, self.worlds.len() as u32);
            self.heap_entries += heap_entries(&world);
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

    /// `index`, and then its ancestors up to the root.
    pub fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| (index > 0).then(|| self.node(index).parent))
    }

    /// The inputs from `ancestor` up to `node`, which need not have been added.
    pub fn inputs(&self, ancestor: u32, node: &Node) -> Vec<Input> {
        let before = self.ancestors(node.parent).take_while(|&index| index != ancestor);
        let earlier_moves = before.map(|index| self.node(index).last_move);
        let moves: Vec<_> = [node.last_move].into_iter().chain(earlier_moves).collect();
        let ticks = node.tick - self.node(ancestor).tick;
        moves.into_iter().rev().flat_map(Move::inputs).take(ticks as usize).collect()
    }

    /// Keeps only the path from the root to `tip`, which becomes the last node. The nodes up to
    /// `trunk` must be the start of that path already, and are left as they are.
    pub fn prune(&mut self, trunk: u32, tip: u32) {
        let branch = self.ancestors(tip).take_while(|&index| index > trunk);
        let branch =
            Vec::from_iter(branch.map(|index| (self.node(index), self.world(index).into_owned())));
        self.nodes.truncate(trunk as usize + 1);
        let last = self.nodes.iter().rfind(|node| node.world != NO_WORLD);
        let dropped = self.worlds.drain(last.map_or(0, |node| node.world as usize) + 1..);
        self.heap_entries -= dropped.map(|world| heap_entries(&world)).sum::<usize>();
        for (parent, (node, world)) in (trunk..).zip(branch.into_iter().rev()) {
            self.add(Node { parent, ..node }, world);
        }
    }
}

fn heap_entries(world: &World) -> usize {
    let states = &world.object_states;
    states.objects.entries().len()
        + states.signals.entries().len()
        + world.projectiles.len()
        + 3 * world.bodies().len()
}
