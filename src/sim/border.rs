//! Filling the ghost border: every band's edges go into the rim, and every border is drawn from that.

use super::Universe;
use crate::gpu::jobs::BorderJob;
use crate::gpu::{Batch, Extent, Kernel, KernelShape, kernels};
use crate::life::Topology;
use crate::life::random::RUN;

/// A width that ends inside a texel takes extra loads to wrap. Above this many cells they cost more than a border.
const HARDWARE_RAGGED_CELLS: u64 = 1 << 26;
const SOFTWARE_RAGGED_CELLS: u64 = 1 << 18;

impl Universe {
    /// Says whether the step kernels read across the joins themselves. See `shaders/shared/rings.wgsl`.
    pub(super) fn wraps(&self) -> bool {
        let size = self.setup.size;
        let most_ragged_cells = match self.gpu.shape {
            KernelShape::Hardware => HARDWARE_RAGGED_CELLS,
            KernelShape::Software => SOFTWARE_RAGGED_CELLS,
        };
        let suits_the_width = size.width.is_multiple_of(RUN)
            || (size.width >= 32 && self.tuned_for.cells() <= most_ragged_cells);
        self.setup.topology.of_the_arena() == Topology::TORUS
            && self.storage.bands.len() == 1
            && suits_the_width
    }

    /// Says whether a pass has to fill the border first.
    pub(super) fn has_border(&self) -> bool {
        let is_walled_in =
            self.setup.topology.of_the_arena() == Topology::Plane && self.storage.bands.len() == 1;
        !is_walled_in && !self.wraps()
    }

    /// For a kernel that works out up to two generations without stepping.
    pub fn fill_borders_to_look_ahead(&self, batch: &mut Batch) {
        // A shallower border would wipe that of a deeper pass that is under way.
        let least = self.setup.size.width.min(self.setup.size.height).min(2);
        let depth = if self.has_border() { self.divisible_pass_for(u64::MAX).depth } else { 1 };
        let depth = depth.max(least);
        self.fill_borders(batch, depth, self.border_invocations(depth).into());
    }

    /// Gives enough for the tallest band. `depth` must be a power of two, here and below.
    pub(super) fn border_invocations(&self, depth: u32) -> [u32; 2] {
        let rows = self.storage.bands.iter().map(|band| band.rows).max().unwrap_or(0);
        [rows + 2 * depth * (self.layout().columns + 2), self.layout().members]
    }

    pub(super) fn fill_borders(&self, batch: &mut Batch, depth: u32, extent: Extent) {
        self.gather_and_fill(batch, depth, extent, &[(kernels::FILL_BORDER, extent)]);
    }

    /// For one generation of an ensemble.
    pub(super) fn fill_members_borders(&self, batch: &mut Batch) {
        if !self.has_border() {
            return;
        }
        let ([all, members], rows) = (self.border_invocations(1), self.setup.size.height);
        let fills = [
            (kernels::FILL_MEMBERS_ENDS, [rows, members].into()),
            (kernels::FILL_MEMBERS_EDGES, [all - rows, members].into()),
        ];
        self.gather_and_fill(batch, 1, [all, members].into(), &fills);
    }

    fn gather_and_fill(
        &self,
        batch: &mut Batch,
        depth: u32,
        gathering: Extent,
        fills: &[(Kernel<BorderJob>, Extent)],
    ) {
        let mut run = |kernel: &Kernel<BorderJob>, side: usize, extent: Extent| {
            for band in &self.storage.bands {
                batch.dispatch(kernel, &band.groups[side], BorderJob { depth }, extent, 0);
            }
        };
        run(&kernels::GATHER_RIM, self.front, gathering);
        // Filling writes the front texture, and so takes the group that reads the other.
        fills.iter().for_each(|(kernel, extent)| run(kernel, 1 - self.front, *extent));
    }
}
