//! Links to what is on screen. A link holds as much as fits: the history, or the cells, or the settings.

use super::Session;
use crate::app::messages::sequel;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::{Climate, Engine, Result, Setup, Work, error};
use crate::options::{LaunchOptions, Options, UniverseOptions, ViewOptions};
use crate::scene::link::{Link, MAX_QUERY_BYTES, Recipe};
use crate::scene::presets;
use crate::sim::Universe;
use crate::view::{Centre, Zoom};

/// No universe with more cells is worth writing out, only to find it too long.
const MAX_LINKED_CELLS: u64 = 1 << 16;

/// The opening scene is as large as the GPU allows. Beyond this many cells, a reader's may not hold it.
const MOST_PORTABLE_CELLS: u64 = 1 << 26;

/// A view with fewer rows than this shows cells, and keeps its scale when its universe shrinks.
const CLOSE_ROWS: f64 = 600.0;

/// A climate that is too long for a link is tried with these many points along its longer side.
const COARSE_SIDES: [u32; 4] = [160, 112, 80, 40];

/// Gives a recipe that holds the cells themselves, unless they are plainly too many.
async fn recipe_of_cells(universe: &Universe, work: &Work) -> Result<Option<Recipe>> {
    if universe.totals().await?.occupied() > MAX_LINKED_CELLS {
        return Ok(None);
    }
    let (text, _) = OutputFormat::Rle.write(Vec::new(), universe, &Extras::default(), work).await?;
    let text = String::from_utf8_lossy(&text);
    // Only the position and the header need their line ends, which take three characters each.
    let mut lines = text.split_inclusive('\n');
    let head: String = lines.by_ref().take(2).collect();
    let rle = Some(lines.map(str::trim_end).fold(head, |rle, line| rle + line));
    Ok(Recipe { rle, ..Recipe::default() }.under(universe.setup(), &universe.climate()))
}

/// Gives the query, with as much of the view as differs from how it opens, if that fits a link.
fn query(link: Link) -> Option<String> {
    let Link { recipe, view, .. } = &link;
    let opening = recipe.preset.map(|key| presets::by_key(key).view).unwrap_or_default();
    let differences = view.differing_from(opening.or(ViewOptions::usual()));
    let view = ViewOptions { zoom: view.zoom, centre: view.centre, ..differences };
    Some(Link { view, ..link }.query()).filter(|query| query.len() <= MAX_QUERY_BYTES)
}

/// Gives the view of the same place in a universe that is `scale` times as large.
fn scaled(view: ViewOptions, scale: f64) -> ViewOptions {
    let zoom = view.zoom.map(|zoom| match zoom {
        Zoom::Rows(rows) => Zoom::Rows((rows * scale).ceil().max(rows.min(CLOSE_ROWS))),
        named => named,
    });
    let centre = view.centre.map(|centre| match centre {
        Centre::At(position) => Centre::At((position * scale).round()),
        named => named,
    });
    ViewOptions { zoom, centre, ..view }
}

impl Session {
    /// A link makes this universe, and any twin from it.
    fn linked(&self) -> &Universe {
        &self.timeline().universes().a
    }

    /// Gives the laws at the opening scene's own size, if this is that scene at a size for a large GPU.
    fn portable_setup(&self) -> Option<Setup> {
        let is_large = self.is_on_the_opener() && self.setup().size.cells() > MOST_PORTABLE_CELLS;
        let size = presets::opener().universe.size.filter(|_| is_large)?;
        Setup { size, ..*self.linked().setup() }.checked().ok()
    }

    pub fn is_on_the_opener(&self) -> bool {
        self.document().scene().name == presets::opener().name
    }

    fn query_of_history(&self, link: &Link) -> Option<String> {
        let recipe = self.document().exact_recipe().filter(|_| self.portable_setup().is_none())?;
        let generations = Some(self.timeline().generations_run()).filter(|&run| run > 0);
        let recipe = recipe.under(self.linked().setup(), &self.linked().climate())?;
        let launch = LaunchOptions { generations, ..link.launch };
        query(Link { recipe, launch, view: link.view, twins: self.capture_twins().0 })
    }

    /// Gives the query for a fresh start under these settings, and says whether its climate is only a likeness.
    fn query_of_settings(&self, link: &Link) -> Option<(String, bool)> {
        let view = link.view;
        let identity = self.document().identity();
        let soup = identity.soup.map(|soup| UniverseOptions {
            density: Some(soup.density),
            landscape: soup.landscape.then_some(true),
            ..UniverseOptions::default()
        });
        let preset = identity.recipe.clone().filter(|recipe| recipe.preset.is_some());
        let of_soup = Recipe { options: soup.unwrap_or_default(), ..Recipe::default() };
        let (setup, view) = match self.portable_setup() {
            Some(setup) => (
                setup,
                scaled(view, f64::from(setup.size.height) / f64::from(self.setup().size.height)),
            ),
            None => (*self.linked().setup(), view),
        };
        let query_under = |climate: &Climate| {
            let mut recipes = preset.iter().chain([&of_soup]);
            let recipe = recipes.find_map(|recipe| recipe.clone().under(&setup, climate))?;
            query(Link { recipe, view, ..link.clone() })
        };
        let map = self.linked().climate_map();
        let coarse =
            || COARSE_SIDES.into_iter().find_map(|side| query_under(&map?.coarsened(side)));
        let exact = query_under(&self.linked().climate());
        exact.map(|query| (query, false)).or_else(|| coarse().map(|query| (query, true)))
    }

    /// Gives the query that opens this document afresh, or an empty one if none does.
    #[cfg_attr(not(test), allow(dead_code, reason = "only a page has an address"))]
    pub fn query_of_opening(&self) -> String {
        let preset = self.document().identity().recipe.as_ref().and_then(|recipe| recipe.preset);
        let recipe = match preset {
            Some(_) => Recipe { preset, ..Recipe::default() },
            None => self.document().identity().recipe.clone().unwrap_or_default(),
        };
        query(Link { recipe, ..Link::default() }).unwrap_or_default()
    }

    pub(in crate::app) fn copy_link(&mut self) {
        let view = self.capture_view();
        let launch = LaunchOptions { reseed: self.reseeds().then_some(true), ..Default::default() };
        let link = Link { launch, view, twins: self.capture_twin_laws(), ..Link::default() };
        let history = self.query_of_history(&link);
        let has_only_twin_laws = self.has_twins() && !(history.is_some() && self.capture_twins().1);
        let settings = history.is_none().then(|| self.query_of_settings(&link)).flatten();
        let copy = self.services.platform.begin_copy();
        let address = self.services.abilities.address.clone();
        let universe = self.linked().reader();
        self.start_job("Making a link", self.services.new_work(), async move |work| {
            let cells = match history {
                Some(_) => None,
                None => recipe_of_cells(&universe, &work).await?.and_then(|recipe| query(Link { recipe, ..link })),
            };
            let (query, contents) = match (history, cells, settings) {
                (Some(query), ..) => (query, "this view and its exact history."),
                (_, Some(query), _) if universe.setup().ages && universe.generation() > 0 => {
                    (query, "this view and its cells. Only a snapshot holds their ages.")
                }
                (_, Some(query), _) => (query, "this view and its cells."),
                (.., Some((query, false))) => (query, "the settings and the view. Only a snapshot holds these very cells."),
                (.., Some((query, true))) => {
                    (query, "the settings, the view and a coarse copy of the climate. Only a snapshot holds it all.")
                }
                (None, None, None) => return Err(error!(TooLarge, "no link gives these settings: save a snapshot")),
            };
            // A query has no quotation mark, so it stays one word in a shell.
            let (text, kind) = match address {
                Some(address) => (format!("{address}?{query}"), "a link"),
                None => (format!("senesce --link '{query}'"), "a command"),
            };
            copy(text).await?;
            Ok(sequel(move |session: &mut Self| {
                let twins = if has_only_twin_laws { " Twin B has its settings, but not its own history." } else { "" };
session.tell(format!("Copied {kind} with {contents}{twins}"));
                Ok(())
            }))
        });
    }
}
