//! Copy link.

use crate::app::link::{Link, MAX_QUERY_BYTES};
use crate::app::messages::deed;
use crate::app::playback::DEFAULT_SPEED;
use crate::app::preferences::Preferences;
use crate::app::scene::Scene;
use crate::app::scene::value::Centre;
use crate::app::source::Recipe;
use crate::app::start::Sight;
use crate::app::{App, Start};
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::{Engine, Error, Result, Work, error};
use crate::sim::Universe;
use crate::view::Palette;

/// No universe with more is worth writing out, only to find it too long.
const MAX_LINKED_CELLS: u64 = 1 << 16;

fn needs_a_file(reason: &str) -> Error {
    error!(
        TooLarge,
        "This universe needs a file: {reason}, and its cells are too many for a link. Save a snapshot, and send that."
    )
}

/// A link that holds the cells themselves, unless they are plainly too many.
async fn link_to_cells(universe: &Universe, work: &Work) -> Result<Option<Link>> {
    if universe.census().await?.occupied() > MAX_LINKED_CELLS {
        return Ok(None);
    }
    let (text, _) = OutputFormat::Rle.write(Vec::new(), universe, &Extras::default(), work).await?;
    let text = String::from_utf8_lossy(&text);
    // The position and the header need their line ends, which take three characters each.
    let mut lines = text.split_inclusive('\n');
    let head: String = lines.by_ref().take(2).collect();
    let rle = Some(lines.map(str::trim_end).fold(head, |rle, line| rle + line));
    let setup = *universe.setup();
    Ok(Link::to_recipe(Recipe { rle, seed: setup.seed, ..Recipe::default() }, setup))
}

fn fits(link: &Link) -> bool {
    link.query().len() <= MAX_QUERY_BYTES
}

impl App {
    pub(in crate::app) fn copy_link(&mut self) {
        let document = self.document();
        let exact = document.recipe().and_then(|recipe| {
            let link =
                Link::to_recipe(recipe, document.setup()).ok_or("no options give its settings")?;
            let start = self
                .as_start(document.identity().scene.as_ref(), document.timeline.generations_run());
            Some(Link { start, ..link }).filter(fits).ok_or("it began with a large pattern")
        });
        let reason = match exact {
            Ok(link) => return self.copy_link_to(&link, ""),
            Err(reason) => reason,
        };
        let (universe, start) = (document.universe().share(), self.as_start(None, 0));
        self.start("Making a link", self.new_work(), async move |work| {
            let link = link_to_cells(&universe, &work).await?.map(|link| Link { start, ..link });
            let link = link.filter(fits).ok_or_else(|| needs_a_file(reason))?;
            let has_aged = universe.setup().ages && universe.generation() > 0;
            let remark = if has_aged {
                " It holds the cells, but only a snapshot holds their ages."
            } else {
                ""
            };
            Ok(deed(move |app| {
                app.copy_link_to(&link, remark);
                Ok(())
            }))
        });
    }

    fn copy_link_to(&mut self, link: &Link, remark: &str) {
        let address = self.abilities.address.as_deref().unwrap_or_default();
        self.platform.copy_text(format!("{address}?{}", link.query()));
        self.tell(format!("Copied a link to this view.{remark}"));
    }

    /// The camera, and whatever else differs from how `scene` opens.
    fn as_start(&self, scene: Option<&Scene>, generations: u64) -> Start {
        fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
            (value != usual).then_some(value)
        }
        let (look, usual_look) = (self.viewer.look, scene.map(Scene::look).unwrap_or_default());
        let usual_palette: Palette = scene.and_then(|scene| scene.palette).unwrap_or_default();
        let usual_speed =
            scene.and_then(|scene| scene.speed).map_or(DEFAULT_SPEED, |speed| speed.0);
        let (style, usual_style) =
            (self.view().style, usual_look.overruling(Preferences::default().style()));
        let sight = Sight {
            smooth: unless(usual_style.smooth, style.smooth),
            afterglow: unless(usual_style.afterglow, style.afterglow),
            fits: self.viewer.is_fitting(),
            folds: self.viewer.fold.is_wanted,
            zoom: Some(self.viewer.zoom()),
            centre: Some(Centre::At(self.viewer.viewport().camera.centre)),
            view: unless(usual_look.mode, look.mode),
            block: unless(usual_look.block, look.block),
            palette: unless(usual_palette, self.preferences.palette),
            stretch: unless(true, self.preferences.stretch),
            calm: unless(false, self.preferences.calm),
            speed: unless(usual_speed, self.playback.speed),
        };
        Start {
            paused: !self.playback.is_running,
            reseeds: self.reseeds(),
            generations,
            sight,
            ..Start::default()
        }
    }
}
