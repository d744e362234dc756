//! NumPy arrays of ages.

use std::io::Write;

use crate::life::engine::for_each_strip;
use crate::life::{Engine, Progress, Result};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";

pub(super) fn write(
    out: &mut dyn Write,
    engine: &dyn Engine,
    progress: Progress<'_>,
) -> Result<()> {
    let size = engine.setup().size;
    let header = format!(
        "{{'descr': '<u2', 'fortran_order': False, 'shape': ({}, {}), }}",
        size.height, size.width
    );
    // The data must start at a multiple of 64 bytes.
    let preamble = MAGIC_AND_VERSION.len() + 2;
    let padded = (preamble + header.len() + 1).next_multiple_of(64) - preamble;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&(padded as u16).to_le_bytes())?;
    writeln!(out, "{header:<0$}", padded - 1)?;
    let mut row = vec![[0; 2]; size.width as usize];
    for_each_strip(engine, size.rect(), true, progress, |block| {
        for y in block.rect.y..block.rect.bottom() {
            row.fill([0; 2]);
            block.live_in_row(y).for_each(|x| row[x as usize] = block.age(x, y).to_le_bytes());
            out.write_all(row.as_flattened())?;
        }
        Ok(())
    })
}
