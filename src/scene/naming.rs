//! Says what an object is, with its name if the library has it.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::library::{self, Behaviour, Entry};
use crate::life::Rule;
use crate::life::objects::{Cells, Object};

fn entry_for(object: &Object) -> Option<&'static Entry> {
    static KINDS: LazyLock<HashMap<Vec<Cells>, &'static Entry>> = LazyLock::new(|| {
        let repeats = |entry: &&Entry| {
            !matches!(entry.behaviour, Behaviour::Gun { .. } | Behaviour::Methuselah { .. })
        };
        let kind = |entry: &'static Entry| {
            let cells = entry.pattern().ok()?.cells().map(|(x, y)| (x.into(), y.into())).collect();
            Some((Object::of(cells, Rule::CONWAY)?.kind(), entry))
        };
        library::entries().iter().filter(repeats).filter_map(kind).collect()
    });
    KINDS.get(&object.kind()).copied()
}

/// Of objects that lie one within the next, the one that is meant: the largest that has a name,
/// so that a shuttle's block is the shuttle, or else the smallest.
pub fn choose(objects: &[Object]) -> Option<&Object> {
    objects.iter().rfind(|object| entry_for(object).is_some()).or(objects.first())
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// As a share of c, which is one cell a generation.
fn speed(object: &Object) -> String {
    let [x, y] = <[i64; 2]>::from(object.displacement).map(i64::unsigned_abs);
    let (far, near, period) = (x.max(y), x.min(y), object.period());
    if near != 0 && near != far {
        return format!("({far}, {near})c/{period} oblique");
    }
    let common = greatest_common_divisor(far, period);
    let unless_one = |prefix: &str, number: u64| {
        if number == 1 { String::new() } else { format!("{prefix}{number}") }
    };
    let direction = if near == 0 { "orthogonal" } else { "diagonal" };
    format!("{}c{} {direction}", unless_one("", far / common), unless_one("/", period / common))
}

pub fn describe(object: &Object) -> String {
    let behaviour = match object.period() {
        period if object.is_spaceship() => {
            format!("spaceship, period {period}, speed {}", speed(object))
        }
        1 => "still life".into(),
        period => format!("oscillator, period {period}"),
    };
    format!("{}: {behaviour}", entry_for(object).map_or("Not in the library", |entry| &entry.name))
}
