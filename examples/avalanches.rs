//! Repeats an experiment of Hendrik Blok and Birger Bergersen (Physical Review E 55, 6249, 1997).
//! They flipped one cell of settled ash at a time, and timed how long it took to settle again.
//! They found a power law with an exponent of 1.377 ± 0.009, cut off near 1905 generations.
//!
//! Usage: avalanches [SIDE [FLIPS [SEED]]]

use std::error::Error;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use senesce::{Gpu, Universe};

/// No avalanche is followed for longer than this.
const LONGEST: u64 = 100_000;
/// The ash of a soup is not yet like ash that has been disturbed all over, so this share of the flips is not counted.
const WARM_UP_SHARE: usize = 10;
/// Short avalanches depend on the shapes of a few small objects, so each fit leaves out those below one of these.
const SHORTEST: [u64; 4] = [5, 10, 20, 40];
/// The uncertainty comes from fitting this many stretches of the run apart.
const STRETCHES: usize = 5;

/// Gives the generations that the universe takes to enter its final cycle.
async fn settle(universe: &mut Universe) -> Result<u64, Box<dyn Error>> {
    let start = universe.generation();
    let period = universe.step_until_stable(LONGEST).await?.ok_or("it has not settled")?;
    Ok(universe.generation() - period - start)
}

async fn avalanches(side: u32, flips: usize, seed: u64) -> Result<Vec<u64>, Box<dyn Error>> {
    let mut universe = Universe::without_ages(&Gpu::open().await?, side, side).await?;
    // On a torus a glider could fly for ever. On a plane it ends at an edge.
    universe.set_rule(&format!("B3/S23:P{side},{side}"))?;
    universe.set_seed(seed)?;
    universe.fill(0.35).await?;
    settle(&mut universe).await?;

    let mut random = Pcg64::new(seed.into(), 0);
    let mut times = Vec::new();
    while times.len() < flips {
        let [x, y] = [(); 2].map(|()| 1 + random.next_u32() % (side - 2));
        // A cell with no life in or beside it would only die again at once.
        if universe.read(x - 1, y - 1, 3, 3).await?.population() > 0 {
            universe.flip(x, y).await?;
            times.push(settle(&mut universe).await?);
        }
    }
    Ok(times.split_off(flips / WARM_UP_SHARE))
}

/// Finds the top of a hill that has only one, by golden-section search.
fn highest([mut low, mut high]: [f64; 2], height: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..24 {
        let reach = (high - low) * 0.618;
        if height(high - reach) < height(low + reach) {
            low = high - reach;
        } else {
            high = low + reach;
        }
    }
    low.midpoint(high)
}

/// Gives the likeliest exponent b and cut-off c, if a time t has a chance in proportion to t^−b × e^(−t/c).
fn fit(times: &[u64], shortest: u64) -> [f64; 2] {
    let kept =
        Vec::from_iter(times.iter().filter(|&&time| time >= shortest).map(|&time| time as f64));
    let mean = kept.iter().sum::<f64>() / kept.len() as f64;
    let mean_logarithm = kept.iter().map(|time| time.ln()).sum::<f64>() / kept.len() as f64;
    let possible =
        Vec::from_iter((shortest..LONGEST / 4).map(|time| (time as f64, (time as f64).ln())));
    let likelihood = |exponent: f64, cut_off: f64| {
        let weight =
            |&(time, logarithm): &(f64, f64)| (-exponent * logarithm - time / cut_off).exp();
        -exponent * mean_logarithm - mean / cut_off - possible.iter().map(weight).sum::<f64>().ln()
    };
    let cut_off_for = |exponent: f64| {
        highest([3.0, 11.0], |logarithm| likelihood(exponent, logarithm.exp())).exp()
    };
    let exponent = highest([0.0, 3.0], |exponent| likelihood(exponent, cut_off_for(exponent)));
    [exponent, cut_off_for(exponent)]
}

fn standard_error(values: [f64; STRETCHES]) -> f64 {
    let count = STRETCHES as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)))
        .sqrt()
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index: usize, usual: &str| std::env::args().nth(index).unwrap_or(usual.into());
    let (side, flips, seed) =
        (argument(1, "256").parse()?, argument(2, "10000").parse()?, argument(3, "1").parse()?);
    if side < 32 || flips < 500 {
        return Err("a fit needs a side of at least 32 cells, and at least 500 flips".into());
    }
    let times = senesce::block_on(avalanches(side, flips, seed))?;
    println!("{} avalanches on a plane of {side} × {side}, from seed {seed}", times.len());
    for shortest in SHORTEST {
        let [exponent, cut_off] = fit(&times, shortest);
        let length = times.len() / STRETCHES;
        let apart: [_; STRETCHES] =
            std::array::from_fn(|index| fit(&times[index * length..][..length], shortest));
        let [exponent_error, cut_off_error] =
            [0, 1].map(|part| standard_error(apart.map(|fit| fit[part])));
        println!(
            "From {shortest:2} generations: exponent {exponent:.3} ± {exponent_error:.3}, cut-off {cut_off:.0} ± {cut_off_error:.0}"
        );
    }
    println!("Published:           exponent 1.377 ± 0.009, cut-off 1905");
    Ok(())
}
