// Who lives next. For a rule that does more than count, src/gpu/shaders.rs writes another in this file's place.

// import shared/rule

fn apply_rule(above: Across, level: Across, below: Across) -> u32 {
    var lives: u32;
    if IS_CONWAY {
        lives = apply_conway(above, level, below);
    } else {
        lives = apply_counts(above, level, below);
    }
    return lives;
}
