//! Runs a soup on the GPU, and writes `soup.png` and `soup.senesce` in the current folder.

use senesce::{Chances, Error, Gpu, Universe};

async fn run() -> Result<(), Error> {
    let gpu = Gpu::open().await?;
    println!("Running on {}", gpu.name());

    let mut universe = Universe::new(&gpu, 1920, 1080).await?;
    universe.set_seed(1970)?;
    universe.set_chances(Chances { death: 0.01, birth: 1e-4, ..Chances::default() })?;
    universe.fill(0.35).await?;
    for _ in 0..5 {
        universe.step(100).await?;
        println!(
            "Generation {}: {} live cells",
            universe.generation(),
            universe.population().await?
        );
    }
    println!("The top left corner:\n{}", universe.read(0, 0, 60, 12).await?);

    universe.render(3).await?.save_png("soup.png")?;
    universe.save("soup.senesce").await?;
    let reopened = Universe::load(&gpu, "soup.senesce").await?;
    println!("The snapshot resumes from generation {}", reopened.generation());
    Ok(())
}

fn main() -> Result<(), Error> {
    senesce::block_on(run())
}
