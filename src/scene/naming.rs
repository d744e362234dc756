//! Says what an object is, with its name if that is known.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::library::{self, Entry};
use crate::formats::apgcode;
use crate::life::Rule;
use crate::life::geometry::greatest_common_divisor;
use crate::life::objects::{Census, Kind, Object, Species};

/// Gives the names that are not in the library, by their apgcodes.
pub fn common_names() -> HashMap<String, String> {
    toml::from_str(include_str!("../../assets/names.toml")).expect("a test parses the names")
}

/// The names are those of Conway's rule, so an object has one only if it does the same there.
pub fn name_of(object: &Object) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let named = |entry: &Entry| {
            let object = Object::of(entry.pattern().ok()?.to_cells((0, 0)), Rule::CONWAY)?;
            Some((apgcode::of(&object)?, entry.name.clone()))
        };
        let objects = library::entries().iter().filter(|entry| entry.behaviour.comes_back());
        objects.filter_map(named).chain(common_names()).collect()
    });
    let name = NAMES.get(&apgcode::of(object)?)?;
    let in_life = Object::of(object.cells().clone(), Rule::CONWAY)?;
    (Object { rule: object.rule, ..in_life } == *object).then_some(name)
}

/// Of objects that lie one within the next, the one that is meant: the largest that has a name,
/// so that a shuttle's block is the shuttle, or else the smallest.
pub fn choose(objects: &[Object]) -> Option<&Object> {
    objects.iter().rfind(|object| name_of(object).is_some()).or(objects.first())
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

/// Says what kind of object it is, with its period and its speed.
pub fn behaviour(object: &Object) -> String {
    let (kind, period) = (object.kind(), object.period());
    match kind {
        Kind::StillLife => kind.to_string(),
        Kind::Oscillator => format!("{kind}, period {period}"),
        Kind::Spaceship => format!("{kind}, period {period}, speed {}", speed(object)),
    }
}

pub fn describe(object: &Object) -> String {
    format!("{}: {}", name_of(object).unwrap_or("Not in the library"), behaviour(object))
}

/// Gives the census as CSV. The columns are a public contract, and no field needs quotes.
pub fn table_of(census: &Census) -> String {
    let row = |Species { example, count, .. }: &Species| match example {
        Some(object) => {
            let code = apgcode::of(object).unwrap_or_default();
            let name = name_of(object).unwrap_or_default();
            format!("{code},{name},{},{},{count}\n", object.kind(), object.period())
        }
        None => format!(",,unidentified,,{count}\n"),
    };
    census
        .species
        .iter()
        .map(row)
        .fold("apgcode,name,kind,period,count\n".into(), |table, row| table + &row)
}
