//! The one table of actions. Menus, buttons, keys, the help sheet and the queue all read it.

use super::command::Kind;
use super::document::Documents;
use super::editor::Tool;
use super::messages::Request;
use super::platform::Abilities;
use super::scene::value::Centre;
use super::viewer::tour::Tour;
use super::{App, Purpose};
use crate::life::Result;
use crate::life::Turning;
use crate::view::{ViewMode, Zoom};

/// How far one press of an arrow looks, as a share of the canvas.
const PAN: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Run,
    View,
    Find,
    Present,
}

impl Menu {
    pub const ALL: [Menu; 6] =
        [Self::File, Self::Edit, Self::Run, Self::View, Self::Find, Self::Present];
}

/// Everything that is known about an action.
pub struct Entry {
    pub menu: Menu,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// They follow Golly wherever it has one, with a second for any that browsers keep.
    /// Ctrl is Command on a Mac.
    keys: &'static [&'static str],
    pub kind: Kind,
    /// Holding its key does it again and again.
    pub repeats: bool,
    /// Whether it exists at all on a platform.
    pub is_offered: fn(&Abilities) -> bool,
    /// Whether it would do anything now.
    pub is_enabled: fn(&App) -> bool,
    /// Whether what it switches is switched on.
    pub is_on: fn(&App) -> bool,
    pub(super) run: fn(&mut App) -> Result<()>,
}

impl Entry {
    /// Those of its keys that reach us on a platform.
    pub fn keys_on(&self, abilities: &Abilities) -> impl Iterator<Item = &'static str> + use<> {
        let (keys, kept) =
            (if (self.is_offered)(abilities) { self.keys } else { &[] }, abilities.kept_keys);
        keys.iter().copied().filter(move |key| !kept.contains(key))
    }

    fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn offered(self, is_offered: fn(&Abilities) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    fn enabled(self, is_enabled: fn(&App) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    fn on(self, is_on: fn(&App) -> bool) -> Self {
        Self { is_on, ..self }
    }
}

macro_rules! actions {
    ($($menu:ident {$(
        $action:ident: $label:literal, $tooltip:literal,
        $keys:expr, $kind:ident, |$app:ident| $run:expr $(, $option:ident($($value:expr)?))*;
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
                        kind: Kind::$kind,
                        repeats: false,
                        is_offered: |_| true,
                        is_enabled: |_| true,
                        is_on: |_| false,
                        run: |$app| {
                            $run;
                            Ok(())
                        },
                    }$(.$option($($value)?))*,
                )+)+}
            }
        }
    };
}

actions! {
    File {
        Load: "Load", "Open a pattern, a 0/1 grid, a snapshot or a scene.",
            ["Ctrl+O"], Immediate, |app| app.ask_for_file(Purpose::Load);
        Save: "Save", "Save the open snapshot in place, or ask where to save.",
            ["Ctrl+S"], OnDocument, |app| app.save();
        SaveAs: "Save as", "Save under another name or in another format.",
            ["Ctrl+Shift+S"], Immediate, |app| app.ask_for_file(Purpose::Save);
        SaveScene: "Save scene", "Save this universe, its view and its speed as a scene.",
            [], Immediate, |app| app.ask_for_file(Purpose::Scene);
        CopyLink: "Copy link", "Copy a link that opens what is on screen.", ["Ctrl+K"],
            OnDocument, |app| app.copy_link(), offered(|abilities| abilities.address.is_some());
        SavePicture: "Save picture", "Save the view, or the map, as a PNG.",
            ["Ctrl+P"], Immediate, |app| app.take_picture();
        Record: "Record", "Start or stop recording the view as a film.",
            ["F9"], Immediate, |app| app.toggle_recording(),
            on(|app| app.recording.is_some());
        ExportCharts: "Export charts", "Save the charts' numbers as CSV.",
            [], Immediate, |app| app.ask_for_file(Purpose::Charts),
            enabled(|app| !app.timeline().charts().samples.is_empty());
        SaveCharts: "Save charts as a picture", "Save the charts as a PNG.", [], Immediate,
            |app| app.take_picture_of_charts(), enabled(|app| !app.timeline().charts().samples.is_empty());
        ExportMap: "Export map", "Save the figures of the map's members as CSV.", [], Immediate,
            |app| app.ask_for_file(Purpose::Map), enabled(|app| app.map.as_ref().is_some_and(|map| map.running.is_some()));
        Quit: "Quit", "Close the window.",
            ["Ctrl+Q"], Immediate, |app| app.quit(), offered(|abilities| abilities.can_quit);
    }
    Edit {
        Undo: "Undo", "Go back to just before the last edit.",
            ["Ctrl+Z"], Travels, |app| app.retrace(Documents::undo)?,
            repeats(),
            enabled(|app| app.documents.can_undo());
        Redo: "Redo", "Return to where Undo left.",
            ["Ctrl+Shift+Z", "Ctrl+Y"], Travels, |app| app.retrace(Documents::redo)?,
            repeats(),
            enabled(|app| app.documents.can_redo());
        Draw: "Draw", "Drag to draw. Starting on a live cell, or holding Shift, erases.",
            ["F2"], Immediate, |app| app.editor.tool = Tool::Draw,
            on(|app| app.editor.tool == Tool::Draw);
        Select: "Select", "Drag to select a rectangle.",
            ["F4"], Immediate, |app| app.editor.tool = Tool::Select,
            on(|app| app.editor.tool == Tool::Select);
        Move: "Move", "Drag to pan, and click to toggle a cell.",
            ["F5", "M"], Immediate, |app| app.editor.tool = Tool::Move,
            on(|app| app.editor.tool == Tool::Move);
        SelectAll: "Select all", "Select the whole universe.",
            ["Ctrl+A"], Immediate, |app| app.editor.selection = Some(app.setup().size.rect());
        Cut: "Cut", "Copy the selection as RLE, and clear it.",
            ["Ctrl+X"], Edits, |app| app.cut(),
            enabled(|app| app.editor.selection.is_some());
        Copy: "Copy", "Copy the selection as RLE, for Golly or the web.",
            ["Ctrl+C"], OnDocument, |app| app.copy(),
            enabled(|app| app.editor.selection.is_some());
        Paste: "Paste", "Pick up the pattern on the clipboard; a click places it.",
            ["Ctrl+V"], Immediate, |app| app.platform.request_paste();
        ClearSelection: "Clear selection", "Kill every selected cell.",
            ["Delete"], Edits, |app| app.clear_selection()?,
            enabled(|app| app.editor.selection.is_some());
        FillSelection: "Fill selection", "Fill the selection at random, at the Fill density.",
            ["Ctrl+5", "Ctrl+Shift+F"], Edits, |app| app.fill_selection()?,
            enabled(|app| app.editor.selection.is_some());
        Rotate: "Rotate", "Turn the selection, or the pattern being placed, clockwise.", ["."], Edits,
            |app| app.turn(Turning::Clockwise)?, enabled(App::has_something_to_turn);
        FlipLeftRight: "Flip left-right", "Mirror the selection, or the pattern being placed, sideways.", ["X"], Edits,
            |app| app.turn(Turning::LeftRight)?, enabled(App::has_something_to_turn);
        FlipTopBottom: "Flip top-bottom", "Turn the selection, or the pattern being placed, upside down.", ["Y"], Edits,
            |app| app.turn(Turning::TopBottom)?, enabled(App::has_something_to_turn);
        Library: "Library", "Choose a classic pattern to place.",
            ["Ctrl+L", "I"], Immediate, |app| app.shown.library ^= true,
            on(|app| app.shown.library);
        Clear: "Clear", "Kill every cell and count from generation 0.",
            ["Ctrl+N", "Ctrl+Backspace"], Wipes, |app| app.clear()?;
        Random: "Add 50 random cells", "Add exactly 50 live cells at random within the view.",
            ["A"], Edits, |app| app.add_random_cells(),
            repeats();
        Fill: "Fill", "Start again from a random soup of the chosen density.",
            ["Ctrl+F"], Wipes, |app| app.fill()?;
    }
    Run {
        GoStop: "Go or stop", "Start or stop the generations.",
            ["Enter"], Immediate, |app| app.go_or_stop();
        Step: "Step", "Advance one generation.",
            ["Space"], Travels, |app| app.step(1),
            repeats();
        LargeStep: "Large step", "Advance many generations at once.",
            ["Tab"], OnDocument, |app| app.step(app.preferences.large_step),
            repeats();
        StepBack: "Back", "Go back one generation.",
            ["Backspace"], Travels, |app| app.go_to_generation(app.timeline().generation() - 1)?,
            repeats(),
            enabled(|app| app.timeline().generation() > *app.timeline().range().start());
        Reset: "Rewind", "Return to the start of this run.",
            ["Ctrl+R", "Home"], Travels, |app| app.go_to_generation(*app.timeline().range().start())?,
            enabled(|app| app.timeline().generation() > *app.timeline().range().start());
        Faster: "Faster", "Run more generations a second.",
            ["+", "="], Immediate, |app| app.set_speed(app.playback.next_speed(true)),
            repeats();
        Slower: "Slower", "Run fewer generations a second.",
            ["-"], Immediate, |app| app.set_speed(app.playback.next_speed(false)),
            repeats();
    }
    View {
        ZoomIn: "Zoom in", "Double the size of the cells.",
            ["]"], Immediate, |app| app.viewer.zoom_by(2.0),
            repeats();
        ZoomOut: "Zoom out", "Halve the size of the cells.",
            ["["], Immediate, |app| app.viewer.zoom_by(0.5),
            repeats();
        Fit: "Fit", "Show the selection, or else all that is alive.", ["F"], Immediate,
            |app| app.fit();
        Whole: "Whole universe", "Show the whole universe.", ["Shift+F"], Immediate,
            |app| app.viewer.show(Zoom::Fit);
        KeepFitting: "Keep fitting", "Keep all that is alive in view as it grows.", ["K"], Immediate,
            |app| app.toggle_fitting(), on(|app| app.viewer.is_fitting());
        ZoomBlocks: "5 × 5", "Zoom to blocks of 5 × 5 cells.",
            ["5"], Immediate, |app| app.viewer.show(Zoom::Blocks);
        ZoomPixel: "1 : 1", "Zoom to one pixel a cell.",
            ["1"], Immediate, |app| app.viewer.show(Zoom::Pixel);
        ZoomClose: "Close-up", "Zoom in until single cells are large.",
            ["0"], Immediate, |app| app.viewer.show(Zoom::Close);
        PanLeft: "Pan left", "Look further left.",
            ["Left"], Immediate, |app| app.viewer.pan_by([-PAN, 0.0]),
            repeats();
        PanRight: "Pan right", "Look further right.",
            ["Right"], Immediate, |app| app.viewer.pan_by([PAN, 0.0]),
            repeats();
        PanUp: "Pan up", "Look further up.",
            ["Up"], Immediate, |app| app.viewer.pan_by([0.0, -PAN]),
            repeats();
        PanDown: "Pan down", "Look further down.",
            ["Down"], Immediate, |app| app.viewer.pan_by([0.0, PAN]),
            repeats();
        Exact: "Exact blocks", "Show each block as it is now, with no smoothing and no afterglow.", ["E"], Immediate,
            |app| app.toggle_exact(), on(|app| !app.view().style.is_blended());
        Activity: "Activity", "Light up what is changing, and dim what is still or only blinks.", ["V"], Immediate,
            |app| app.toggle_activity(), on(|app| app.viewer.look.mode == ViewMode::Activity);
        Surface: "Surface", "Fold the universe until its joined edges meet. Drag to turn it.", ["3"], Immediate,
            |app| app.viewer.toggle_surface(), on(|app| app.viewer.fold.is_wanted);
        Lens: "Rule lens", "Close up, show each cell's neighbour count and what will happen to it.",
            ["L"], Immediate, |app| app.toggle_lens(),
            on(App::shows_lens);
        Calm: "Calm", "Blend each generation with the last, so that blinkers do not strobe.",
            ["C"], Immediate, |app| app.preferences.calm ^= true,
            on(|app| app.preferences.calm);
        Charts: "Charts", "Show the population, births, deaths and ages as they change.",
            ["G"], Immediate, |app| app.watching.charts ^= true,
            on(|app| app.watching.charts);
        Map: "Map", "The map of outcomes: run many settings side by side, to see where life boils and where it dies out.", ["D"], Immediate,
            |app| app.toggle_map(), on(|app| app.map.is_some());
        Help: "Help", "List every key.",
            ["F1"], Immediate, |app| app.shown.help ^= true;
    }
    Find {
        WhatIsThis: "What is this?", "Name the object under the pointer, or in the middle of the view.", ["W"], OnDocument,
            |app| app.say_what_this_is();
        Follow: "Follow", "Keep the spaceship under the pointer in the middle of the view.", ["Shift+W"], OnDocument,
            |app| app.toggle_following(), on(|app| app.viewer.is_following());
        FindGlider: "Find a glider", "Look for a glider nearby, and follow it.", ["Shift+G"], OnDocument,
            |app| app.go_to(Centre::Glider)?;
        Liveliest: "Liveliest place", "Go to where most is happening.", ["Shift+L"], OnDocument,
            |app| app.go_to(Centre::Lively)?;
        Oldest: "Oldest cell", "Go to the cell that has lived longest.", ["O"], OnDocument,
            |app| app.go_to(Centre::Oldest)?;
        GoTo: "Go to position", "Go to a cell by its x and y.", ["Ctrl+G"], Immediate,
            |app| app.request = Some(Request::Position);
    }
    Present {
        Gallery: "Scenes", "Choose a scene from the gallery.", ["Shift+S"], Immediate,
            |app| app.shown.gallery ^= true, on(|app| app.shown.gallery);
        Stage: "Stage mode", "Go full screen, with large captions and no panel.",
            ["F11", "P"], Immediate, |app| app.shown.stage ^= true;
        Reveal: "The reveal", "Show only coloured blocks, then step closer until the rules are plain.",
            ["R"], Queued, |app| app.start_tour(Tour::reveal(), false)?;
        NextStep: "Next step", "Start the scene's tour, or glide to its next step.",
            ["PageDown"], Queued, |app| app.move_along_tour(1)?;
        PreviousStep: "Previous step", "Glide to the tour's previous step.",
            ["PageUp"], Queued, |app| app.move_along_tour(-1)?,
            enabled(|app| app.viewer.touring.is_some() || app.shown.is_blank);
        PlayTour: "Play tour", "Let the tour move on by itself, or stop it doing so.",
            ["T"], Queued, |app| app.play_tour()?,
            on(|app| app.viewer.touring.as_ref().is_some_and(|touring| touring.plays_itself));
        AddStep: "Add this view as a step", "Add what is on screen to this universe's tour, with a caption.", ["Shift+T"], Immediate,
            |app| app.request = Some(Request::Caption);
        NextScene: "Next scene", "Open the next built-in scene.", ["N"], Queued,
            |app| app.open_neighbouring_scene(1);
        PreviousScene: "Previous scene", "Open the built-in scene before this one.", ["Shift+N"], Queued,
            |app| app.open_neighbouring_scene(-1);
        Blank: "Blank screen", "Make the screen black, or bring the picture back.", ["B"], Immediate,
            |app| app.shown.is_blank ^= true;
        Sliders: "Sliders", "Show the sliders beside the stage.",
            ["S"], Immediate, |app| app.shown.stage_sliders ^= true;
        Escape: "Leave", "Drop the pattern or selection, or leave the tour, the surface and the stage.",
            ["Escape"], Immediate, |app| app.escape();
    }
}
