// Carves mazes by depth-first search into a Set of passages, and walks out of each along the right-hand wall.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct MulHasher(u64);

impl Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Set<T> = HashSet<T, BuildHasherDefault<MulHasher>>;

const SIDE: i32 = 60;
const START: Cell = Cell { x: 0, y: 0 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell { x: i32, y: i32 }

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Direction { North, East, South, West }
use Direction::*;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn step(Cell { x, y }: Cell, direction: Direction) -> Cell {
    match direction {
        North => Cell { x, y: y - 1 },
        East => Cell { x: x + 1, y },
        South => Cell { x, y: y + 1 },
        West => Cell { x: x - 1, y },
    }
}

fn turn_right(direction: Direction) -> Direction {
    match direction {
        North => East,
        East => South,
        South => West,
        West => North,
    }
}

fn opposite(direction: Direction) -> Direction {
    turn_right(turn_right(direction))
}

fn is_inside(Cell { x, y }: Cell) -> bool {
    (0..SIDE).contains(&x) && (0..SIDE).contains(&y)
}

fn carve(mut seed: u64) -> Set<(Cell, Direction)> {
    let mut passages = Set::default();
    let mut visited = Set::from_iter([START]);
    let mut stack = vec![START];
    while let Some(&cell) = stack.last() {
        let options: Vec<_> = [North, East, South, West].into_iter().filter(|&d| is_inside(step(cell, d)) && !visited.contains(&step(cell, d))).collect();
        if options.is_empty() {
            stack.pop();
            continue;
        }
        seed = next_seed(seed);
        let chosen = options[seed as usize % options.len()];
        let next = step(cell, chosen);
        passages.insert((cell, chosen));
        passages.insert((next, opposite(chosen)));
        visited.insert(next);
        stack.push(next);
    }
    passages
}

fn follow_wall(maze: &Set<(Cell, Direction)>) -> u64 {
    let (mut cell, mut facing, mut steps) = (START, East, 0);
    while cell != (Cell { x: SIDE - 1, y: SIDE - 1 }) {
        let right = turn_right(facing);
        facing = [right, facing, opposite(right), opposite(facing)].into_iter().find(|&d| maze.contains(&(cell, d))).expect("walled in");
        cell = step(cell, facing);
        steps += 1;
    }
    steps
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let steps: Vec<u64> = (1..=read_size()).map(|seed| follow_wall(&carve(seed))).collect();
    println!("steps {} longest {}", steps.iter().sum::<u64>(), steps.iter().max().unwrap_or(&0));
}
