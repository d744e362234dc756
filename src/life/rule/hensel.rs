//! Alan Hensel's letters, which name the ways in which a number of neighbours can lie.

use super::{Block, Table};

/// By the number of neighbours: each letter, in alphabetical order, with one of its blocks.
#[rustfmt::skip]
const LETTERS: [&[(char, u16)]; 9] = [
    &[],
    &[('c', 1), ('e', 2)],
    &[('a', 3), ('c', 5), ('e', 10), ('i', 40), ('k', 12), ('n', 68)],
    &[('a', 11), ('c', 69), ('e', 42), ('i', 7), ('j', 14), ('k', 98), ('n', 13), ('q', 70),
      ('r', 41), ('y', 97)],
    &[('a', 15), ('c', 325), ('e', 170), ('i', 45), ('j', 106), ('k', 99), ('n', 71), ('q', 102),
      ('r', 43), ('t', 105), ('w', 78), ('y', 101), ('z', 108)],
    &[('a', 79), ('c', 171), ('e', 327), ('i', 47), ('j', 103), ('k', 229), ('n', 107), ('q', 110),
      ('r', 109), ('y', 173)],
    &[('a', 111), ('c', 175), ('e', 335), ('i', 365), ('k', 231), ('n', 238)],
    &[('c', 239), ('e', 367)],
    &[],
];

/// Each letter for `count` neighbours, with a block that it stands for.
pub fn letters(count: u8, is_alive: bool) -> impl Iterator<Item = (char, Block)> {
    let centre = if is_alive { Block::CENTRE.0 } else { 0 };
    LETTERS[usize::from(count)].iter().map(move |&(letter, bits)| (letter, Block(bits | centre)))
}

/// A block, however it is turned or mirrored.
pub fn images(block: Block) -> Table {
    let turns = std::iter::successors(Some(block), |block| Some(block.turned())).take(4);
    turns.flat_map(|block| [block, block.mirrored()]).fold(Table::NONE, Table::with)
}
