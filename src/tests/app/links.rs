//! Links, read and written on the fake platform.

use proptest::prelude::*;

use super::fake::Fake;
use super::rig::{Rig, lively, opened_soup};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Chances, Result, Setup, Size, Topology, Work};
use crate::options::ViewOptions;
use crate::scene::link::Link;
use crate::tests::support::*;
use crate::ui::summary;
use crate::view::{BlockSize, Look, Palette, Style, View, ViewMode};

const ADDRESS: &str = "https://example.org/life/";

pub fn browser() -> Fake {
    let fake = Fake::default();
    fake.machine().address = Some(ADDRESS.into());
    fake
}

fn setup_of(query: &str) -> Result<Setup> {
    Ok(Link::parse(query)?.recipe.source()?.unwrap().plan.setup)
}

pub fn visit(query: &str) -> Rig {
    let link = Link::parse(query).unwrap();
    let opened = link.recipe.source().unwrap().unwrap().open(gpu(), &Work::default()).done();
    let mut rig = Rig::showing(opened, browser());
    rig.app.launch(link.launch, link.view, link.twins);
    rig.settle();
    rig
}

pub fn copy_link(rig: &mut Rig) -> String {
    rig.run(Action::CopyLink);
    rig.assert_no_error();
    let link = rig.fake.machine().clipboard.take().unwrap();
    link.strip_prefix(ADDRESS).unwrap().into()
}

#[test]
fn generations_run_before_the_rest_of_a_link() {
    let query = "?size=321x150&topology=klein&seed=41&death=0.02&generations=257";
    let mut rig = visit(&format!("{query}&paused"));
    let mut grid = crate::life::Grid::with_setup(setup_of(query).unwrap(), 0).unwrap();
    let mut plan = Link::parse(query).unwrap().recipe.source().unwrap().unwrap().plan;
    crate::life::engine::at_once(plan.populate(&mut grid, &Work::default())).unwrap();
    grid.run(257);
    assert!(rig.everything().cells == state(&grid) && !rig.app.session.playback.is_running);
    rig.settle();
    assert!(summary::status(&rig.app).starts_with("Generation 257, "));
    // Until the cells have been counted again, the old count must not be spoken.
    rig.app.send(crate::app::Action::Random);
    rig.app.obey();
    assert_eq!(summary::status(&rig.app), "Generation 257");
    rig.settle();
    let spoken = summary::status(&rig.app).replace(',', "");
    assert_eq!(spoken, format!("Generation 257 {} live cells", rig.population()));

    let rig = visit("?preset=glider-gun&generations=30&present");
    assert!(
        rig.app.session.playback.is_running
            && rig.app.session.is_on_stage
            && rig.app.session.timeline().generation() >= 30
    );
    assert!(!summary::message(&rig.app).is_empty());
}

#[test]
fn a_plus_is_a_sign_or_a_space_as_its_writer_meant() {
    let offset = Topology::Torus { shift_x: 3, shift_y: 0 };
    for query in [
        "rule=B3/S23:T80+3,60",
        "rule=B3%2FS23%3AT80%2B3%2C60",
        "rle=x+%3D+3,+y+%3D+1,+rule+%3D+B3/S23:T80%2B3,60%0A3o!",
    ] {
        assert_eq!(setup_of(query).unwrap().topology, offset, "{query}");
    }
    assert_eq!(setup_of("death=1%&size=9&utm_source=a&fbclid=b").unwrap().chances.death, 0.01);
}

#[test]
fn a_link_carries_any_rule_and_its_dying_cells() {
    assert_eq!(setup_of("rule=Star+Wars").unwrap().rule, star_wars());
    let map = format!("MAPAR{}/4:T50,30", "+/YX".repeat(21));
    for setup in [under(&map), under("345/2/4:K50*,30")] {
        let mut rig = Rig::showing(opened_soup(gpu(), setup, 0.2), browser());
        rig.run(SessionCommand::GoToGeneration(3));
        rig.run(SessionCommand::Toggle((1, 1)));
        let (sent, received) = (rig.everything(), visit(&copy_link(&mut rig)).everything());
        assert_eq!(received.setup.rule_with_suffix(), setup.rule_with_suffix());
        assert_eq!(received.cells.dying, sent.cells.dying);
    }
}

#[test]
fn a_bad_link_names_its_option() {
    let rows = "2000000o$".repeat(1000);
    for (query, option) in [
        ("sise=9", "sise"),
        ("size=0", "size"),
        ("size=9&size=9", "size"),
        ("death=2", "death"),
        ("death=0.1&no-ages", "death"),
        ("onset=900&full=20", "onset"),
        ("topology=sphere&size=9x8", "topology"),
        ("topology=plane&shift=1,0", "shift"),
        ("rule=B0/S", "rule"),
        ("preset=nothing", "preset"),
        ("paused=perhaps", "paused"),
        ("generations=-1", "generations"),
        ("cells=999999999", "cells"),
        ("centre=NaN,1", "centre"),
        ("zoom=0", "zoom"),
        ("afterglow=0.5", "afterglow"),
        ("file=glider.rle", "file"),
        ("rle=3z!", "rle"),
        ("rle=3o!&density=5", "rle"),
        ("rle=[M2]%0A4 0 0 0 0", "rle"),
        (&format!("rle={rows}!"), "rle"),
    ] {
        let message = setup_of(query).unwrap_err().to_string();
        assert!(message.contains(&format!("option \"{option}\"")), "{query:.40}: {message}");
    }
}

#[test]
fn a_copied_link_brings_back_the_cells_the_ages_and_the_view() {
    let mut rig = visit("?preset=glider-gun&paused");
    rig.run(SessionCommand::SetChances(Chances { birth: 0.001, ..rig.app.session.chances() }));
    rig.run(SessionCommand::GoToGeneration(40));
    rig.run(SessionCommand::ZoomAbout { pixel: [100.0, 200.0].into(), factor: 2.0 });
    rig.run(Action::Exact);
    let picture = ViewOptions {
        mode: Some(ViewMode::Density),
        palette: Some(Palette::Cividis),
        ..Default::default()
    };
    rig.run(SessionCommand::ChangePicture(picture));
    let query = copy_link(&mut rig);
    assert!(
        query.starts_with("?preset=glider-gun&birth=0.001&generations=40&paused&zoom="),
        "{query}"
    );

    let other = visit(&query);
    assert!(other.everything() == rig.everything());
    let [ours, theirs] = [&rig, &other].map(|rig| rig.app.session.view());
    assert_eq!((ours.scheme, ours.style), (theirs.scheme, theirs.style));
    assert_eq!(ours.viewport.visible(), theirs.viewport.visible());
}

#[test]
fn a_universe_with_a_past_goes_as_its_cells_or_as_its_settings() {
    let slide = SessionCommand::SetChances(Chances { birth: 0.002, ..Chances::default() });
    for change in [SessionCommand::Do(Action::Random), slide] {
        for size in [30, 400] {
            let mut rig = visit(&format!("?size={size}&topology=klein&generations=5&paused"));
            rig.run(change.clone());
            if size == 400 {
                let other = visit(&copy_link(&mut rig));
                assert!(rig.notice().contains("the settings and the view"));
                assert_eq!(other.app.session.setup(), rig.app.session.setup());
                continue;
            }
            let mut other = visit(&copy_link(&mut rig));
            assert!(rig.notice().contains("ages"));
            for rig in [&mut rig, &mut other] {
                rig.run(SessionCommand::GoToGeneration(20));
            }
            assert!(other.everything().cells.bits == rig.everything().cells.bits);
        }
    }
}

#[test]
fn a_page_offers_only_what_it_can_do() {
    let mut rig = Rig::showing(opened_soup(gpu(), lively(), 0.3), browser());
    rig.run(Action::Record);
    assert_eq!(rig.app.modal.prompt().unwrap().extensions, [".gif"]);
    rig.run(Command::ClosePrompt);
    // The fake's picker is cancelled at once.
    rig.run(Action::Load);
    rig.frame();
    assert!(rig.app.modal.prompt().is_none());
    rig.use_file(Purpose::Save, "mine.senesce");
    assert!(rig.saved("mine.senesce") == rig.everything());
}

#[test]
fn a_resting_window_keeps_its_edits_and_does_not_step() {
    let mut rig = visit("?size=40&birth=0.01");
    rig.run(Action::Random);
    let before = rig.everything();
    while rig.app.rest() {
        rig.fake.work();
    }
    assert!(rig.everything() == before && rig.saved(&rig.fake.paths()[0]) == before);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_query_panics(query in "((size|rle|rule|centre|shift|zoom|é)=[0-9xob$!%+,:TK*é-]{0,12}&){0,3}") {
        if let Ok(Some(source)) = Link::parse(&query).and_then(|link| link.recipe.source()) {
            prop_assert!(Size::checked(source.plan.setup.size.width.into(), 1).is_ok());
        }
    }
}

#[test]
fn a_reseeded_universe_has_a_link() {
    let mut rig = visit("?size=24&density=0&seed=7&reseed");
    rig.until(|app| app.session.setup().seed == 8);
    rig.run(Action::GoStop);
    let query = copy_link(&mut rig);
    assert!(query.starts_with("?size=24x24&density=0&seed=8&"), "{query}");
    assert!(visit(&query).everything() == rig.everything());
}

#[test]
fn a_links_picture_is_neither_remembered_nor_passed_on_to_the_next_scene() {
    let mut rig = visit("?preset=glider-gun&palette=turbo&calm&range=full");
    assert!(copy_link(&mut rig).contains("palette=turbo&range=full&calm"));
    rig.run(Action::NextScene);
    let query = copy_link(&mut rig);
    assert!(["palette", "calm", "range"].iter().all(|name| !query.contains(name)), "{query}");
    assert_eq!(rig.app.preferences().view, ViewOptions::default());
}

/// Both releases wrote links in these forms.
#[test]
fn the_links_of_earlier_releases_open_as_they_did() {
    let rig = visit(
        "?size=120x80&topology=klein&density=0.5%25&landscape&cells=9&seed=5&birth=0.0001&no-ages\
         &generations=3&paused&zoom=20&centre=30.5,40&view=density&block=large&palette=viridis\
         &range=full&calm=true&smooth=false&afterglow=0&speed=max",
    );
    let session = &rig.app.session;
    let chances = Chances { birth: 1e-4, ..Chances::default() };
    let setup =
        Setup { topology: Topology::KLEIN, chances, seed: 5, ages: false, ..classic(120, 80) };
    assert_eq!((session.setup(), session.timeline().generation()), (setup, 3));
    let View { viewport, style, .. } = session.view();
    assert_eq!(
        (viewport.camera.centre.to_array(), viewport.camera.pixels_per_cell),
        ([30.5, 40.0], 34.0)
    );
    assert_eq!(
        style,
        Style { palette: Palette::Viridis, stretch: false, calm: true, ..Style::default() }
    );
    assert_eq!(session.viewer.look(), Look { mode: ViewMode::Density, block: BlockSize::Large });
    assert!(!session.playback.is_running && session.playback.speed.is_infinite());
}

#[test]
fn a_link_holds_strokes_and_a_likeness_of_a_climate_that_is_too_long() {
    let mut rig = visit("?preset=planet&size=512x288&paused");
    assert_eq!(rig.app.session.query_of_opening(), "preset=planet");
    rig.run(Action::PaintFertile);
    rig.run(SessionCommand::BeginStroke { cell: (9, 9), erase: false });
    let other = visit(&copy_link(&mut rig));
    assert_eq!(
        other.app.session.universe().climate_map(),
        rig.app.session.universe().climate_map()
    );

    let map = rig.app.session.universe().climate_map().unwrap().clone();
    let picture = crate::life::climate::Ground::Picture(map.depths.clone().into());
    rig.run(SessionCommand::SetClimate(picture.into()));
    let other = visit(&copy_link(&mut rig));
    assert!(rig.notice().contains("coarse copy"));
    let likeness = other.app.session.universe().climate_map().unwrap();
    let cells = Size::new(512, 288).rect().positions();
    let error: u64 = cells
        .map(|(x, y)| u64::from(map.depths_at(x, y)[0].abs_diff(likeness.depths_at(x, y)[0])))
        .sum();
    assert!(error < 15 * 512 * 288);
}

#[test]
fn a_desktop_shares_a_command_whose_words_stay_words() {
    let mut rig = Rig::new(classic(400, 400), 0.3);
    let climate = crate::life::Climate::text("'; $(a) \\").unwrap();
    rig.run(SessionCommand::ChooseClimate(climate.clone()));
    rig.run(Action::CopyLink);
    let command = rig.fake.machine().clipboard.take().unwrap();
    let query = command.strip_prefix("senesce --link '").unwrap().strip_suffix('\'').unwrap();
    assert!(!query.contains(['\'', '\\']));
    assert_eq!(Link::parse(query).unwrap().recipe.source().unwrap().unwrap().plan.climate, climate);
}
