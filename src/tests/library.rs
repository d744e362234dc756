//! Every pattern of the library does what its entry says.

use std::collections::{HashMap, HashSet};

use crate::life::{Engine, Setup};
use crate::scene::library::{Behaviour, entries, search};
use crate::tests::support::*;

type Cells = HashSet<(i64, i64)>;

/// Conway's rule on an unbounded plane, where escaping gliders cost nothing.
fn step(cells: &Cells) -> Cells {
    let mut totals: HashMap<(i64, i64), u8> = HashMap::new();
    for (x, y) in cells {
        (0..9)
            .for_each(|near| *totals.entry((x + near % 3 - 1, y + near / 3 - 1)).or_default() += 1);
    }
    totals
        .into_iter()
        .filter(|(cell, total)| *total == 3 || (*total == 4 && cells.contains(cell)))
        .map(|(cell, _)| cell)
        .collect()
}

/// A methuselah has settled when nothing is left but period-2 debris and gliders in flight.
fn has_settled(history: &[Cells], generation: usize) -> bool {
    let now = &history[generation];
    let travels = |&(x, y): &(i64, i64)| {
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().any(|(dx, dy)| {
            (1..=6).all(|laps| {
                history[generation + 4 * laps]
                    .contains(&(x + dx * laps as i64, y + dy * laps as i64))
            })
        })
    };
    let stays =
        |cell: &(i64, i64)| (1..=12).all(|laps| history[generation + 2 * laps].contains(cell));
    now.iter().all(|cell| stays(cell) || travels(cell))
        && now.len() == history[generation + 24].len()
}

/// Gives the dozen rows or columns of `cells` that lead the way.
fn front_of(cells: &Cells, [dx, dy]: [i64; 2]) -> Cells {
    let progress = |(x, y): &(i64, i64)| x * dx.signum() + y * dy.signum();
    let furthest = cells.iter().map(progress).max().unwrap();
    cells.iter().copied().filter(|cell| progress(cell) > furthest - 12).collect()
}

/// Tries every lane from every corner. A glider that missed would still be there.
fn eats_a_glider(eater: &Cells) -> bool {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let mut tries =
        directions.into_iter().flat_map(|direction| (-14..14).map(move |lane| (direction, lane)));
    tries.any(|((dx, dy), lane)| {
        let aimed = glider.map(|(x, y)| (5 + dx * (x - 14 + lane), 5 + dy * (y - 14)));
        (0..100).fold(eater | &Cells::from(aimed), |cells, _| step(&cells)) == *eater
    })
}

#[test]
fn every_pattern_has_its_period_displacement_or_lifespan() {
    assert!(entries().len() >= 30);
    for entry in entries() {
        let start: Cells =
            entry.pattern().unwrap().cells().map(|(x, y)| (x.into(), y.into())).collect();
        let history = |generations: u64| -> Vec<Cells> {
            std::iter::successors(Some(start.clone()), |cells| Some(step(cells)))
                .take(generations as usize + 1)
                .collect()
        };
        let first_return = |period: u64, [dx, dy]: [i64; 2]| {
            let moved: Cells = start.iter().map(|(x, y)| (x + dx, y + dy)).collect();
            history(period)[1..]
                .iter()
                .position(|cells| *cells == moved)
                .map(|index| index as u64 + 1)
        };
        let holds = match entry.behaviour {
            Behaviour::StillLife => first_return(1, [0, 0]) == Some(1),
            Behaviour::Oscillator { period } => first_return(period, [0, 0]) == Some(period),
            Behaviour::Spaceship { period, displacement } => {
                first_return(period, displacement) == Some(period)
            }
            Behaviour::Gun { period } => {
                let (history, period) = (history(3 * period), period as usize);
                (1..=3).all(|lap| {
                    history[lap * period].is_superset(&start)
                        && history[lap * period].len() == start.len() + 5 * lap
                })
            }
            Behaviour::Puffer { period, displacement } => {
                let history = history(4 * period);
                let front = |lap: usize| front_of(&history[lap * period as usize], displacement);
                let [dx, dy] = displacement;
                let moved: Cells = front(3).iter().map(|(x, y)| (x + dx, y + dy)).collect();
                moved == front(4)
                    && history[4 * period as usize].len() > history[2 * period as usize].len()
            }
            Behaviour::Rake { period, displacement: [dx, dy] } => {
                let history = history(4 * period);
                let [earlier, later] = [3, 4].map(|lap| &history[lap * period as usize]);
                start.iter().all(|(x, y)| later.contains(&(x + 4 * dx, y + 4 * dy)))
                    && later.len() == earlier.len() + 5
            }
            Behaviour::Breeder => {
                let history = history(256);
                history[256].len() - history[128].len() > history[128].len() - start.len()
            }
            Behaviour::Reflector { period } => {
                let history = history(300 + 4 * period);
                let device = &history[300] & &start;
                let heading = |generation: usize| {
                    let [before, after] = [generation, generation + 4 * period as usize]
                        .map(|at| &history[at] - &device);
                    let (from, to) = (before.iter().min().unwrap(), after.iter().min().unwrap());
                    (before.len(), (to.0 - from.0, to.1 - from.1))
                };
                let ((arriving, inwards), (leaving, outwards)) = (heading(0), heading(300));
                (arriving, leaving) == (5, 5) && inwards != outwards
            }
            Behaviour::Eater => first_return(1, [0, 0]) == Some(1) && eats_a_glider(&start),
            Behaviour::Methuselah { lifespan, population } => {
                let (history, lifespan) = (history(lifespan + 24), lifespan as usize);
                history[lifespan].len() as u64 == population
                    && has_settled(&history, lifespan)
                    && !has_settled(&history, lifespan - 1)
            }
        };
        assert!(holds, "{}: {}", entry.name, entry.summary());
    }
}

#[test]
fn a_search_puts_names_before_credits() {
    let names: Vec<_> =
        search("GOSPER").into_iter().map(|(_, entry)| entry.name.as_str()).collect();
    assert_eq!(
        names,
        [
            "Gosper glider gun",
            "Eater 1",
            "Queen bee shuttle",
            "Twin bees shuttle",
            "Puffer 1",
            "Puffer train",
            "Breeder"
        ]
    );
}

fn population_on_the_gpu(name: &str, generations: u64) -> u64 {
    let mut universe = universe(Setup { ages: false, ..unbounded("B3/S23") });
    universe.change(&paste(name, (0, 0)));
    universe.run(generations);
    universe.totals().done().population
}

#[test]
fn the_gpu_reproduces_the_published_populations() {
    assert_eq!(population_on_the_gpu("R-pentomino", 1103), 116);
    assert_eq!([129, 130].map(|generations| population_on_the_gpu("Diehard", generations)), [2, 0]);
    assert_eq!(population_on_the_gpu("Acorn", 5206), 633);
    assert_eq!(population_on_the_gpu("Breeder", 4000), 28_342);
}
