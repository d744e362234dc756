//! Compiles kernels once each, on the worker if they are asked for in time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Gpu, Variant, shaders};
use crate::life::Worker;
use crate::life::rule::circuit::Circuit;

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

    fn create_pipeline(
        &self,
        Variant { entry, constants, table }: &Variant,
    ) -> wgpu::ComputePipeline {
        let constants: Vec<(&str, f64)> =
            constants.iter().map(|&(name, value)| (name, value.into())).collect();
        let source = match *table {
            Some(table) => shaders::source_with(entry.shader, &Circuit::of(table)),
            None => shaders::source(entry.shader),
        };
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
                constants: &constants,
                ..Default::default()
            },
            cache: None,
        })
    }
}
