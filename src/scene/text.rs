//! A scene as TOML. Values are read key by key, so that a mistake names its own line.

use std::fmt::Display;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pattern::Placer;
use super::step::Mark;
use super::{PlacedPattern, Scene, Step, presets};
use crate::life::errors::quoted;
use crate::life::{Chances, Error, Result, Setup, error, refuse};
use crate::options::notation::{CENTRE, FLAG, SHIFT, number, whole};
use crate::options::twins::SNAPSHOT;
use crate::options::{Options, UniverseOptions};
use crate::view::Centre;

pub const MAX_STEPS: usize = 10_000;
/// A name, a description or a caption is laid out in every frame.
const MAX_CAPTION_CHARACTERS: usize = 4096;
/// Every mark of a step is drawn in every frame.
pub const MAX_MARKS: usize = 100;

/// The parser holds a few hundred bytes for each key and value, however short it is.
const MAX_TOKENS: usize = 1_000_000;

pub fn check_caption(text: &str) -> Result<String> {
    if text.chars().nth(MAX_CAPTION_CHARACTERS).is_some() {
        refuse!(TooLarge, "it may have at most {MAX_CAPTION_CHARACTERS} characters");
    }
    Ok(text.into())
}

/// Gives a value as the command line would spell it.
fn spelling(value: &DeValue<'_>) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Array(items) => {
            let items: Result<Vec<_>> = items.iter().map(|item| spelling(item.get_ref())).collect();
            items?.join(",")
        }
        DeValue::Datetime(_) | DeValue::Table(_) => {
            refuse!(Invalid, "expected a number or a text, not a {}", value.type_str())
        }
    })
}

/// Gives the TOML that [`spelling`] reads as `text`. TOML's integers stop at 2⁶³.
fn toml_value(text: &str) -> toml::Value {
    let number = |text: &str| match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _) => Some(toml::Value::from(whole)),
        (_, Ok(fraction)) if text.contains(['.', 'e']) => Some(fraction.into()),
        _ => None,
    };
    let numbers: Option<Vec<toml::Value>> = text.split(',').map(number).collect();
    match (text.parse::<bool>(), numbers.as_deref()) {
        (Ok(flag), _) => flag.into(),
        (_, Some([only])) => only.clone(),
        (_, Some(several)) => several.to_vec().into(),
        (_, None) => text.into(),
    }
}

/// A table of a scene file. Each of its keys is either an option or one of the table's own.
trait Table {
    /// Returns false if the table has no such key.
    fn set(&mut self, key: &str, text: &str) -> Result<bool>;

    fn entries(&self) -> Vec<(&'static str, toml::Value)>;
}

fn entries_of(options: impl Options) -> Vec<(&'static str, toml::Value)> {
    // Words such as "007" or "1e3" must not be taken for numbers.
    let entry = |(name, text): (&'static str, String)| match name {
        "climate-text" | "twin-climate-text" => (name, text.into()),
        _ => (name, toml_value(&text)),
    };
    options.spelled().into_iter().map(entry).collect()
}

impl Table for Scene {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match key {
            "name" => self.name = check_caption(text)?,
            "about" => self.about = check_caption(text)?,
            "snapshot" => self.snapshot = Some((SNAPSHOT.parse)(text)?),
            "ages" => self.universe.ages = Some((FLAG.parse)(text)?),
            _ => {
                return Ok(self.universe.set(key, text)?
                    || self.view.set(key, text)?
                    || self.twins.set(key, text)?);
            }
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        let mut entries = vec![("name", self.name.as_str().into())];
        entries.extend((!self.about.is_empty()).then(|| ("about", self.about.as_str().into())));
        entries.extend(entries_of(UniverseOptions { ages: None, ..self.universe.clone() }));
        entries.extend(self.universe.ages.map(|ages| ("ages", ages.into())));
        entries.extend(entries_of(self.view));
        entries.extend(entries_of(self.twins.clone()));
        entries.extend(
            self.snapshot.clone().map(|bytes| ("snapshot", (SNAPSHOT.spell)(bytes).into())),
        );
        entries
    }
}

impl Table for PlacedPattern {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match key {
            "name" => self.name = Some(text.into()),
            "rle" => self.rle = Some(text.into()),
            "at" => self.at = Some((SHIFT.parse)(text)?),
            "turns" => self.turns = Some(whole(text, 0..=u8::MAX)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        let entries = [
            self.name.as_deref().map(|name| ("name", name.into())),
            self.at.map(|(x, y)| ("at", vec![x, y].into())),
            self.turns.map(|turns| ("turns", turns.into())),
            self.rle.as_deref().map(|rle| ("rle", rle.into())),
        ];
        entries.into_iter().flatten().collect()
    }
}

impl Table for Mark {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match key {
            "at" => match (CENTRE.parse)(text) {
                Ok(Centre::At(position)) => self.at = position,
                _ => {
                    refuse!(Invalid, "expected a position such as [10, 4.5], not {}", quoted(text))
                }
            },
            "radius" => self.radius = number(text, 0.0..=1e7, "a number of cells")?,
            "label" => self.label = check_caption(text)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        vec![
            ("at", self.at.to_array().to_vec().into()),
            ("radius", self.radius.into()),
            ("label", self.label.as_str().into()),
        ]
    }
}

impl Table for Step {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        let chances = UniverseOptions::of_chances(Chances::default()).spelled();
        match key {
            "caption" => self.caption = check_caption(text)?,
            "notes" => self.notes = check_caption(text)?,
            "universe" => self.universe = Some(check_caption(text)?),
            "pause" => self.view.paused = Some((FLAG.parse)(text)?),
            _ if key.starts_with("climate") || chances.iter().any(|&(name, _)| name == key) => {
                return self.laws.set(key, text);
            }
            _ => {
                return Ok(self.view.set(key, text)?
                    || self.staging.set(key, text)?
                    || self.twins.set(key, text)?);
            }
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        let mut words = vec![("caption", self.caption.as_str().into())];
        words.extend((!self.notes.is_empty()).then(|| ("notes", self.notes.as_str().into())));
        words.extend(self.universe.as_deref().map(|name| ("universe", name.into())));
        let options = [
            entries_of(self.view),
            entries_of(self.laws.clone()),
            entries_of(self.staging),
            entries_of(self.twins.clone()),
        ];
        let rename = |(key, value)| (if key == "paused" { "pause" } else { key }, value);
        words.into_iter().chain(options.concat().into_iter().map(rename)).collect()
    }
}

/// A scene file that has been split into tables, with the text that its mistakes point into.
struct Reader<'a> {
    text: &'a str,
    root: DeTable<'a>,
}

/// Says on which line the table starts that an error is about.
type Blame<'a> = &'a dyn Fn(Error) -> Error;

/// Names the line that holds byte `at`, and the key on it.
fn mistake(text: &str, at: usize, why: impl Display) -> Error {
    let number = text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(number).unwrap_or("");
    let key = line.split('=').next().unwrap_or("").trim();
    if key.is_empty() || key.starts_with('#') {
        return error!(Malformed, "line {}: {why}", number + 1);
    }
    error!(Malformed, "line {}, key {key:.40}: {why}", number + 1)
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Result<Self> {
        if toml_parser::Source::new(text).lex().nth(MAX_TOKENS).is_some() {
            refuse!(TooLarge, "the scene is too large: it has over {MAX_TOKENS} words and signs");
        }
        let root = DeTable::parse(text)
            .map_err(|why| mistake(text, why.span().map_or(0, |span| span.start), why.message()))?;
        Ok(Self { text, root: root.into_inner() })
    }

    fn mistake_in<T>(&self, part: &Spanned<T>, why: impl Display) -> Error {
        mistake(self.text, part.span().start, why)
    }

    fn read<T: Table + Default>(&self, table: &DeTable<'_>, skipped: &[&str]) -> Result<T> {
        let mut read = T::default();
        let mut entries: Vec<_> = table.iter().collect();
        entries.retain(|(key, _)| !skipped.contains(&key.get_ref().as_ref()));
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let is_known =
                spelling(value.get_ref()).and_then(|text| read.set(key.get_ref(), &text));
            if !is_known.map_err(|why| self.mistake_in(key, why))? {
                return Err(self.mistake_in(key, "unknown field"));
            }
        }
        Ok(read)
    }

    /// Hands `accept` each table of the array that `parent` has under `key`.
    fn for_each_table(
        &self,
        parent: &DeTable<'a>,
        key: &str,
        mut accept: impl FnMut(&DeTable<'a>, Blame<'_>) -> Result<()>,
    ) -> Result<()> {
        let Some(array) = parent.get(key) else { return Ok(()) };
        let not_tables = || self.mistake_in(array, format!("start each one with [[{key}]]"));
        for item in array.get_ref().as_array().ok_or_else(not_tables)?.iter() {
            accept(item.get_ref().as_table().ok_or_else(not_tables)?, &|why| {
                self.mistake_in(item, why)
            })?;
        }
        Ok(())
    }

    fn read_patterns(&self, table: &DeTable<'a>, scene: &mut Scene, setup: Setup) -> Result<()> {
        let mut placer = Placer::new(setup, setup.arena());
        self.for_each_table(table, "pattern", |table, blame| {
            let pattern = self.read(table, &[])?;
            placer.paste(&pattern).map_err(blame)?;
            scene.patterns.push(pattern);
            Ok(())
        })
    }

    fn read_universes(&self, scene: &mut Scene) -> Result<()> {
        self.for_each_table(&self.root, "universe", |table, blame| {
            let mut own: Scene = self.read(table, &["pattern"])?;
            if own.name.is_empty() || scene.universes.iter().any(|other| other.name == own.name) {
                return Err(blame(error!(Invalid, "each universe needs a name of its own")));
            }
            if own.twins.are_asked_for() {
                return Err(blame(error!(
                    Invalid,
                    "ask for twins in the step that shows this universe"
                )));
            }
            let setup = own.setup().map_err(blame)?;
            self.read_patterns(table, &mut own, setup)?;
            scene.universes.push(Arc::new(own));
            Ok(())
        })
    }

    fn read_tour(&self, scene: &mut Scene) -> Result<()> {
        let mut setup = scene.setup()?;
        self.for_each_table(&self.root, "tour", |table, blame| {
            let mut step: Step = self.read(table, &["mark"])?;
            self.for_each_table(table, "mark", |table, _| {
                self.read(table, &[]).map(|mark| step.marks.push(mark))
            })?;
            setup = setup_after(&step, setup, scene).map_err(blame)?;
            scene.tour.push(step);
            Ok(())
        })
    }

    /// Reads the keys that come before the first table.
    fn read_head(&self) -> Result<Scene> {
        let scene: Scene = self.read(&self.root, &["pattern", "universe", "tour"])?;
        if let Some(snapshot) = self.root.get("snapshot") {
            return Err(self.mistake_in(snapshot, "only a [[universe]] can be a snapshot"));
        }
        if self.root.get("name").is_none() {
            refuse!(Malformed, "line 1: missing field `name`");
        }
        // These are mistakes between keys, which no single value could notice.
        scene.setup().map_err(|why| {
            match why.settings().iter().find_map(|&key| self.root.get(key)) {
                Some(value) => self.mistake_in(value, why),
                None => error!(Malformed, "line 1: {why}"),
            }
        })?;
        scene.twins.setup_beside(&scene.setup()?).map_err(|why| error!(Malformed, "{why}"))?;
        Ok(scene)
    }
}

fn write_table(text: &mut String, heading: &str, table: &impl Table) {
    text.push_str(heading);
    for (key, value) in table.entries() {
        text.push_str(&format!("{key} = {value}\n"));
    }
}

/// Checks the next step of `scene`, and gives the laws that it leaves in force.
fn setup_after(step: &Step, before: Setup, scene: &Scene) -> Result<Setup> {
    if scene.tour.len() == MAX_STEPS || step.marks.len() > MAX_MARKS {
        refuse!(
            TooLarge,
            "a tour may have at most {MAX_STEPS} steps, and a step {MAX_MARKS} marks"
        );
    }
    let mut setup = match (step.universe.as_deref(), step.staging.scene) {
        (Some(_), Some(_)) => refuse!(Invalid, "a step takes either a scene or a universe"),
        (Some(""), None) => scene.setup()?,
        (Some(name), None) => match scene.universes.iter().find(|own| own.name == name) {
            Some(own) => own.setup()?,
            None => refuse!(Invalid, "there is no [[universe]] named {}", quoted(name)),
        },
        (None, Some(key)) => {
            // The preset's own tour is left unread, since it may be the one being checked.
            let preset = Reader::new(presets::text_of(key))?.read_head()?;
            if preset.name == scene.name { scene.setup()? } else { preset.setup()? }
        }
        (None, None) => before,
    };
    if step.laws.varied_ground().is_some() && !setup.is_bounded() {
        refuse!(Invalid, "a climate needs a finite universe");
    }
    if step.twins.at.is_some() && step.twins.at > step.staging.generation {
        refuse!(Invalid, "a step with twin-at needs a generation, which is no earlier");
    }
    setup.chances = step.laws.apply_to_chances(setup.chances);
    let setup = setup.checked()?;
    step.twins.setup_beside(&setup).map(|_| setup)
}

impl Scene {
    pub fn parse(text: &str) -> Result<Scene> {
        let reader = Reader::new(text)?;
        let mut scene = reader.read_head()?;
        let setup = scene.setup()?;
        reader.read_patterns(&reader.root, &mut scene, setup)?;
        reader.read_universes(&mut scene)?;
        reader.read_tour(&mut scene)?;
        Ok(scene)
    }

    /// Gives the scene's text, once that is known to open again.
    pub fn to_text(&self) -> Result<String> {
        let mut text = String::new();
        write_table(&mut text, "", self);
        self.patterns.iter().for_each(|pattern| write_table(&mut text, "\n[[pattern]]\n", pattern));
        for step in &self.tour {
            write_table(&mut text, "\n[[tour]]\n", step);
            step.marks.iter().for_each(|mark| write_table(&mut text, "\n[[tour.mark]]\n", mark));
        }
        for own in &self.universes {
            write_table(&mut text, "\n[[universe]]\n", &**own);
            own.patterns
                .iter()
                .for_each(|pattern| write_table(&mut text, "\n[[universe.pattern]]\n", pattern));
        }
        Self::parse(&text)?;
        Ok(text)
    }
}
