//! Copy link.

use super::Session;
use crate::app::messages::sequel;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::{Engine, Error, Result, Work, error};
use crate::options::{LaunchOptions, Options, ViewOptions};
use crate::scene::link::{Link, MAX_QUERY_BYTES, Recipe};
use crate::scene::presets;
use crate::sim::Universe;

/// No universe with more cells is worth writing out, only to find it too long.
const MAX_LINKED_CELLS: u64 = 1 << 16;

fn needs_a_file(reason: &str) -> Error {
    error!(
        TooLarge,
        "This universe needs a file: {reason}, and its cells are too many for a link. Save a snapshot, and send that."
    )
}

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
    Ok(Recipe { rle, ..Recipe::default() }.under(universe.setup()))
}

/// Gives the query for `recipe`, with as much of `view` as differs from how it opens, if that fits a link.
fn query(recipe: Recipe, launch: LaunchOptions, view: ViewOptions) -> Option<String> {
    let opening = recipe.preset.map(|key| presets::by_key(key).view).unwrap_or_default();
    let differences = view.differing_from(opening.or(ViewOptions::usual()));
    let view = ViewOptions { zoom: view.zoom, centre: view.centre, ..differences };
    Some(Link { recipe, launch, view }.query()).filter(|query| query.len() <= MAX_QUERY_BYTES)
}

impl Session {
    pub(in crate::app) fn copy_link(&mut self) {
        let view = self.capture_view();
        let launch = LaunchOptions { reseed: self.reseeds().then_some(true), ..Default::default() };
        let exact = self.document().recipe().and_then(|recipe| {
            let recipe = recipe.under(&self.setup()).ok_or("no options give its settings")?;
            let generations = Some(self.timeline().generations_run()).filter(|&run| run > 0);
            query(recipe, LaunchOptions { generations, ..launch }, view)
                .ok_or("it began with a large pattern")
        });
        let copy = self.services.platform.begin_copy();
        let address = self.services.abilities.address.clone().unwrap_or_default();
        let universe = self.universe().reader();
        self.start_job("Making a link", self.services.new_work(), async move |work| {
            let loses_ages = exact.is_err() && universe.setup().ages && universe.generation() > 0;
            let query = match exact {
                Ok(query) => query,
                Err(reason) => {
                    let recipe = recipe_of_cells(&universe, &work).await?;
                    let query = recipe.and_then(|recipe| query(recipe, launch, view));
                    query.ok_or_else(|| needs_a_file(reason))?
                }
            };
            copy(format!("{address}?{query}")).await?;
            let remark = if loses_ages {
                " It holds the cells, but only a snapshot holds their ages."
            } else {
                ""
            };
            Ok(sequel(move |session: &mut Self| {
                session.tell(format!("Copied a link to this view.{remark}"));
                Ok(())
            }))
        });
    }
}
