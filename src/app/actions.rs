//! The one table of actions. Menus, buttons, keys, the help sheet and the queue all read it.

use strum::{Display, VariantArray};

use super::document::Documents;

use super::modal::Line;
use super::platform::Abilities;
use super::session::editor::Tool;
use super::session::{Kind, Rework};
use super::{App, Purpose, Session};
use crate::life::climate::Ground;
use crate::life::{Climate, Result, Turning, Twin};
use crate::scene::tour::Tour;
use crate::view::{Centre, ViewMode, Zoom};

/// A menu of the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Menu {
    File,
    Edit,
    Run,
    Climate,
    View,
    Find,
    Present,
    Help,
}

/// What an action does, and to whom.
pub(super) enum Run {
    OnApp(fn(&mut App) -> Result<()>),
    OnSession(Kind, fn(&mut Session) -> Result<()>),
}

/// Everything that is known about an action.
pub struct Entry {
    pub menu: Menu,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// A menu shows this under the label, where the label alone would not tell it from its neighbours.
    pub note: &'static str,
    /// A menu has a line above it.
    pub starts_group: bool,
    /// The keys follow Golly's, with a second for any that browsers keep. Ctrl is Command on a Mac.
    keys: &'static [&'static str],
    /// Holding its key does it again and again.
    pub repeats: bool,
    /// Says whether the action exists at all on a platform.
    pub is_offered: fn(&Abilities) -> bool,
    /// Says whether what the action switches is switched on.
    pub is_on: fn(&App) -> bool,
    /// Says whether the action would do anything now.
    pub(super) is_enabled: fn(&Session) -> bool,
    /// The action does not need the universe to be in view.
    pub(super) works_on_the_map: bool,
    pub(super) run: Run,
}

impl Entry {
    /// Lists the keys that reach us on a platform.
    pub fn keys_on(&self, abilities: &Abilities) -> impl Iterator<Item = &'static str> + use<> {
        let keys = if (self.is_offered)(abilities) { self.keys } else { &[] };
        let kept = abilities.kept_keys;
        keys.iter().copied().filter(move |key| !kept.contains(key))
    }

    fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    fn starts_group(self) -> Self {
        Self { starts_group: true, ..self }
    }

    fn offered(self, is_offered: fn(&Abilities) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    fn enabled(self, is_enabled: fn(&Session) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    fn on_the_map(self) -> Self {
        Self { works_on_the_map: true, ..self }
    }

    fn on(self, is_on: fn(&App) -> bool) -> Self {
        Self { is_on, ..self }
    }
}

fn has_ground(app: &App, is_it: fn(&Ground) -> bool) -> bool {
    app.session.universe().climate_map().is_some_and(|map| is_it(&map.climate.ground))
}

/// An action is for the `App`, or else for the session as a command of that [`Kind`].
macro_rules! run {
    (App, $run:expr) => {
        Run::OnApp($run)
    };
    ($kind:ident, $run:expr) => {
        Run::OnSession(Kind::$kind, $run)
    };
}

macro_rules! actions {
    ($($menu:ident {$(
        $action:ident: $label:literal, $tooltip:literal,
        $keys:expr, $kind:ident, |$owner:ident| $run:expr $(, $option:ident($($value:expr)?))*;
    )+})+) => {
        /// A command that needs no argument, and so can sit on a key or in a menu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($($action,)+)+
        }

        impl Action {
            pub const ALL: &[Action] = &[$($(Self::$action,)+)+];

            pub fn entry(self) -> Entry {
                match self {$($(
                    Self::$action => Entry {
                        menu: Menu::$menu,
                        label: $label,
                        tooltip: $tooltip,
                        keys: &$keys,
                        repeats: false,
                        note: "",
                        starts_group: false,
                        is_offered: |_| true,
                        is_enabled: |_| true,
                        is_on: |_| false,
                        works_on_the_map: matches!(Menu::$menu, Menu::File | Menu::Present | Menu::Help),
                        run: run!($kind, |$owner| {
                            $run;
                            Ok(())
                        }),
                    }$(.$option($($value)?))*,
                )+)+}
            }
        }
    };
}

actions! {
    File {
        Load: "Load", "Open a pattern, a board, a picture, a snapshot or a scene.",
            ["Ctrl+O"], App, |app| app.ask_for_file(Purpose::Load);
        NextFile: "Next file", "Open the next pattern in this one's folder.", ["J"],
            Queued, |session| session.open_neighbouring_file(true),
            offered(|abilities| abilities.has_paths), enabled(|session| session.document().identity().file.is_some());
        PreviousFile: "Previous file", "Open the pattern before this one in its folder.", ["Shift+J"],
            Queued, |session| session.open_neighbouring_file(false),
            offered(|abilities| abilities.has_paths), enabled(|session| session.document().identity().file.is_some());
        Save: "Save", "Save the open snapshot in place, or ask where to save.",
            ["Ctrl+S"], OnDocument, |session| session.save(), starts_group(), note("A snapshot keeps everything, as it is now");
        SaveAs: "Save as", "Save under another name or in another format.",
            ["Ctrl+Shift+S"], App, |app| app.ask_for_file(Purpose::Save), note("A snapshot, or only the cells for other programs");
        SaveScene: "Save scene", "Save how this universe started, with its settings, its view and its tour.",
            [], App, |app| app.ask_for_file(Purpose::Scene), note("The start, the settings and the tour, as text");
        CopyLink: "Share", "Copy a link that opens what is on screen.",
            ["Ctrl+K"], OnDocument, |session| session.copy_link(), note("Copies a link to this view");
        SavePicture: "Save picture", "Save the view, or the map, as a PNG.",
            ["Ctrl+P"], App, |app| app.exports.take_picture(), starts_group();
        Record: "Record", "Start or stop recording the view as a film.",
            ["F9"], App, |app| app.toggle_recording(),
            on(|app| app.exports.is_recording());
        ExportCharts: "Export charts", "Save the charts' numbers as CSV.",
            [], App, |app| app.ask_for_file(Purpose::Charts),
            enabled(|session| !session.timeline().charts().a.samples.is_empty()), starts_group();
        SaveCharts: "Save charts as a picture", "Save the charts as a figure, in PNG or SVG.", [], App,
            |app| app.ask_for_file(Purpose::Figure), enabled(|session| !session.timeline().charts().a.samples.is_empty());
        ExportMap: "Export map", "Save the map's numbers as CSV, or the map as a figure.", [], App,
            |app| app.ask_for_file(Purpose::Map);
        Quit: "Quit", "Close the window.",
            ["Ctrl+Q"], App, |app| app.quit(), offered(|abilities| abilities.can_quit), starts_group();
    }
    Edit {
        Undo: "Undo", "Take back the last edit, or the last step that was added.",
            ["Ctrl+Z"], Travels, |session| session.retrace(Documents::undo)?,
            repeats(),
            enabled(|session| session.documents.can_undo());
        Redo: "Redo", "Return to where Undo left.",
            ["Ctrl+Shift+Z", "Ctrl+Y"], Travels, |session| session.retrace(Documents::redo)?,
            repeats(),
            enabled(|session| session.documents.can_redo());
        Draw: "Draw", "Drag to draw. Starting on a live cell, or holding Shift, erases.",
            ["F2"], Immediate, |session| session.editor.tool = Tool::Draw,
            on(|app| app.session.editor.tool == Tool::Draw), starts_group();
        Select: "Select", "Drag to select a rectangle, and drag that to move its cells.",
            ["F4"], Immediate, |session| session.editor.tool = Tool::Select,
            on(|app| app.session.editor.tool == Tool::Select);
        Move: "Move", "Drag to pan. A click toggles a cell, or from afar zooms in.",
            ["F5", "M"], Immediate, |session| session.editor.tool = Tool::Move,
            on(|app| app.session.editor.tool == Tool::Move);
        SelectAll: "Select all", "Select the whole universe, or all that is alive in an unbounded one.",
            ["Ctrl+A"], OnDocument, |session| session.select_all(), starts_group();
        Cut: "Cut", "Copy the selection as RLE, and clear it.",
            ["Ctrl+X"], Edits, |session| session.cut(),
            enabled(|session| session.editor.selection.is_some());
        Copy: "Copy", "Copy the selection as RLE, for Golly or the web.",
            ["Ctrl+C"], OnDocument, |session| session.copy(),
            enabled(|session| session.editor.selection.is_some());
        Paste: "Paste", "Pick up the pattern on the clipboard; each click places a copy.",
            ["Ctrl+V"], App, |app| app.services.platform.request_paste();
        ClearSelection: "Clear selection", "Kill every selected cell.",
            ["Delete"], Edits, |session| session.clear_selection()?,
            enabled(|session| session.editor.selection.is_some()), starts_group();
        FillSelection: "Fill selection", "Fill the selection at random, at the Fill density.",
            ["Ctrl+5", "Ctrl+Shift+F"], Edits, |session| session.fill_selection()?,
            enabled(|session| session.editor.selection.is_some());
        Rotate: "Rotate", "Turn the selection, or the pattern being placed, clockwise.", ["."], Edits,
            |session| session.rework(Rework::Turn(Turning::Clockwise)), enabled(Session::has_something_to_rework), starts_group();
        FlipLeftRight: "Flip left-right", "Mirror the selection, or the pattern being placed, sideways.", ["X"], Edits,
            |session| session.rework(Rework::Turn(Turning::LeftRight)), enabled(Session::has_something_to_rework);
        FlipTopBottom: "Flip top-bottom", "Turn the selection, or the pattern being placed, upside down.", ["Y"], Edits,
            |session| session.rework(Rework::Turn(Turning::TopBottom)), enabled(Session::has_something_to_rework);
        Advance: "Advance", "Advance only the selection, or the pattern being placed, by one generation.", ["Shift+Space"],
            Edits, |session| session.rework(Rework::Advance),
            repeats(), enabled(Session::has_something_to_rework);
        Library: "Library", "Choose a classic pattern to place.",
            ["Ctrl+L", "I"], App, |app| app.shown.library ^= true,
            on(|app| app.shown.library), starts_group();
        StampWords: "Words as cells", "Type a title, scale it, and click to place it.",
            ["Shift+I"], App, |app| app.ask_for_line(Line::Stamp);
        StampPicture: "Picture as cells", "Choose a logo, scale it, and click to place it.",
            [], App, |app| app.ask_for_file(Purpose::Stamp);
        Clear: "Clear", "Kill every cell and count from generation 0.",
            ["Ctrl+N", "Ctrl+Backspace"], Wipes, |session| session.clear()?, starts_group();
        Random: "Random 50", "Add exactly 50 live cells at random within the view.",
            ["A"], Edits, |session| session.add_random_cells(),
            repeats();
        Fill: "Fill", "Start again from a random soup of the chosen density.",
            ["Ctrl+F"], Wipes, |session| session.fill()?;
    }
    Run {
        GoStop: "Go or stop", "Start or stop the generations.",
            ["Enter"], App, |app| app.go_or_stop(), on_the_map();
        Step: "Step", "Advance one generation.",
            ["Space"], Travels, |session| session.step(1),
            repeats();
        LargeStep: "Large step", "Advance many generations at once.",
            ["Tab"], OnDocument, |session| session.take_large_step(),
            repeats();
        StepBack: "Back", "Go back one generation.",
            ["Backspace"], Travels, |session| session.go_to_generation(session.timeline().generation() - 1)?,
            repeats(),
            enabled(|session| session.timeline().generation() > *session.timeline().range().start()), starts_group();
        Reset: "Rewind", "Return to the start of this run, or to where the twins parted.", ["Ctrl+R", "Home"], Travels,
            |session| session.rewind()?,
            enabled(|session| session.timeline().generation() > *session.timeline().range().start());
        Faster: "Faster", "Run more generations a second.",
            ["+", "="], Immediate, |session| session.set_speed(session.playback.next_speed(true)),
            repeats(), starts_group();
        Slower: "Slower", "Run fewer generations a second.",
            ["-"], Immediate, |session| session.set_speed(session.playback.next_speed(false)),
            repeats();
        Twins: "Twins", "Split into two universes from this very moment, to see what a change does. Again, keep the chosen one.",
            ["2"], Laws, |session| session.toggle_twins(), on(|app| app.session.has_twins()), starts_group();
        Difference: "Difference", "Light up the cells in which the twins differ.", ["Shift+D"], Immediate,
            |session| session.toggle_difference(), on(|app| app.session.shows_difference());
        OtherTwin: "Other twin", "Give the sliders and the tools to the other twin.", ["Q"], OnDocument,
            |session| session.choose_twin(session.timeline().chosen().other()), enabled(Session::has_twins);
        KeepA: "Keep A", "Go on with twin A alone. Undo brings B back.", [], Wipes,
            |session| session.keep_twin(Twin::A)?, enabled(Session::has_twins);
        KeepB: "Keep B", "Go on with twin B alone. Undo brings A back.", [], Wipes,
            |session| session.keep_twin(Twin::B)?, enabled(Session::has_twins);
    }
    Climate {
        NoClimate: "None", "Give every place the same chances.",
            [], Wipes, |session| session.choose_climate(Climate::default())?, on(|app| app.session.universe().climate_map().is_none());
        Continents: "Continents", "Make fertile land in barren seas, from the seed.",
            [], Wipes, |session| session.choose_climate(Climate::continents())?, on(|app| has_ground(app, |ground| *ground == Ground::Continents));
        Gradient: "Gradient", "Show every setting at once: death rises to the right, and birth upwards.",
            [], Wipes, |session| session.choose_climate(Climate::gradient())?, on(|app| has_ground(app, |ground| *ground == Ground::Gradient));
        ClimateWords: "Words", "Grow words of your own in living cells.",
            ["Shift+C"], App, |app| app.ask_for_line(Line::ClimateWords), on(|app| has_ground(app, |ground| matches!(ground, Ground::Words(_))));
        ClimatePicture: "Photo", "Grow a picture in living cells. You can also drop a photograph on the window.",
            [], App, |app| app.ask_for_file(Purpose::Climate);
        PaintFertile: "Paint life", "Drag to make the ground fertile, and to sow it.",
            ["F6"], Immediate, |session| session.take_climate_brush(Tool::Fertile), on(|app| app.session.editor.tool == Tool::Fertile), starts_group();
        PaintBarren: "Paint desert", "Drag to make the ground barren, and to clear it.",
            ["F7"], Immediate, |session| session.take_climate_brush(Tool::Barren), on(|app| app.session.editor.tool == Tool::Barren);
        ShowClimate: "Overlay", "Show the climate over the cells: green is fertile, and blue is barren.",
            ["F8"], Immediate, |session| session.editor.shows_climate ^= true, on(|app| app.session.editor.shows_climate),
            enabled(|session| session.universe().climate_map().is_some());
    }
    View {
        ZoomIn: "Zoom in", "Double the size of the cells.",
            ["]"], App, |app| app.zoom_by(2.0),
            repeats(), on_the_map();
        ZoomOut: "Zoom out", "Halve the size of the cells.",
            ["["], App, |app| app.zoom_by(0.5),
            repeats(), on_the_map();
        Fit: "Fit", "Show the selection, or else all that is alive.", ["F"], Immediate,
            |session| session.fit(), starts_group();
        Whole: "Whole universe", "Show the whole universe.", ["Shift+F"], Immediate,
            |session| session.show_whole();
        KeepFitting: "Keep fitting", "Keep all that is alive in view as it grows.", ["K"], Immediate,
            |session| session.toggle_fitting(), on(|app| app.session.viewer.is_fitting());
        ZoomBlocks: "Zoom to blocks", "Zoom to blocks of 5 × 5 cells.",
            ["5"], Immediate, |session| session.viewer.show(Zoom::Blocks), starts_group();
        ZoomPixel: "Zoom to pixels", "Zoom to one pixel a cell.",
            ["1"], Immediate, |session| session.viewer.show(Zoom::Pixel);
        ZoomClose: "Close-up", "Zoom in until single cells are large.",
            ["0"], Immediate, |session| session.viewer.show(Zoom::Close);
        PanLeft: "Pan left", "Look further left. With the Select tool, move the selection by a cell.",
            ["Left"], Immediate, |session| session.nudge_or_pan((-1, 0)),
            repeats(), starts_group();
        PanRight: "Pan right", "Look further right. With the Select tool, move the selection by a cell.",
            ["Right"], Immediate, |session| session.nudge_or_pan((1, 0)),
            repeats();
        PanUp: "Pan up", "Look further up. With the Select tool, move the selection by a cell.",
            ["Up"], Immediate, |session| session.nudge_or_pan((0, -1)),
            repeats();
        PanDown: "Pan down", "Look further down. With the Select tool, move the selection by a cell.",
            ["Down"], Immediate, |session| session.nudge_or_pan((0, 1)),
            repeats();
        Exact: "No blur", "Show each block as it is now, with no smoothing and no afterglow.", ["E"], Immediate,
            |session| session.toggle_exact(), on(|app| !app.session.view().style.is_blended()), starts_group();
        Activity: "Activity", "Light up what is changing, and dim what is still or only blinks.", ["V"], Immediate,
            |session| session.toggle_activity(), on(|app| app.session.viewer.look().mode == ViewMode::Activity);
        Surface: "Surface", "Fold the universe until its joined edges meet. Drag to turn it.", ["3"], Immediate,
            |session| session.viewer.toggle_surface(), on(|app| app.session.viewer.fold.is_wanted), enabled(|session| session.setup().is_bounded());
        Lens: "Rule lens", "Close up, show each cell's neighbour count and what will happen to it.",
            ["L"], Immediate, |session| session.toggle_lens(),
            on(|app| app.session.shows_lens());
        Calm: "No flicker", "Blend each generation with the last, so that blinkers do not strobe.",
            ["C"], Immediate, |session| session.toggle_calm(),
            on(|app| app.session.view().style.calm);
        Charts: "Charts", "Show the population, births, deaths and ages as they change.",
            ["G"], Immediate, |session| session.watching.charts ^= true,
            on(|app| app.session.watching.charts), starts_group();
        Map: "Map of outcomes", "Run many settings side by side, to see where life boils and where it dies out.", ["D"], App,
            |app| app.toggle_map(), on(|app| app.map().is_some()), on_the_map();
    }
    Find {
        Census: "Census", "Count every still life, oscillator and spaceship, and go to any of them.", ["U"],
            OnDocument, |session| session.toggle_census(),
            on(|app| app.session.census.is_some());
        WhatIsThis: "What is this?", "Name the object under the pointer, or in the middle of the view.", ["W"], OnDocument,
            |session| session.say_what_this_is(), starts_group();
        Follow: "Follow", "Keep the spaceship under the pointer in the middle of the view.", ["Shift+W"], OnDocument,
            |session| session.toggle_following(), on(|app| app.session.viewer.is_following());
        FindGlider: "Find a glider", "Look for a glider nearby, and follow it.", ["Shift+G"], OnDocument,
            |session| session.go_to(Centre::Glider), starts_group();
        Liveliest: "Liveliest place", "Go to where most is happening.", ["Shift+L"], OnDocument,
            |session| session.go_to(Centre::Lively);
        Oldest: "Oldest cell", "Go to the cell that has lived longest.", ["O"], OnDocument,
            |session| session.go_to(Centre::Oldest);
        GoTo: "Go to position", "Go to a cell by its x and y.", ["Ctrl+G"], App,
            |app| app.ask_for_line(Line::Position);
    }
    Present {
        Gallery: "Scenes", "Choose a scene from the gallery.", ["Shift+S"], App,
            |app| app.shown.gallery ^= true, on(|app| app.shown.gallery);
        Stage: "Stage mode", "Go full screen, with large captions and no panel.",
            ["F11", "P"], App, |app| app.toggle_stage();
        Reveal: "The reveal", "Show only coloured blocks, then step closer until the rules are plain.",
            ["R"], Queued, |session| session.start_tour(Tour::reveal(), 0, false)?, starts_group();
        NextStep: "Next step", "Start the scene's tour, or glide to its next step.",
            ["PageDown"], Queued, |session| session.move_along_tour(1)?;
        PreviousStep: "Previous step", "Glide to the tour's previous step.",
            ["PageUp"], Queued, |session| session.move_along_tour(-1)?,
            enabled(|session| session.player.is_some());
        FirstStep: "First step", "Go to the tour's first step. On the stage, Home does this.",
            [], Queued, |session| session.go_to_step(0)?;
        LastStep: "Last step", "Go to the tour's last step. On the stage, End does this.",
            [], Queued, |session| session.go_to_step(usize::MAX)?;
        PlayTour: "Play tour", "Let the tour move on by itself, or stop it doing so.",
            ["T"], Queued, |session| session.play_tour()?,
            on(|app| app.session.player.as_ref().is_some_and(|player| player.plays_itself));
        Notes: "Notes and clock", "Show the speaker's notes, and how long the tour has taken.",
            ["H"], App, |app| app.shown.notes ^= true, on(|app| app.shown.notes);
        EditTour: "Edit tour", "Make a talk of your own: add, reorder and caption its steps.",
            ["Shift+E"], Queued, |session| session.toggle_tour_editor(), on(|app| app.session.tour_editor.is_some()), starts_group();
        AddStep: "Add this view as a step", "Add what is on screen to the tour. Stop the universe first, and the step keeps these very cells.",
            ["Shift+T"], App, |app| app.ask_for_line(Line::Caption);
        Mark: "Mark", "Drag to ring some cells in the selected step, or click to place a label.",
            ["Shift+M"], Immediate, |session| session.editor.tool = Tool::Mark, on(|app| app.session.editor.tool == Tool::Mark),
            enabled(|session| session.selected_step().is_some());
        FilmTour: "Film this tour", "Save the tour as a film, as the stage shows it.",
            ["Shift+V"], App, |app| app.ask_for_file(Purpose::TourFilm);
        NextScene: "Next scene", "Open the next built-in scene.", ["N"], Queued,
            |session| session.open_neighbouring_scene(1), starts_group();
        PreviousScene: "Previous scene", "Open the built-in scene before this one.", ["Shift+N"], Queued,
            |session| session.open_neighbouring_scene(-1);
        Blank: "Blank screen", "Make the screen black, or bring the picture back.", ["B"], App,
            |app| app.blank_screen(), starts_group();
        Sliders: "Sliders", "Show the sliders beside the stage.",
            ["S"], App, |app| app.shown.stage_sliders ^= true;
        Escape: "Leave", "Drop the pattern or selection, or leave the tour, the surface and the stage.",
            ["Escape"], App, |app| app.escape();
    }
    Help {
        Help: "Keys", "List every key.",
            ["F1"], App, |app| app.shown.help ^= true;
        About: "About Senesce", "Say what this is.",
            [], App, |app| app.shown.about ^= true;
    }
}
