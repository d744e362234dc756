//! Rules. Each looks at a block of 3 × 3 cells, so one table says who lives under any of them.

pub mod block;
pub mod circuit;
mod hensel;
pub mod names;
mod reading;
mod writing;

pub use self::block::{Block, Table};
pub use self::reading::has_markers;
use super::Lattice;

pub const MAX_STATES: u16 = 256;

/// Which cells of a block count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// Without the north-east and the south-west.
    Hexagonal,
    /// Without the corners.
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub const fn cells(self) -> Block {
        Block(match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        })
    }

    pub const fn size(self) -> u8 {
        self.live_in(self.cells())
    }

    pub const fn live_in(self, block: Block) -> u8 {
        (block.0 & self.cells().0).count_ones() as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The blocks whose centre is alive next.
    pub table: Table,
    pub neighbourhood: Neighbourhood,
    /// State 0 is dead, 1 is alive, and any others are dying.
    pub states: u16,
    /// It is spelled as its table, and not by its counts.
    is_map: bool,
}

/// What a number of live neighbours does for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Never,
    /// It depends on where they lie.
    Sometimes,
    Always,
}

impl Rule {
    pub const CONWAY: Rule = Rule::life_like(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of each mask stands for n live neighbours.
    pub const fn life_like(birth: u16, survival: u16) -> Self {
        let (mut table, mut block) = (Table::NONE, Block(0));
        while block.0 < Block::COUNT {
            let counts = if block.is_alive() { survival } else { birth };
            if counts >> Neighbourhood::Moore.live_in(block) & 1 == 1 {
                table = table.with(block);
            }
            block.0 += 1;
        }
        Self { table, neighbourhood: Neighbourhood::Moore, states: 2, is_map: false }
    }

    /// Whether the centre is alive next, provided that it is not dying now.
    pub fn lives(&self, block: Block) -> bool {
        self.table.has(block)
    }

    pub fn is_map(&self) -> bool {
        self.is_map
    }

    pub fn has_dying_states(&self) -> bool {
        self.states > 2
    }

    /// What a cell that is not alive next comes to, from a `state` other than 0.
    pub fn state_after(&self, state: u8) -> u8 {
        ((u16::from(state) + 1) % self.states) as u8
    }

    /// The bits that a state takes.
    pub fn planes(&self) -> u32 {
        (self.states - 1).ilog2() + 1
    }

    pub fn lattice(&self) -> Lattice {
        match self.neighbourhood {
            Neighbourhood::Hexagonal => Lattice::Hexagonal,
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Lattice::Square,
        }
    }

    /// Whether it is the same in a mirror, and after a quarter turn.
    pub fn is_isotropic(&self) -> bool {
        let is_alike = |block: Block, image: Block| self.lives(block) == self.lives(image);
        Block::all()
            .all(|block| is_alike(block, block.turned()) && is_alike(block, block.mirrored()))
    }

    /// For a live or a dead cell, by its number of live neighbours, from 0 up.
    pub fn verdicts(&self, is_alive: bool) -> impl Iterator<Item = Verdict> + use<> {
        let Self { table, neighbourhood, .. } = *self;
        (0..=neighbourhood.size()).map(move |count| {
            let blocks = Table::of(|block| {
                block.is_alive() == is_alive && neighbourhood.live_in(block) == count
            });
            match table & blocks {
                Table::NONE => Verdict::Never,
                living if living == blocks => Verdict::Always,
                _ => Verdict::Sometimes,
            }
        })
    }

    /// The masks for [`Self::life_like`], if they give this table.
    pub fn counts(&self) -> Option<[u16; 2]> {
        let mask = |is_alive: bool| {
            let counts = self.verdicts(is_alive).zip(0..);
            counts.map(|(verdict, count)| u16::from(verdict == Verdict::Always) << count).sum()
        };
        let [birth, survival] = [false, true].map(mask);
        (Self::life_like(birth, survival).table == self.table).then_some([birth, survival])
    }
}
