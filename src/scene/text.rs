//! A scene as TOML. Values are read key by key, so that a mistake names its own line.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pattern::Placer;
use super::{PlacedPattern, Scene, Step, presets};
use crate::life::{Chances, Error, Result, error, refuse};
use crate::options::notation::{FLAG, SHIFT, whole};
use crate::options::{Options, UniverseOptions};

pub const MAX_STEPS: usize = 10_000;
/// A name, a description or a caption is laid out in every frame.
const MAX_CAPTION_CHARACTERS: usize = 4096;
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
        "climate-text" => (name, text.into()),
        _ => (name, toml_value(&text)),
    };
    options.spelled().into_iter().map(entry).collect()
}

impl Table for Scene {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match key {
            "name" => self.name = check_caption(text)?,
            "about" => self.about = check_caption(text)?,
            "ages" => self.universe.ages = Some((FLAG.parse)(text)?),
            _ => return Ok(self.universe.set(key, text)? || self.view.set(key, text)?),
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        let mut entries = vec![("name", self.name.as_str().into())];
        entries.extend((!self.about.is_empty()).then(|| ("about", self.about.as_str().into())));
        entries.extend(entries_of(UniverseOptions { ages: None, ..self.universe.clone() }));
        entries.extend(self.universe.ages.map(|ages| ("ages", ages.into())));
        entries.extend(entries_of(self.view));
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

impl Table for Step {
    fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        let chances = UniverseOptions::of_chances(Chances::default()).spelled();
        match key {
            "caption" => self.caption = check_caption(text)?,
            "pause" => self.view.paused = Some((FLAG.parse)(text)?),
            _ if key.starts_with("climate") || chances.iter().any(|&(name, _)| name == key) => {
                return self.laws.set(key, text);
            }
            _ => return Ok(self.view.set(key, text)? || self.staging.set(key, text)?),
        }
        Ok(true)
    }

    fn entries(&self) -> Vec<(&'static str, toml::Value)> {
        let caption = vec![("caption", self.caption.as_str().into())];
        let options =
            [entries_of(self.view), entries_of(self.laws.clone()), entries_of(self.staging)];
        let rename = |(key, value)| (if key == "paused" { "pause" } else { key }, value);
        caption.into_iter().chain(options.concat().into_iter().map(rename)).collect()
    }
}

/// A scene file that has been split into tables, with the text that its mistakes point into.
struct Reader<'a> {
    text: &'a str,
    root: DeTable<'a>,
}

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

    /// Reads each table of the array called `key`, and hands it to `accept`.
    fn read_each<T: Table + Default>(
        &self,
        key: &str,
        mut accept: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let Some(array) = self.root.get(key) else { return Ok(()) };
        let not_tables = || self.mistake_in(array, format!("start each one with [[{key}]]"));
        for item in array.get_ref().as_array().ok_or_else(not_tables)?.iter() {
            let table = self.read(item.get_ref().as_table().ok_or_else(not_tables)?, &[])?;
            accept(table).map_err(|why| self.mistake_in(item, why))?;
        }
        Ok(())
    }

    /// Reads the keys that come before the first table.
    fn read_head(&self) -> Result<Scene> {
        let scene: Scene = self.read(&self.root, &["pattern", "tour"])?;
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
        Ok(scene)
    }
}

fn write_table(text: &mut String, heading: &str, table: &impl Table) {
    text.push_str(heading);
    for (key, value) in table.entries() {
        text.push_str(&format!("{key} = {value}\n"));
    }
}

impl Scene {
    pub fn parse(text: &str) -> Result<Scene> {
        let reader = Reader::new(text)?;
        let mut scene = reader.read_head()?;
        let mut setup = scene.setup()?;
        let mut placer = Placer::new(setup, setup.arena());
        reader.read_each("pattern", |pattern: PlacedPattern| {
            placer.paste(&pattern)?;
            scene.patterns.push(pattern);
            Ok(())
        })?;
        let own_setup = setup;
        reader.read_each("tour", |step: Step| {
            if scene.tour.len() == MAX_STEPS {
                refuse!(TooLarge, "a tour may have at most {MAX_STEPS} steps");
            }
            if let Some(key) = step.staging.scene {
                // The preset's own tour is left unread, since it may be the one being checked.
                let preset = Reader::new(presets::text_of(key))?.read_head()?;
                setup = if preset.name == scene.name { own_setup } else { preset.setup()? };
            }
            setup.chances = step.laws.apply_to_chances(setup.chances);
            setup.checked()?;
            if step.laws.varied_ground().is_some() && !setup.is_bounded() {
                refuse!(Invalid, "a climate needs a finite universe");
            }
            scene.tour.push(step);
            Ok(())
        })?;
        Ok(scene)
    }

    /// Gives the scene's text, once that is known to open again.
    pub fn to_text(&self) -> Result<String> {
        let mut text = String::new();
        write_table(&mut text, "", self);
        self.patterns.iter().for_each(|table| write_table(&mut text, "\n[[pattern]]\n", table));
        self.tour.iter().for_each(|table| write_table(&mut text, "\n[[tour]]\n", table));
        Self::parse(&text)?;
        Ok(text)
    }
}
