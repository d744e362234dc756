//! NumPy arrays of ages.

use super::Sink;
use crate::life::engine::fold_strips;
use crate::life::{Engine, Patch, Result, Work};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";

pub(super) async fn write<W: Sink>(mut out: W, engine: &impl Engine, work: &Work) -> Result<W> {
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
    let write_strip = move |out: &mut W, patch: &Patch| {
        let mut row = vec![[0; 2]; size.width as usize];
        for y in patch.rect.y..patch.rect.bottom() {
            row.fill([0; 2]);
            patch.live_in_row(y).for_each(|x| row[x as usize] = patch.age(x, y).to_le_bytes());
            out.write_all(row.as_flattened())?;
        }
        Ok(())
    };
    fold_strips(engine, size.rect(), true, work, out, write_strip).await
}
