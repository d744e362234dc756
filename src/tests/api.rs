//! The library, through nothing but what it exports.

use crate::{Chances, Error, ErrorKind, Gpu, Grid, Universe, block_on};

const CHANCES: Chances = Chances { death: 0.2, onset: 2, full: 9, birth: 0.002 };

#[test]
fn an_error_keeps_its_traits() {
    fn traits_of<T: std::error::Error + Clone + Eq + Send + Sync + 'static>(error: T) -> String {
        error.to_string()
    }
    assert!(traits_of(Grid::new(0, 1).unwrap_err()).contains("at least 1 × 1"));
}

#[test]
fn a_grid_ages_to_death() -> Result<(), Error> {
    let mut block = Grid::new(4, 4)?;
    [(1, 1), (1, 2), (2, 1), (2, 2)].into_iter().for_each(|(x, y)| block.set_alive(x, y));
    block.set_chances(Chances { death: 1.0, onset: 2, full: 3, birth: 0.0 })?;
    let populations = [(); 3].map(|()| {
        block.step();
        block.population()
    });
    assert_eq!(populations, [4, 4, 0]);
    assert_eq!(
        block.set_chances(Chances { death: 2.0, ..CHANCES }).unwrap_err().kind(),
        ErrorKind::Invalid
    );
    Ok(())
}

#[test]
fn a_universe_is_filled_stepped_read_saved_loaded_and_rendered() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    block_on(async {
        let gpu = Gpu::open().await?;
        let mut universe = Universe::new(&gpu, 150, 40).await?;
        universe.set_rule("B3/S23:K150*,40")?;
        universe.set_seed(7)?;
        universe.set_chances(CHANCES)?;
        universe.fill(0.4).await?;
        let mut grid = universe.read(0, 0, 150, 40).await?;
        universe.step(12).await?;
        (0..12).for_each(|_| grid.step());
        assert_eq!(universe.population().await?, grid.population());
        assert_eq!(universe.read(140, 30, 10, 10).await?.age(9, 9), grid.age(149, 39));
        assert_eq!(universe.read(140, 30, 11, 10).await.unwrap_err().kind(), ErrorKind::Invalid);

        let path = folder.path().join("run.senesce");
        Universe::from_grid(&gpu, &grid).await?.save(&path).await?;
        let loaded = Universe::load(&gpu, &path).await?;
        assert!(loaded.read(0, 0, 150, 40).await? == grid);
        let missing = Universe::load(&gpu, folder.path().join("none.rle")).await.unwrap_err();
        assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));

        let image = loaded.render(1).await?;
        let lit = image.pixels().iter().filter(|pixel| pixel[0] > 40).count();
        assert_eq!((image.width(), image.height(), lit as u64), (150, 40, grid.population()));
        image.save_png(folder.path().join("run.png"))
    })
}

#[test]
fn a_universe_changes_to_a_rule_with_more_states() -> Result<(), Error> {
    block_on(async {
        let mut universe = Universe::new(&Gpu::open().await?, 150, 40).await?;
        universe.fill(0.4).await?;
        let mut grid = universe.read(0, 0, 150, 40).await?;
        assert!(universe.set_rule("Star Wars").unwrap_err().to_string().contains("change_rule"));
        universe.change_rule("Star Wars").await?;
        grid.set_rule("Star Wars")?;
        universe.step(5).await?;
        (0..5).for_each(|_| grid.step());
        assert!(universe.read(0, 0, 150, 40).await? == grid);
        Ok(())
    })
}

#[test]
fn a_flipped_cell_starts_an_avalanche_that_is_timed_exactly() -> Result<(), Error> {
    block_on(async {
        let mut universe = Universe::without_ages(&Gpu::open().await?, 64, 64).await?;
        // Four cells in a T become a traffic light in nine generations. The fifth is flipped twice.
        for (x, y) in [(30, 30), (31, 30), (32, 30), (31, 31), (5, 5), (5, 5)] {
            universe.flip(x, y).await?;
        }
        assert_eq!(universe.step_until_stable(4).await?, None);
        assert_eq!(universe.step_until_stable(1000).await?, Some(2));
        assert_eq!((universe.generation(), universe.population().await?), (11, 12));
        assert_eq!(universe.flip(64, 0).await.unwrap_err().kind(), ErrorKind::Invalid);
        Ok(())
    })
}

#[test]
fn a_universe_can_be_awaited_on_another_thread() -> Result<(), Error> {
    let work = async {
        let mut universe = Universe::without_ages(&Gpu::open().await?, 64, 64).await?;
        universe.fill(1.0).await?;
        universe.step(1).await?;
        universe.population().await
    };
    assert_eq!(std::thread::spawn(|| block_on(work)).join().unwrap()?, 0);
    Ok(())
}
