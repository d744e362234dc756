//! The WGSL files. Each names the shared files that it uses, in lines of `// import shared/NAME`.

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../shaders/", $name, ".wgsl")))),+]
    };
}

pub const FILES: &[(&str, &str)] = files![
    "blend",
    "border",
    "canvas",
    "census",
    "changes",
    "compare",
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
    "shared/counters",
    "shared/fates",
    "shared/parts",
    "shared/random",
    "shared/readings",
    "shared/region",
    "shared/rule",
    "shared/scan",
    "shared/sectors",
    "shared/stamps",
    "shared/stepping",
    "shared/strips",
    "shared/tiles",
    "shared/topology",
    "shared/waking"
];

/// The named file, after everything that it imports, directly or not.
pub fn source(name: &str) -> String {
    let mut texts = Vec::new();
    gather(name, &mut texts);
    texts.concat()
}

fn gather(name: &str, texts: &mut Vec<&'static str>) {
    let &(_, text) =
        FILES.iter().find(|file| file.0 == name).expect("a test resolves every import");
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
