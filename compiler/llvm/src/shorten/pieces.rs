//! Cuts a function into pieces that call each other.
//!
//! A piece is a block with all that it dominates, if that has one way out: it returns, or it jumps to one join point.
//! So a chain of a thousand tests becomes a few functions, each of which calls the next where its last test fails. A
//! switch with very many cases first becomes a switch between smaller ones.

use super::{Functions, call, part_of};
use crate::heat::{TOO_HEAVY_TO_INLINE, block_weight};
use roc_ir::{Block, BlockId, Dominators, Exit, Function, Id, IdVec, Var};
use std::collections::BTreeSet;

const PIECE: usize = TOO_HEAVY_TO_INLINE;

/// Passing more variables than this to each piece could take as much code as the pieces have.
const MOST_ARGUMENTS: usize = 64;

const MANY_CASES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WayOut {
    Return,
    Jump(BlockId),
    /// One that may be on a cycle, and so needs the function's own frame.
    TailCall,
}

/// A block and what it dominates, less what has been cut off.
#[derive(Clone, Default)]
struct Region {
    blocks: Vec<BlockId>,
    weight: usize,
    /// Its weight when it last proved to need too many arguments.
    tried_at: usize,
    ways_out: BTreeSet<WayOut>,
    /// It puts data in its frame, which must not be left behind by a jump.
    fills_frame: bool,
}

impl Region {
    fn of(id: BlockId, block: &Block, is_on_cycle: bool) -> Region {
        let ways_out = match block.exit {
            Exit::TailCall { .. } if is_on_cycle => [WayOut::TailCall].into(),
            Exit::Return(_) | Exit::TailCall { .. } => [WayOut::Return].into(),
            _ => block.exit.successors().map(WayOut::Jump).collect(),
        };
        let fills_frame = block.stmts.iter().any(|stmt| stmt.expr.fills_frame());
        Region { blocks: vec![id], weight: block_weight(block), tried_at: 0, ways_out, fills_frame }
    }

    fn absorb(&mut self, mut other: Region) {
        if other.blocks.len() > self.blocks.len() {
            std::mem::swap(self, &mut other);
        }
        self.blocks.extend(other.blocks);
        self.ways_out.extend(other.ways_out);
        self.weight += other.weight;
        self.fills_frame |= other.fills_frame;
    }

    fn can_be_cut_off(&self) -> bool {
        let has_one_way = match self.ways_out.first() {
            None | Some(WayOut::Return) => self.ways_out.len() <= 1,
            Some(WayOut::Jump(_)) => self.ways_out.len() == 1 && !self.fills_frame,
            Some(WayOut::TailCall) => false,
        };
        has_one_way && self.weight >= self.tried_at + PIECE
    }
}

pub fn cut(function: &mut Function, functions: &mut Functions, is_on_cycle: bool) {
    group_cases(function);
    let children = dominated(function);
    let mut regions = IdVec::filled(Region::default(), function.blocks.len());
    for id in function.blocks.ids().skip(1).rev() {
        let mut region = Region::of(id, &function.blocks[id], is_on_cycle);
        children[id].iter().for_each(|&child| region.absorb(std::mem::take(&mut regions[child])));
        children[id].iter().for_each(|&child| _ = region.ways_out.remove(&WayOut::Jump(child)));
        if region.can_be_cut_off() {
            region.blocks.sort_unstable();
            match cut_off(function, functions, &region) {
                Some(()) => region = Region::of(id, &function.blocks[id], is_on_cycle),
                None => region.tried_at = region.weight,
            }
        }
        regions[id] = region;
    }
    function.sort_blocks();
}

/// The children of each block in the tree of dominators.
fn dominated(function: &Function) -> IdVec<BlockId, Vec<BlockId>> {
    let (dominators, mut children) = (Dominators::of(function), IdVec::filled(Vec::new(), function.blocks.len()));
    function.blocks.ids().skip(1).for_each(|id| children[dominators.parent(id)].push(id));
    children
}

/// Leaves a call in the region's first block.
fn cut_off(function: &mut Function, functions: &mut Functions, region: &Region) -> Option<()> {
    let way_out = region.ways_out.first().copied();
    let results = match way_out {
        Some(WayOut::Jump(join)) => function.blocks[join].params.iter().map(|&var| function.vars[var].ty).collect(),
        Some(_) => function.results.clone(),
        None => Vec::new(),
    };
    let copy = |&id: &BlockId| {
        let mut block = function.blocks[id].clone();
        match block.exit {
            Exit::Jump(target, args) if way_out == Some(WayOut::Jump(target)) => block.exit = Exit::Return(args),
            _ => {}
        }
        block.exit.each_successor_mut(|target| {
            *target = BlockId::from_index(region.blocks.binary_search(target).expect("there is no other way out"));
        });
        block
    };
    let (piece, args) = part_of(function, region.blocks.iter().map(copy).collect(), results);
    (args.len() <= MOST_ARGUMENTS).then(|| {
        let outs: Vec<Var> = piece.results.iter().map(|&ty| function.new_var(ty, None)).collect();
        let values = outs.iter().map(|&out| out.into()).collect();
        let first = &mut function.blocks[region.blocks[0]];
        first.stmts = vec![call(functions.push(piece), args, &outs)];
        first.exit = match way_out {
            Some(WayOut::Jump(join)) => Exit::Jump(join, values),
            Some(_) => Exit::Return(values),
            None => Exit::Unreachable,
        };
    })
}

/// Sends each run of a switch's cases that is enough for a piece to one block, which switches on them again.
fn group_cases(function: &mut Function) {
    let children = dominated(function);
    let mut weights = IdVec::filled(0, function.blocks.len());
    for id in function.blocks.ids().rev() {
        weights[id] =
            block_weight(&function.blocks[id]) + children[id].iter().map(|&child| weights[child]).sum::<usize>();
        let (mut groups, first_group) = (Vec::new(), function.blocks.len());
        let Block { exit: Exit::Switch { on, cases, .. }, exit_at, .. } = &mut function.blocks[id] else { continue };
        let (mut start, mut weight, count) = (0, 0, cases.len());
        for end in (0..count).filter(|_| count >= MANY_CASES) {
            weight += weights[cases[end].1];
            if weight >= PIECE {
                if end > start {
                    let exit = Exit::Switch { on: *on, cases: cases[start..=end].into(), default: None };
                    let group = BlockId::from_index(first_group + groups.len());
                    cases[start..=end].iter_mut().for_each(|(_, target)| *target = group);
                    groups.push(Block { exit, exit_at: *exit_at, ..Block::default() });
                }
                (start, weight) = (end + 1, 0);
            }
        }
        groups.into_iter().for_each(|group| _ = function.blocks.push(group));
    }
    function.sort_blocks();
}
