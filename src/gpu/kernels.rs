//! Every shader, joined with the shared files that it needs.

macro_rules! wgsl {
    ($($stem:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $stem, ".wgsl"))),+)
    };
}

pub const CANVAS: &str = wgsl!("canvas");
pub const YARDSTICK: &str = wgsl!("yardstick");

macro_rules! kernels {
    ($($source:expr => { $($kernel:ident: $entry:literal $workgroup:expr),+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kernel {
            $($($kernel,)+)+
        }

        impl Kernel {
            #[cfg(test)]
            pub const ALL: &[Kernel] = &[$($(Self::$kernel,)+)+];

            pub fn source(self) -> &'static str {
                match self { $($(Self::$kernel)|+ => $source,)+ }
            }

            pub fn entry_point(self) -> &'static str {
                match self { $($(Self::$kernel => $entry,)+)+ }
            }

            /// A test checks these against the shaders.
            pub fn workgroup(self) -> [u32; 2] {
                match self { $($(Self::$kernel => $workgroup,)+)+ }
            }
        }
    };
}

kernels! {
    wgsl!("shared/band", "shared/rule", "step_many") => { StepMany: "step_many" [32, 2] }
    wgsl!("shared/band", "shared/rule", "shared/random", "shared/fates", "shared/counters", "step_one") => {
        StepOne: "step_one" [8, 8],
        StepOneAndTally: "step_one_and_tally" [8, 8]
    }
    wgsl!("shared/band", "shared/rule", "shared/random", "shared/fates", "shared/region", "lens") => {
        Lens: "lens" [8, 8]
    }
    wgsl!("shared/band", "shared/topology", "border") => {
        GatherRim: "gather_rim" [64, 1],
        FillBorder: "fill_border" [64, 1]
    }
    wgsl!("shared/band", "shared/region", "sweep") => { Sweep: "sweep" [8, 8] }
    wgsl!("shared/band", "shared/region", "shared/random", "paint") => { Paint: "paint" [8, 8] }
    wgsl!("shared/band", "shared/region", "transfer") => {
        ReadBlock: "read_block" [8, 8],
        AddBlock: "add_block" [8, 8],
        CopyBack: "copy_back" [8, 8]
    }
    wgsl!("shared/band", "shared/region", "shared/random", "shared/counters", "census") => {
        Census: "census" [8, 8],
        CountRows: "count_rows" [1, 64],
        CountAges: "count_ages" [8, 8]
    }
    wgsl!("shared/band", "shared/topology", "shared/tiles", "measure") => {
        MeasureDensity: "measure_density" [8, 8],
        MeasureAge: "measure_age" [8, 8],
        MeasureCells: "measure_cells" [8, 8]
    }
    wgsl!("shared/band", "shared/topology", "shared/tiles", "shade") => { Shade: "shade" [8, 8] }
}
