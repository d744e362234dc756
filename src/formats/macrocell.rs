//! Golly's two-state macrocell format: a quadtree whose equal nodes are shared.

use super::pattern_file::Anchor;
use super::text::{Line, Passage};
use super::{PatternFile, ReadOptions};
use crate::life::pattern::{MAX_WORDS, check_extent};
use crate::life::{PatternBuilder, Result, Work, refuse};

const LEAF_LEVEL: u32 = 3;
/// A node of this level is one pattern word wide.
const TILE_LEVEL: u32 = 6;
/// Keeps every coordinate within an `i128`.
const MAX_LEVEL: u32 = 120;
/// About 1 GiB of nodes.
const MAX_NODES: usize = 8_000_000;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// North-west, north-east, south-west, south-east; 0 is the empty node.
    children: [u32; 4],
    /// A leaf's rows, westmost cell in bit 0.
    rows: [u8; 8],
    /// Inclusive left, top, right and bottom of the live cells.
    extent: Option<[i128; 4]>,
    /// Up to the tile level: which rows hold a live cell.
    filled_rows: u64,
    /// How many pattern words the node expands to.
    words: u64,
}

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let mut file = PatternFile::default();
    let mut nodes = vec![Node::default()];
    for line in text.filled_lines().skip(1) {
        options.reached(line.text, text)?;
        let content = line.trimmed();
        if let Some(rule) = content.strip_prefix("#R") {
            file.set_rule(line, rule, options)?;
        } else if let Some(generation) = content.strip_prefix("#G") {
            file.set_generation(line, generation)?;
        } else if let Some(name) = content.strip_prefix("#N ") {
            file.notes.set_name(name);
        } else if let Some(comment) = content.strip_prefix('#') {
            file.notes.add_comment(comment.strip_prefix(['C', 'D']).unwrap_or(comment));
        } else if nodes.len() > MAX_NODES {
            refuse!(TooLarge, "the pattern is too large: it has more than {MAX_NODES} nodes");
        } else if content.starts_with(|c: char| c.is_ascii_digit()) {
            nodes.push(read_branch(line, &nodes)?);
        } else {
            nodes.push(read_leaf(line)?);
        }
    }
    let root = nodes[nodes.len() - 1];
    let mut cells = PatternBuilder::default();
    if let Some([left, top, right, bottom]) = root.extent {
        let (width, height) = ((right - left + 1) as u128, (bottom - top + 1) as u128);
        check_extent(width, height, root.words > MAX_WORDS as u64)?;
        expand(&nodes, &root, (0, 0), &mut cells, &options.work)?;
        let half = 1 << (root.level - 1);
        file.anchor = Anchor::Golly(-half, 1 - half);
    }
    file.with_cells(cells)
}

fn read_leaf(line: Line<'_>) -> Result<Node> {
    let mut leaf = Node { level: LEAF_LEVEL, ..Node::default() };
    let (mut x, mut y) = (0, 0);
    for (at, symbol) in line.text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace()) {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                leaf.rows[y as usize] |= 1 << x;
                leaf.filled_rows |= 1 << y;
                leaf.include([x, y, x, y]);
                x += 1;
            }
            _ => return Err(line.unexpected(at, "a leaf of 8 × 8 cells in ., * and $")),
        }
    }
    Ok(leaf)
}

fn read_branch(line: Line<'_>, nodes: &[Node]) -> Result<Node> {
    let numbers: Option<Vec<u32>> =
        line.text.split_whitespace().take(6).map(|n| n.parse().ok()).collect();
    let Some(&[level, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(line.error("a node is five numbers: its level and its four children"));
    };
    if level <= LEAF_LEVEL {
        return Err(
            line.error("this is a multi-state macrocell file; only two states are supported")
        );
    }
    if level > MAX_LEVEL {
        return Err(
            line.error(format!("the pattern is too large: it needs 2^{level} cells a side"))
        );
    }
    let mut node = Node { level, children: [nw, ne, sw, se], ..Node::default() };
    for (index, (x, y)) in node.quadrants().filter(|&(index, _)| index != 0) {
        let child = nodes.get(index).filter(|child| child.level == level - 1).ok_or_else(|| {
            line.error(format!("node {index} is not an earlier node of level {}", level - 1))
        })?;
        if let Some([left, top, right, bottom]) = child.extent {
            node.include([left + x, top + y, right + x, bottom + y]);
        }
        if level <= TILE_LEVEL {
            node.filled_rows |= child.filled_rows << y;
            node.words = node.filled_rows.count_ones().into();
        } else {
            node.words = node.words.saturating_add(child.words);
        }
    }
    Ok(node)
}

impl Node {
    fn include(&mut self, [left, top, right, bottom]: [i128; 4]) {
        let old = self.extent.unwrap_or([left, top, right, bottom]);
        self.extent =
            Some([old[0].min(left), old[1].min(top), old[2].max(right), old[3].max(bottom)]);
    }

    /// Each child's index, with its offset in this node.
    fn quadrants(&self) -> impl Iterator<Item = (usize, (i128, i128))> + use<> {
        let half = 1 << (self.level - 1);
        let offsets = [(0, 0), (half, 0), (0, half), (half, half)];
        self.children.map(|index| index as usize).into_iter().zip(offsets)
    }
}

fn expand(
    nodes: &[Node],
    node: &Node,
    (x, y): (i128, i128),
    cells: &mut PatternBuilder,
    work: &Work,
) -> Result<()> {
    if node.extent.is_none() {
        return Ok(());
    }
    // A few lines can stand for a gibibyte of cells, so this too must hear a Cancel.
    work.report(0, 1)?;
    if node.level > TILE_LEVEL {
        for (index, (dx, dy)) in node.quadrants() {
            expand(nodes, &nodes[index], (x + dx, y + dy), cells, work)?;
        }
    } else {
        let mut tile = [0; 64];
        draw(nodes, node, 0, &mut tile);
        (y..).zip(tile).for_each(|(y, row)| cells.add_word(x, y, row));
    }
    Ok(())
}

fn draw(nodes: &[Node], node: &Node, x: u32, rows: &mut [u64]) {
    if node.level == LEAF_LEVEL {
        rows.iter_mut().zip(node.rows).for_each(|(row, cells)| *row |= u64::from(cells) << x);
    } else if node.extent.is_some() {
        for (index, (dx, dy)) in node.quadrants() {
            draw(nodes, &nodes[index], x + dx as u32, &mut rows[dy as usize..]);
        }
    }
}
