//! The rules that are well known by name.

use super::Rule;

pub struct NamedRule {
    pub name: &'static str,
    /// The canonical one.
    pub spelling: &'static str,
    pub about: &'static str,
}

const fn named(name: &'static str, spelling: &'static str, about: &'static str) -> NamedRule {
    NamedRule { name, spelling, about }
}

#[rustfmt::skip]
pub const ALL: &[NamedRule] = &[
    named("Life", "B3/S23", "Gliders, guns and ash. By John Conway."),
    named("HighLife", "B36/S23", "Like Life, with a small pattern that copies itself. By Nathan Thompson."),
    named("Day & Night", "B3678/S34678", "Live and dead cells behave alike. By Nathan Thompson."),
    named("Seeds", "B2/S", "Every cell dies at once, yet nearly everything explodes. By Brian Silverman."),
    named("Life without Death", "B3/S012345678", "Ink that spreads and sends out ladders. By Tommaso Toffoli and Norman Margolus."),
    named("Maze", "B3/S12345", "Grows into winding corridors."),
    named("Coral", "B3/S45678", "Creeps outwards as a porous reef."),
    named("Diamoeba", "B35678/S5678", "Solid diamonds with seething edges. By Dean Hickerson."),
    named("Anneal", "B4678/S35678", "A twisted majority vote, which smooths every coast. By Gérard Vichniac."),
    named("Replicator", "B1357/S1357", "Every pattern makes copies of itself. After Edward Fredkin."),
    named("2x2", "B36/S125", "Patterns of 2 × 2 blocks stay made of them."),
    named("Morley", "B368/S245", "Settles fast, into many slow spaceships. Named after Stephen Morley."),
    named("tlife", "B3/S2-i34q", "Life with two small changes, in which a T flies."),
    named("Just Friends", "B2-a/S12", "Two parents give birth, unless they are side by side. By David Bell."),
    named("Hex Life", "B2/S34H", "Six neighbours, and many small oscillators."),
    named("Brian's Brain", "/2/3", "Nerve cells fire, rest and race about. By Brian Silverman."),
    named("Star Wars", "345/2/4", "Fleets and beams among fixed stations. By Mirek Wójtowicz."),
    named("Frogs", "12/34/3", "Small hopping swarms. By Scott Robert Ladd."),
    named("Fireworks", "2/13/21", "Bursts with long, fading trails. By John Elliott."),
    named("Bloomerang", "234/34678/24", "Soft, curling fronts. By John Elliott."),
    named("Lava", "12345/45678/8", "Molten flows that spread and crust over. By Mirek Wójtowicz."),
    named("Sticks", "3456/2/6", "Straight struts that carry sparks. By Rudy Rucker."),
];

/// Files name these rules too, but the menus leave them out.
#[rustfmt::skip]
const UNLISTED: &[(&str, &str)] = &[
    ("Conway", "B3/S23"), ("Conway's Life", "B3/S23"), ("Conway Life", "B3/S23"),
    ("Game of Life", "B3/S23"), ("Conway's Game of Life", "B3/S23"),
    ("Standard", "B3/S23"), ("Classic", "B3/S23"), ("Normal", "B3/S23"), ("Default", "B3/S23"),
    ("DayNight", "B3678/S34678"), ("Move", "B368/S245"), ("34 Life", "B34/S34"),
    ("DryLife", "B37/S23"), ("DrighLife", "B367/S23"), ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"), ("HoneyLife", "B38/S238"), ("Pseudo Life", "B357/S238"),
    ("LowDeath", "B368/S238"), ("DotLife", "B3/S023"), ("LowLife", "B3/S13"),
    ("Flock", "B3/S12"), ("Mazectric", "B3/S1234"), ("Long Life", "B345/S5"),
    ("Amoeba", "B357/S1358"), ("Assimilation", "B345/S4567"), ("Coagulations", "B378/S235678"),
    ("Stains", "B3678/S235678"), ("Walled Cities", "B45678/S2345"), ("Serviettes", "B234/S"),
    ("Gnarl", "B1/S1"), ("Fredkin", "B1357/S02468"), ("Live Free or Die", "B2/S0"),
    ("Vote", "B5678/S45678"), ("Holstein", "B35678/S4678"), ("Iceballs", "B25678/S5678"),
];

/// A name without the case, spaces and punctuation that people vary.
fn bare(name: &str) -> String {
    name.to_lowercase().replace('&', "and").chars().filter(char::is_ascii_alphanumeric).collect()
}

pub fn spelling_of(name: &str) -> Option<&'static str> {
    let wanted = bare(name);
    let mut known =
        ALL.iter().map(|named| (named.name, named.spelling)).chain(UNLISTED.iter().copied());
    known.find(|(name, _)| bare(name) == wanted).map(|(_, spelling)| spelling)
}

pub fn of(rule: &Rule) -> Option<&'static NamedRule> {
    let spelling = rule.to_string();
    ALL.iter().find(|named| named.spelling == spelling)
}
