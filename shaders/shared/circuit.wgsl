// Who lives next. For a rule that does more than count, src/gpu/shaders.rs writes another in this file's place.

// import shared/rule

fn apply_rule(above: Across, level: Across, below: Across) -> u32 {
    return apply_counts(above.count, level.count, below.count, level.own);
}
