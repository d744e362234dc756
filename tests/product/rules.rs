//! Rules and boards, from the command line and beside Golly.

use crate::support::{Folder, succeed};

#[test]
fn golly_spells_and_evolves_every_family_as_we_do() {
    let folder = Folder::new();
    let rule_in = |name: &str| {
        let text = folder.text(name);
        text.lines().find_map(|line| Some(line.split_once("rule = ")?.1.to_owned())).unwrap()
    };
    for (rule, algorithm) in [
        ("b2nkiec3ai/s1e2-i4qjrtw5-y", "QuickLife"),
        ("B245/S3H", "QuickLife"),
        ("B2/S013V", "QuickLife"),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", "QuickLife"),
        ("MAPFmgXfg", "QuickLife"),
        ("StarWars", "Generations"),
        ("B2-a/S12-c/C30", "Generations"),
        ("015/2356/8H", "Generations"),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A/5", "Generations"),
    ] {
        let cpu = "--engine cpu --generations";
        folder.ok(&format!("run --rule {rule}:K40*,31 --seed 4 {cpu} 3 -o start.rle"));
        folder.ok(&format!("run start.rle {cpu} 30 -o ours.rle"));
        let golly = format!("-a {algorithm} -q -q -m 33 -o golly.rle start.rle");
        succeed(&mut folder.tool("bgolly", &golly));
        assert_eq!(rule_in("ours.rle"), rule_in("golly.rle"));
        let cells = |name: &str| {
            folder.ok(&format!("run {name} {cpu} 0 -o again.rle"));
            folder.text("again.rle").split_once("\nx = ").unwrap().1.to_owned()
        };
        assert_eq!(cells("ours.rle"), cells("golly.rle"), "{rule}");
    }
}

#[test]
fn what_we_print_and_our_array_open_again() {
    let folder = Folder::new();
    folder
        .ok("run --size 17x9 --seed 3 --generations 5 --engine cpu -o a.senesce -o a.npy -o a.txt");
    folder.write("printed", folder.ok("run a.senesce --generations 0 --engine cpu --print"));
    for (name, generation) in [("printed", 5), ("a.npy", 0)] {
        let report = folder.json(&format!("run {name} --generations 0 --engine cpu -o b.txt"));
        assert_eq!(report["generation"], generation);
        assert_eq!(folder.text("b.txt"), folder.text("a.txt"), "{name}");
    }
}

#[test]
fn a_guess_and_a_loss_are_both_reported() {
    let folder = Folder::new();
    folder.write("pairs.txt", "3 4\n4 4\n9 7");
    let mut command = folder.senesce("run pairs.txt --rule /2/3 --generations 2 -o a.cells");
    let notes = String::from_utf8(succeed(&mut command).stderr).unwrap();
    assert!(notes.contains("as x and y") && notes.contains("cannot hold dying cells"), "{notes}");
}
