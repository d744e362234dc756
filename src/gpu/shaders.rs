//! The WGSL files. Each names the shared files that it uses, in lines of `// import shared/NAME`.

use super::Variant;
use super::specialising::specialised;
use crate::life::rule::circuit::{Circuit, Gate, Input, Signal};

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../shaders/", $name, ".wgsl")))),+]
    };
}

pub const FILES: &[(&str, &str)] = files![
    "blend",
    "border",
    "canvas",
    "totals",
    "changes",
    "compare",
    "difference",
    "ensemble",
    "lens",
    "measure",
    "paint",
    "receipt",
    "schedule",
    "shade",
    "step_many",
    "step_one",
    "surface",
    "sweep",
    "transfer",
    "wake",
    "yardstick",
    "shared/band",
    "shared/circuit",
    "shared/climate",
    "shared/counters",
    "shared/fates",
    "shared/figures",
    "shared/ledger",
    "shared/parts",
    "shared/random",
    "shared/readings",
    "shared/region",
    "shared/rings",
    "shared/rule",
    "shared/scan",
    "shared/sectors",
    "shared/stamps",
    "shared/states",
    "shared/stepping",
    "shared/strips",
    "shared/tiles",
    "shared/topology",
    "shared/waking",
    "shared/weaving"
];

/// The named file, after everything that it imports, directly or not.
pub fn source(name: &str) -> String {
    let mut texts = Vec::new();
    gather(name, &mut texts);
    texts.concat()
}

/// Gives the source that is compiled for `variant`, with its rule's circuit and its constants.
pub fn source_of(Variant { entry, constants, table }: &Variant) -> String {
    let mut source = source(entry.shader);
    if let Some(table) = *table {
        source = source.replace(file("shared/circuit"), &wgsl_of(&Circuit::of(table)));
    }
    specialised(&source, constants)
}

fn wgsl_of(Circuit { gates, output }: &Circuit) -> String {
    let input = |input: Input| match input {
        Input::Cell((dx, dy)) => {
            let row = ["above", "level", "below"][(dy + 1) as usize];
            format!("{row}.{}", ["west", "own", "east"][(dx + 1) as usize])
        }
        Input::Total(bit) => format!("total[{bit}]"),
    };
    let signal = |signal: Signal| match signal {
        Signal::Constant(is_set) => format!("{}0u", if is_set { "~" } else { "" }),
        Signal::Input(which) => input(which),
        Signal::Inverse(which) => format!("~{}", input(which)),
        Signal::Gate(index) => format!("gate_{index}"),
    };
    let statement = |(index, &Gate { condition, when_set, when_clear }): (usize, &Gate)| {
        let arguments = [input(condition), signal(when_set), signal(when_clear)].join(", ");
        format!("    let gate_{index} = choose({arguments});\n")
    };
    format!(
        "fn apply_rule(above: Across, level: Across, below: Across) -> u32 {{\n    \
         let total = total_of(above.count, level.count, below.count);\n{}    return {};\n}}\n",
        gates.iter().enumerate().map(statement).collect::<String>(),
        signal(*output)
    )
}

fn file(name: &str) -> &'static str {
    FILES.iter().find(|file| file.0 == name).expect("a test resolves every import").1
}

fn gather(name: &str, texts: &mut Vec<&'static str>) {
    let text = file(name);
    if !texts.contains(&text) {
        for import in text.lines().filter_map(|line| line.strip_prefix("// import ")) {
            gather(import, texts);
        }
        texts.push(text);
    }
}

pub fn module(device: &wgpu::Device, label: &str, source: String) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}
