//! Compiles kernels once each, on the worker if they are asked for in time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Gpu, Variant, shaders};
use crate::life::{Result, Worker};

type Slot = Arc<OnceLock<wgpu::ComputePipeline>>;

pub struct Pipelines {
    worker: Worker,
    slots: Mutex<HashMap<Variant, Slot>>,
    #[cfg(test)]
    stalls: Mutex<Vec<Variant>>,
}

impl Pipelines {
    pub fn new(worker: Worker) -> Self {
        Self {
            worker,
            slots: Mutex::default(),
            #[cfg(test)]
            stalls: Mutex::default(),
        }
    }

    /// The variant's slot, and whether this is the first request for it.
    fn slot(&self, variant: &Variant) -> (Slot, bool) {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        match slots.get(variant) {
            Some(slot) => (slot.clone(), false),
            None => (slots.entry(variant.clone()).or_default().clone(), true),
        }
    }
}

impl Gpu {
    /// Whether using `variants` now would hold nobody up. The worker starts on any that are missing.
    pub fn has_compiled(&self, variants: &[Variant]) -> bool {
        let is_ready = |variant: &&Variant| {
            let (slot, is_new) = self.pipelines.slot(variant);
            if is_new {
                self.compile_ahead(vec![(*variant).clone()]);
            }
            slot.get().is_some()
        };
        // With no other thread to compile on, nothing is gained by compiling before first use.
        self.pipelines.worker.runs_on_the_spot()
            || variants.iter().filter(is_ready).count() == variants.len()
    }

    /// Has the worker compile `variants` one after another, if it has a thread to do that on.
    pub fn compile_ahead(&self, variants: Vec<Variant>) {
        if self.pipelines.worker.runs_on_the_spot() {
            return;
        }
        let gpu = self.clone();
        drop(self.pipelines.worker.run(move || {
            variants.iter().for_each(|variant| gpu.compile(variant));
            Ok(())
        }));
    }

    /// Waits while the worker compiles `variants` side by side, if it has threads to do that on.
    pub async fn compiled(&self, variants: impl IntoIterator<Item = Variant>) -> Result<()> {
        let worker = &self.pipelines.worker;
        let is_missing = |variant: &Variant| self.pipelines.slot(variant).0.get().is_none();
        if worker.runs_on_the_spot() {
            return Ok(());
        }
        let mut compiling = Vec::new();
        for variant in variants.into_iter().filter(is_missing) {
            let gpu = self.clone();
            compiling.push(worker.run(move || {
                gpu.compile(&variant);
                Ok(())
            }));
        }
        for one in compiling {
            one.await?;
        }
        Ok(())
    }

    fn compile(&self, variant: &Variant) {
        self.pipelines.slot(variant).0.get_or_init(|| self.create_pipeline(variant));
    }

    /// Compiles on the spot if need be.
    pub(super) fn pipeline(&self, variant: &Variant) -> wgpu::ComputePipeline {
        let (slot, _) = self.pipelines.slot(variant);
        #[cfg(test)]
        if slot.get().is_none() {
            self.pipelines.stalls.lock().unwrap().push(variant.clone());
        }
        slot.get_or_init(|| self.create_pipeline(variant)).clone()
    }

    /// The kernels that had to be waited for.
    #[cfg(test)]
    pub fn stalls(&self) -> Vec<Variant> {
        self.pipelines.stalls.lock().unwrap().clone()
    }

    fn create_pipeline(&self, variant: &Variant) -> wgpu::ComputePipeline {
        let entry = variant.entry;
        let source = shaders::source_of(variant);
        let source = match self.layouts.parameters_in_storage {
            false => source,
            true => source.replace("var<uniform>", "var<storage>"),
        };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry.name),
            layout: Some(if entry.writes_picture {
                &self.layouts.shading
            } else {
                &self.layouts.kernel
            }),
            module: &shaders::module(&self.device, entry.name, source),
            entry_point: Some(entry.name),
            compilation_options: wgpu::PipelineCompilationOptions {
                // The few kernels that need zeros there write them, which is quicker.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}
