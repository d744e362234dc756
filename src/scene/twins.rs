//! Makes the twin that options ask for, and the options that hold a twin. The window and a film both come here.

use std::io::Cursor;

use super::source::Source;
use crate::formats::snapshot::Extras;
use crate::formats::{OutputFormat, ReadOptions};
use crate::life::{Context, Engine, PerTwin, Result, Work, refuse};
use crate::options::TwinOptions;
use crate::sim::Universe;

/// A scene holds a snapshot of no more cells than this, which takes a few megabytes of it.
pub const MOST_HELD_CELLS: u64 = 1 << 26;

/// Gives the options that make twin B's laws out of A's, or none for a single universe.
pub fn laws_of(universes: &PerTwin<Universe>) -> TwinOptions {
    let laws = |twins: [&Universe; 2]| {
        TwinOptions::between(twins.map(|twin| (twin.setup(), twin.climate())))
    };
    universes.both().map(laws).unwrap_or_default()
}

pub async fn snapshot_of(universe: &Universe, work: &Work) -> Result<std::sync::Arc<[u8]>> {
    let (bytes, _) =
        OutputFormat::Snapshot.write(Vec::new(), universe, &Extras::default(), work).await?;
    Ok(bytes.into())
}

/// Gives the options that hold twin B whole, unless it is too large for that.
pub async fn holding(b: &Universe, work: &Work) -> Result<Option<TwinOptions>> {
    if b.setup().size.cells() > MOST_HELD_CELLS {
        return Ok(None);
    }
    Ok(Some(TwinOptions { snapshot: Some(snapshot_of(b, work).await?), ..TwinOptions::alike() }))
}

/// Makes twin B beside `a`, at the generation that it has.
pub async fn make(a: &Universe, options: &TwinOptions, work: &Work) -> Result<Universe> {
    let making = async {
        match options.snapshot.clone() {
            Some(snapshot) => {
                open_beside(
                    a,
                    Source::from_bytes(
                        Box::new(Cursor::new(snapshot)),
                        0,
                        &ReadOptions::default(),
                    )?,
                    work,
                )
                .await
            }
            None => copy_of(a, options, work).await,
        }
    };
    making.await.context("cannot make a twin")
}

async fn copy_of(a: &Universe, options: &TwinOptions, work: &Work) -> Result<Universe> {
    let setup = options.setup_beside(a.setup())?;
    let mut b = if setup.same_storage(a.setup()) {
        a.duplicate().await?
    } else {
        a.resized(setup, (0, 0), work).await?
    };
    b.set_laws(setup)?;
    if let Some(climate) = options.laws().asked_climate()? {
        b.set_climate(&climate)?;
    }
    for &cell in options.flips.iter().flat_map(|flips| flips.iter()) {
        b.edit(&b.request_flip(cell).await?, work).await?;
    }
    Ok(b)
}

/// The command line may have run twin A on since the two were saved, and B then catches up.
async fn open_beside(a: &Universe, source: Source, work: &Work) -> Result<Universe> {
    let behind = a.generation().checked_sub(source.plan.generation);
    let Some(behind) = behind.filter(|_| source.plan.setup.same_space(a.setup())) else {
        refuse!(
            Invalid,
            "twin B was saved at another size than twin A has, or at a later generation"
        );
    };
    let mut b = source.open(a.gpu(), &work.part(0.0..0.0)).await?.universe;
    b.advance(behind, work).await.map(|()| b)
}
