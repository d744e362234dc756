//! The structs that Rust shares with WGSL. A job is the parameters of one dispatch.
//!
//! Each has the name of its counterpart in `shaders/`, where the fields are explained. A test compares
//! every field's name, offset and size with the layout that naga gives the counterpart.

pub trait ShaderStruct: bytemuck::Pod {
    const LAYOUT: StructLayout;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructLayout {
    pub name: &'static str,
    /// Each field's name, offset and size.
    pub fields: &'static [(&'static str, usize, usize)],
}

macro_rules! shader_structs {
    ($(struct $name:ident { $($field:ident: $type:ty),+ $(,)? })+) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
            pub struct $name {
                $(pub $field: $type),+
            }

            impl Default for $name {
                fn default() -> Self {
                    bytemuck::Zeroable::zeroed()
                }
            }

            impl ShaderStruct for $name {
                const LAYOUT: StructLayout = StructLayout {
                    name: stringify!($name),
                    fields: &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>())),+],
                };
            }
        )+

        #[cfg(test)]
        pub const ALL: &[StructLayout] = &[$($name::LAYOUT),+];
    };
}

shader_structs! {
    struct Band {
        size: [u32; 2],
        shift: [i32; 2],
        topology: u32,
        columns: u32,
        top: u32,
        rows: u32,
        index: u32,
        count: u32,
        layer_shift: u32,
        panel_columns: u32,
        states: u32,
        wraps: u32,
        origin: [u32; 2],
    }

    struct Region {
        left: u32,
        right: u32,
        top: u32,
        bottom: u32,
        first_y: u32,
        now: u32,
        height: u32,
        with_ages: u32,
        is_mapped: u32,
        padding_0: u32,
        padding_1: u32,
        padding_2: u32,
    }

    struct Draws {
        key: [u32; 4],
        strike: [u32; 2],
        screened: u32,
        onset: u32,
        ramp: u32,
        now: u32,
        birth: f32,
        padding: u32,
    }

    struct ChanceTable { draws: Draws, gaps: [[u64; 128]; 16] }
    struct Rulers { step: [u32; 2], shift: [u32; 2], width: u32, padding: u32 }
    struct EnsembleJob { members: u32, strip_rows: u32, first_entry: u32, now: u32 }
    struct LedgerEntry { key: [u32; 4], population: u32, ages_low: u32, ages_high: u32, has_dying_cells: u32 }
    struct BorderJob { depth: u32 }

    struct Strips { first_row: i32, end_row: i32, strip_rows: u32, list: u32, part: [f32; 2], padding: [u32; 2] }
    struct StepManyJob { strips: Strips, now: u32, depth: u32, first_entry: u32, padding: u32 }

    struct StepOneJob { draws: Draws, strips: Strips, entry: u32, padding_0: u32, padding_1: u32, padding_2: u32 }
    struct CompareJob { strips: Strips, next_list: u32, life_is_restless: u32, padding: [u32; 2] }
    struct WakeJob { region: Region, list: u32, is_edited: u32 }
    struct ScheduleJob { list: u32, border_workgroups: u32, sectors_a_tile: u32 }

    struct LensJob { draws: Draws, region: Region, neighbourhood: u32 }

    struct TotalsJob { region: Region, entry: u32, with_fingerprint: u32, row_stride: u32 }

    struct DifferenceJob {
        region: Region,
        corner: [i32; 2],
        columns: u32,
        planes: u32,
        has_picture: u32,
        padding: u32,
    }

    struct PaintJob {
        region: Region,
        key: [u32; 4],
        threshold: u32,
        ink: u32,
        has_spans: u32,
        octaves: u32,
        landscape_step: [u32; 2],
        landscape_points: [u32; 2],
    }

    struct Blend {
        weights: [f32; 4],
        earlier_corner: [f32; 2],
        earlier_count: [u32; 2],
        earlier_scale: f32,
        decay: f32,
        trust: f32,
        source: u32,
        destination: u32,
        plane_length: u32,
        padding: [u32; 2],
    }
    struct TilesJob {
        origin: [i32; 2],
        count: [u32; 2],
        first_measured: [u32; 2],
        parts: [u32; 2],
        phase: [u32; 2],
        is_open: [u32; 2],
        block: u32,
        quantity: u32,
        with_copies: u32,
        now: u32,
        generations: u32,
        survey_stride: u32,
        low: f32,
        high: f32,
        gamma: f32,
        background: [u8; 4],
        is_mapped: u32,
        has_originals: u32,
        blend: Blend,
        trail: [u8; 4],
        fringe: u32,
        first_row: u32,
        knee: f32,
    }

    struct Canvas {
        size: [f32; 2],
        tile_corner: [f32; 2],
        universe_min: [f32; 2],
        universe_max: [f32; 2],
        texel_size: [f32; 2],
        tile_side: f32,
        grid_strength: f32,
        sharpness: f32,
        opacity: f32,
    }
    struct Surface {
        first_tile: [f32; 2],
        tiles_across: [f32; 2],
        texel_size: [f32; 2],
        lines: [f32; 2],
        edges: [[u8; 4]; 4],
        fold: f32,
        is_smooth: u32,
        padding: [u32; 2],
    }
}
