//! What can be known about the shaders without a GPU.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, TypeInner};

use crate::gpu::kernels::{self, EntryPoint};
use crate::gpu::specialising::specialised;
use crate::gpu::{jobs, shaders};

/// Valid with no optional feature.
fn compile(name: &str) -> (Module, ModuleInfo) {
    compile_source(name, &specialised(&shaders::source(name), &[]))
}

fn compile_source(name: &str, source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(source)));
    (module, info)
}

fn entry_points() -> Vec<EntryPoint> {
    let others = [
        kernels::STEP_MANY.variant,
        kernels::STEP_ONE.variant,
        kernels::STEP_AND_COUNT.variant,
        kernels::LENS.variant,
        kernels::STEP_MEMBERS.variant,
        kernels::SUM_MEMBERS_AGES.variant,
        kernels::SWEEP_MEMBERS.variant,
        kernels::FILL_MEMBERS_ENDS.variant,
        kernels::FILL_MEMBERS_EDGES.variant,
        kernels::SUM_AGES.variant,
        kernels::TOGGLE_CELLS.variant,
        kernels::GATHER_DIFFERENCE.variant,
        kernels::MEASURE_ACTIVITY.variant,
        kernels::REMEMBER.variant,
        kernels::SMOOTH_PLANE.variant,
    ];
    kernels::common().iter().chain(&others).map(|variant| variant.entry).collect()
}

#[test]
fn every_file_is_listed_and_compiles_with_only_what_it_imports() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let files_in = |folder: std::path::PathBuf| {
        std::fs::read_dir(folder)
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_file())
            .count()
    };
    assert_eq!(files_in(folder.join("shared")) + files_in(folder), shaders::FILES.len());
    // With no branch taken out, this checks the branches of every variant at once.
    for (name, _) in shaders::FILES {
        compile_source(name, &shaders::source(name).replace("\noverride ", "\nconst "));
    }
}

#[test]
fn each_kernel_has_the_workgroup_and_the_job_that_its_table_says() {
    for EntryPoint { shader, name, workgroup, job, .. } in entry_points() {
        let (module, _) = compile(shader);
        let entry = module.entry_points.iter().find(|entry| entry.name == name).unwrap();
        assert_eq!(entry.workgroup_size[..2], workgroup, "{name}");
        let job_binding = Some(naga::ResourceBinding { group: 1, binding: 0 });
        let (_, bound) = module
            .global_variables
            .iter()
            .find(|(_, global)| global.binding == job_binding)
            .unwrap();
        assert_eq!(module.types[bound.ty].name.as_deref(), Some(job), "{name}");
    }
}

#[test]
fn rust_lays_out_every_shared_struct_as_naga_does() {
    let modules: Vec<Module> = shaders::FILES.iter().map(|(name, _)| compile(name).0).collect();
    for layout in jobs::ALL {
        let fields_in = |module: &Module| {
            let (_, counterpart) = module
                .types
                .iter()
                .find(|(_, counterpart)| counterpart.name.as_deref() == Some(layout.name))?;
            let TypeInner::Struct { members, .. } = &counterpart.inner else { return None };
            let field = |member: &naga::StructMember| {
                let size = module.types[member.ty].inner.size(module.to_ctx());
                (member.name.clone().unwrap(), member.offset as usize, size as usize)
            };
            Some(members.iter().map(field).collect::<Vec<_>>())
        };
        let ours: Vec<_> = layout
            .fields
            .iter()
            .map(|&(name, offset, size)| (name.to_owned(), offset, size))
            .collect();
        let twins: Vec<_> = modules.iter().filter_map(fields_in).collect();
        assert!(!twins.is_empty(), "no shader has a {}", layout.name);
        twins.iter().for_each(|counterpart| assert_eq!(*counterpart, ours, "{}", layout.name));
    }
}

#[test]
fn every_entry_point_translates_for_metal_and_directx() {
    let heaviest = [
        ("AGES", 1),
        ("OLD_AGE", 1),
        ("SPONTANEOUS", 1),
        ("CLIMATE", 1),
        ("COUNTS", 1),
        ("IS_LISTED", 1),
        ("RAGGED", 1),
        ("PLANES", 4),
    ];
    let variants =
        shaders::FILES.iter().flat_map(|(name, _)| [(name, &[][..]), (name, &heaviest[..])]);
    for (name, constants) in variants {
        let (whole, whole_info) =
            compile_source(name, &specialised(&shaders::source(name), constants));
        // Safari 26 refuses an override that the entry point does not use, so none may be left.
        assert!(whole.overrides.is_empty(), "{name}");
        for entry in &whole.entry_points {
            let only = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&whole, &whole_info, only, &Default::default()).unwrap();
            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (metal, translation) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(
                translation.entry_point_names.iter().all(Result::is_ok)
                    && metal.contains(&entry.name)
            );

            let mut directx = String::new();
            let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
            let reflection = hlsl::Writer::new(&mut directx, &options, &pipeline)
                .write(&module, &info, None)
                .unwrap();
            assert!(
                reflection.entry_point_names.iter().all(Result::is_ok)
                    && directx.contains(&entry.name)
            );
        }
    }
}

/// For Metal and DirectX, naga writes a `continuing` block above its loop's body.
/// A `let` of the body is out of scope there, so naga panics, or works it out again from newer values.
#[test]
fn no_continuing_block_uses_a_value_that_its_loop_declares() {
    let mut blocks = 0;
    for (name, source) in shaders::FILES {
        for (at, _) in source.match_indices("continuing {") {
            let (before, after) = source.split_at(at);
            let indentation = &before[before.rfind('\n').unwrap()..];
            let outer = indentation.strip_suffix("    ").unwrap();
            let (_, body) = before.rsplit_once(&format!("{outer}loop {{")).unwrap();
            let (block, _) = after.split_once(&format!("{indentation}}}")).unwrap();
            let words: Vec<&str> =
                block.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            for declaration in body.split(" let ").skip(1) {
                let value = declaration.split([' ', ':']).next().unwrap();
                assert!(!words.contains(&value), "{name}: {value}");
            }
            blocks += 1;
        }
    }
    assert!(blocks > 0);
}

#[test]
fn specialising_keeps_only_the_branches_that_are_taken() {
    let source = "override A: bool = false;\noverride N: u32 = 2u;\n\
        if A {\n    if N > 1u { a(); }\n} else {\n    b();\n}\n\
        if N > 2u { c(); }\n\
        if N > 1u {\n    if x {\n        d();\n    } else {\n        e();\n    }\n} else {\n    f();\n}\n\
        if A && x { g(); }\n";
    let calls = |constants: &[(&str, u32)]| -> String {
        let text = specialised(source, constants);
        assert_eq!(text.matches('{').count(), text.matches('}').count(), "{text}");
        ('a'..='g').filter(|name| text.contains(&format!(" {name}()"))).collect()
    };
    assert_eq!(calls(&[]), "bdeg");
    assert_eq!(calls(&[("A", 1), ("N", 3)]), "acdeg");
    assert_eq!(calls(&[("A", 1), ("N", 1), ("OTHER", 7)]), "fg");
    assert!(
        specialised(source, &[("A", 1)]).starts_with("const A: bool = true;\nconst N: u32 = 2u;")
    );
}
