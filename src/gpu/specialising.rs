//! Writes a kernel's constants into its source, and takes out the branches that they rule out.
//!
//! Safari 26 refuses a pipeline that is given an override which its entry point does not use, so no
//! pipeline is given any. And drivers inline a dead branch before they see that it is dead, which
//! makes a tile ten times slower to compile on lavapipe.

/// Turns each `override` into a `const`, with its value from `constants` if it has one there.
/// An `if NAME {` or `if NAME > NUMBER {` that starts a line loses the branch that is not taken.
pub fn specialised(source: &str, constants: &[(&str, u32)]) -> String {
    let mut known: Vec<(&str, u32)> = Vec::new();
    let mut output = String::new();
    let mut lines = source.lines();
    // The `else` at each of these indentations belongs to a branch that is always taken.
    let mut taken: Vec<&str> = Vec::new();
    while let Some(line) = lines.next() {
        let statement = line.trim_start();
        let indentation = &line[..line.len() - statement.len()];
        let closes =
            |line: &&str| line.strip_prefix(indentation).is_some_and(|rest| rest.starts_with('}'));
        let mut kept = line.to_owned();
        if let Some((name, kind, default)) = declaration(line) {
            let given =
                constants.iter().find(|constant| constant.0 == name).map(|constant| constant.1);
            known.extend(given.or(value_of(default)).map(|value| (name, value)));
            let value = given.map_or(default.into(), |value| literal(value, kind));
            kept = format!("const {name}: {kind} = {value};");
        } else if let Some(holds) = condition(statement, &known) {
            if holds {
                taken.extend(line.ends_with('{').then_some(indentation));
            } else if line.ends_with('{')
                && lines.find(closes).is_some_and(|end| end.ends_with("} else {"))
            {
                kept = format!("{indentation}{{");
            } else {
                continue;
            }
        } else if closes(&line)
            && taken.pop_if(|open| *open == indentation).is_some()
            && line.ends_with("} else {")
        {
            lines.find(closes);
            kept = format!("{indentation}}}");
        }
        output.extend([&kept, "\n"]);
    }
    output
}

/// Gives the name, the type and the default of an `override`.
fn declaration(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.strip_prefix("override ")?.split_once(": ")?;
    let (kind, default) = rest.strip_suffix(';')?.split_once(" = ")?;
    Some((name, kind, default))
}

fn value_of(literal: &str) -> Option<u32> {
    literal.parse::<bool>().map(u32::from).or(literal.trim_end_matches('u').parse()).ok()
}

fn literal(value: u32, kind: &str) -> String {
    if kind == "bool" { (value != 0).to_string() } else { value.to_string() }
}

/// Says whether the condition of an `if` holds, if the `known` constants decide that.
fn condition(statement: &str, known: &[(&str, u32)]) -> Option<bool> {
    let (condition, _) = statement.strip_prefix("if ")?.split_once(" {")?;
    let (name, bound) = condition.split_once(" > ").unwrap_or((condition, "0"));
    Some(known.iter().find(|constant| constant.0 == name)?.1 > value_of(bound)?)
}
