//! A table as a decision diagram, which a kernel can follow for 32 cells at once.

use super::{Block, Table};

/// One bit that is known of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The cell at this offset from the centre.
    Cell((i64, i64)),
    /// This bit of the number of live cells, the centre included.
    Total(u32),
}

impl Input {
    fn table(self) -> Table {
        Table::of(|block| match self {
            Self::Cell(offset) => block.has(offset),
            Self::Total(bit) => block.0.count_ones() >> bit & 1 == 1,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Constant(bool),
    Input(Input),
    Inverse(Input),
    /// The output of the gate with this index.
    Gate(usize),
}

/// Passes on one of two signals.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub condition: Input,
    pub when_set: Signal,
    pub when_clear: Signal,
}

pub struct Circuit {
    /// Each uses only those before it.
    pub gates: Vec<Gate>,
    pub output: Signal,
}

impl Circuit {
    /// The smallest that one of a few orders of the inputs gives. Starting with the total suits a
    /// rule that nearly only counts, since few blocks are then left to tell apart.
    pub fn of(table: Table) -> Self {
        /// What it costs to add a block up, in gates.
        const ADDER: usize = 10;
        let by_rows = Block::OFFSETS.map(Input::Cell);
        let sides_first = [4, 1, 7, 3, 5, 0, 8, 2, 6].map(|index| by_rows[index]);
        let total = [3, 2, 1, 0].map(Input::Total);
        let counting = |cells: &[Input]| (Self::asking(table, &[&total, cells].concat()), ADDER);
        let plain = |cells: &[Input]| (Self::asking(table, cells), 0);
        let cost = |(circuit, extra): &(Self, usize)| circuit.gates.len() + extra;
        let others = [plain(&sides_first), counting(&by_rows), counting(&sides_first)];
        let cheaper = |one, other| std::cmp::min_by_key(one, other, cost);
        others.into_iter().fold(plain(&by_rows), cheaper).0
    }

    fn asking(table: Table, order: &[Input]) -> Self {
        let inputs: Vec<_> = order.iter().map(|&input| (input, input.table())).collect();
        let mut signals =
            vec![(Signal::Constant(false), Table::NONE), (Signal::Constant(true), Table::ALL)];
        for &(input, set) in &inputs {
            signals.extend([(Signal::Input(input), set), (Signal::Inverse(input), !set)]);
        }
        let mut builder = Builder { table, signals, gates: Vec::new() };
        let (output, _) = builder.signal_for(Table::ALL, &inputs);
        Self { gates: builder.gates, output }
    }
}

struct Builder {
    table: Table,
    /// All that there are so far, each with the blocks that set it.
    signals: Vec<(Signal, Table)>,
    gates: Vec<Gate>,
}

impl Builder {
    /// One that agrees with the table on `blocks`, which differ only in `inputs`.
    fn signal_for(&mut self, blocks: Table, inputs: &[(Input, Table)]) -> (Signal, Table) {
        let wanted = self.table & blocks;
        if let Some(&known) = self.signals.iter().find(|&&(_, set)| set & blocks == wanted) {
            return known;
        }
        let ((condition, set), later) = (inputs[0], &inputs[1..]);
        let [high, low] = [blocks & set, blocks & !set];
        if high == Table::NONE || low == Table::NONE {
            return self.signal_for(blocks, later);
        }
        let (when_set, high) = self.signal_for(high, later);
        if high & blocks == wanted {
            return (when_set, high);
        }
        let (when_clear, low) = self.signal_for(low, later);
        let signal = (Signal::Gate(self.gates.len()), (high & set) | (low & !set));
        self.gates.push(Gate { condition, when_set, when_clear });
        self.signals.push(signal);
        signal
    }
}
