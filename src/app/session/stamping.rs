//! Words and pictures as cells, to be scaled and placed like any pattern.

use std::sync::Arc;

use super::Session;
use crate::app::messages::sequel;
use crate::formats::FileHandle;
use crate::life::Result;
use crate::life::stencil::Stencil;

/// A stencil starts out at most this share of the view's width and of its height.
const FIRST_SHARES: [f64; 2] = [0.7, 0.4];

impl Session {
    pub(super) fn hold_stencil(&mut self, stencil: Arc<Stencil>) -> Result<()> {
        let room = self.viewer.visible().size().sides() * glam::DVec2::from(FIRST_SHARES);
        let height = (room.x / stencil.aspect()).min(room.y) as u32;
        self.scale_stencil(stencil, height)
    }

    pub(super) fn load_stencil(&mut self, file: FileHandle) {
        self.start_job(
            format!("Loading {}", file.name()),
            self.services.new_work(),
            async move |work| {
                let stencil = work
                    .worker
                    .run(move || Ok(Stencil::of_picture(file.read_greys()?.pixels)))
                    .await?;
                Ok(sequel(|session: &mut Self| session.hold_stencil(Arc::new(stencil))))
            },
        );
    }

    /// It stays within the universe, whatever is asked.
    pub(super) fn scale_stencil(&mut self, stencil: Arc<Stencil>, height: u32) -> Result<()> {
        let height = height.clamp(1, stencil.tallest_in(self.setup().space().size()));
        self.pick_up(Arc::new(stencil.pattern(height)?))?;
        self.editor.stencil = Some((stencil, height));
        Ok(())
    }
}
