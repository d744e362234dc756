//! Rules as text, as tables and as circuits, with no GPU.

use proptest::prelude::*;

use super::support::seeded;
use crate::life::Rule;
use crate::life::rule::circuit::{Circuit, Input, Signal};
use crate::life::rule::{Block, names};

const HENSEL_LETTERS: [&str; 9] =
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

/// The counts from `least` to `most`, each perhaps with letters.
fn half(least: usize, most: usize, has_letters: bool) -> impl Strategy<Value = String> {
    let term = |count: usize| match HENSEL_LETTERS[count] {
        letters if has_letters && !letters.is_empty() => {
            format!("({count}(-?[{letters}]{{1,7}})?)?")
        }
        _ => format!("{count}?"),
    };
    prop::string::string_regex(&String::from_iter((least..=most).map(term))).unwrap()
}

/// Any rule of any family, in one of its spellings.
pub fn spellings() -> impl Strategy<Value = String> {
    let states = || prop_oneof![4 => Just(2), 3 => 3..10u16, 1 => 10..=256u16, 1 => Just(256)];
    let counted = |most: usize, has_letters: bool, ending: &'static str| {
        (half(1, most, has_letters), half(0, most, has_letters), states()).prop_map(
            move |(birth, survival, states)| format!("B{birth}/S{survival}/C{states}{ending}"),
        )
    };
    // The first character keeps B0 out.
    let table = "[A-Za-f]([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})";
    prop_oneof![
        1 => counted(8, false, ""),
        2 => counted(8, true, ""),
        1 => counted(6, false, "H"),
        1 => counted(4, false, "V"),
        2 => (table, states()).prop_map(|(table, states)| format!("MAP{table}/{states}")),
    ]
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    spellings().prop_map(|spelling| spelling.parse().unwrap())
}

fn follow(circuit: &Circuit, signal: Signal, block: Block) -> bool {
    let input = |input: Input| match input {
        Input::Cell(offset) => block.has(offset),
        Input::Total(bit) => block.0.count_ones() >> bit & 1 == 1,
    };
    match signal {
        Signal::Constant(is_set) => is_set,
        Signal::Input(which) => input(which),
        Signal::Inverse(which) => !input(which),
        Signal::Gate(index) => {
            let gate = circuit.gates[index];
            let passed = if input(gate.condition) { gate.when_set } else { gate.when_clear };
            follow(circuit, passed, block)
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_spelling_survives_a_round_trip(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn a_circuit_equals_its_table(rule in any_rule()) {
        let circuit = Circuit::of(rule.table);
        prop_assert!(Block::all().all(|block| follow(&circuit, circuit.output, block) == rule.lives(block)));
    }

    #[test]
    fn any_text_is_a_rule_or_is_refused_by_its_name(text in "(MAP|[bsgBS])?[0-9a-z/_HV,é=-]{0,12}") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.to_string().contains(text.trim_end_matches(','))),
        }
    }
}

#[test]
fn every_family_has_one_canonical_spelling() {
    for (written, canonical) in [
        ("b2-a_s12", "B2-a/S12"),
        ("B2nkiec/S12", "B2-a/S12"),
        ("B3/S2-i3aceijknqry4q", "B3/S2-i34q"),
        ("B2-ceikn/S1-c", "B2a/S1e"),
        ("b2s34h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("23/3/2", "B3/S23"),
        ("B2356/S015/C8H", "015/2356/8H"),
        ("MAPARYXfA==", "MAPARYXfA"),
        ("mapARYX/w==/5", "MAPARYX/w/5"),
        ("highlife", "B36/S23"),
        ("Brian’s Brain", "/2/3"),
        ("day-and-night", "B3678/S34678"),
        ("B36/S23History", "B36/S23"),
        ("LifeSuper", "B3/S23"),
    ] {
        assert_eq!(written.parse::<Rule>().unwrap().to_string(), canonical, "{written}");
    }
}

#[test]
fn each_name_gives_its_rule_and_the_rule_its_name() {
    assert!(names::ALL.len() >= 20);
    for named in names::ALL {
        let rule: Rule = named.name.parse().unwrap();
        assert_eq!(names::of(&rule).map(|found| found.name), Some(named.name));
    }
}

#[test]
fn other_rules_are_refused_by_name_and_by_kind() {
    for (rule, cause) in [
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W22", "one dimension"),
        ("WireWorld", "rule tables"),
        ("B03/S23", "B0"),
        ("MAPgRYXfA", "B0"),
        ("MAPARYX", "86, 22 or 6"),
        ("B9/S", "only 8"),
        ("B5/S2V", "only 4"),
        ("B2z/S", "'z' is no arrangement of 2"),
        ("345/2/257", "from 2 to 256"),
        ("B3/B3", "spelled like"),
        ("", "spelled like"),
        ("bé", "spelled like"),
    ] {
        let error = rule.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(&format!("{rule:?}")) && error.contains(cause), "{error}");
    }
}
