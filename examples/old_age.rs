//! A block would stand for ever in Conway's Life. Here it grows old and dies, on the CPU.

use senesce::{Chances, Error, Grid};

fn main() -> Result<(), Error> {
    let mut grid = Grid::new(6, 6)?;
    grid.set_chances(Chances { death: 0.5, onset: 20, full: 60, birth: 0.0 })?;
    for (x, y) in [(2, 2), (3, 2), (2, 3), (3, 3)] {
        grid.set_alive(x, y);
    }
    while grid.population() > 0 && grid.generation() < 10_000 {
        grid.step();
        if grid.population() != 4 {
            println!("Generation {}\n{grid}", grid.generation());
        }
    }
    Ok(())
}
