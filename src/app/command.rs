//! Everything that a user can ask for. One table gives each action its name and explanation.

use std::path::PathBuf;

use super::editor::Cell;
use super::scene::Scene;
use crate::life::{Chances, Pattern, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Run,
    View,
    Present,
}

impl Menu {
    pub const ALL: [Menu; 5] = [Self::File, Self::Edit, Self::Run, Self::View, Self::Present];
}

macro_rules! actions {
    ($($menu:ident { $($action:ident: $label:literal, $tooltip:literal;)+ })+) => {
        /// A command that needs no argument, and so can sit on a key or in a menu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($($action,)+)+
        }

        impl Action {
            pub const ALL: &[Action] = &[$($(Self::$action,)+)+];

            pub fn menu(self) -> Menu {
                match self { $($(Self::$action)|+ => Menu::$menu,)+ }
            }

            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)+)+ }
            }

            pub fn tooltip(self) -> &'static str {
                match self { $($(Self::$action => $tooltip,)+)+ }
            }
        }
    };
}

actions! {
    File {
        Load: "Load", "Open a pattern, a 0/1 grid, a snapshot or a scene.";
        Save: "Save", "Save the open snapshot in place, or ask where to save.";
        SaveAs: "Save as", "Save under another name or in another format.";
        SaveScene: "Save scene", "Save this universe, its view and its speed as a scene.";
        SavePicture: "Save picture", "Save the view as a PNG.";
        Record: "Record", "Start or stop recording the view as a GIF, MP4 or WebM.";
        ExportCharts: "Export charts", "Save the charts' numbers as CSV.";
        Quit: "Quit", "Close the window.";
    }
    Edit {
        Undo: "Undo", "Go back to just before the last edit.";
        Redo: "Redo", "Return to where Undo left.";
        Draw: "Draw", "Drag to draw. Starting on a live cell, or holding Shift, erases.";
        Select: "Select", "Drag to select a rectangle.";
        Move: "Move", "Drag to pan, and click to toggle a cell.";
        SelectAll: "Select all", "Select the whole universe.";
        Cut: "Cut", "Copy the selection as RLE, and clear it.";
        Copy: "Copy", "Copy the selection as RLE, for Golly or the web.";
        Paste: "Paste", "Pick up the pattern on the clipboard; a click places it.";
        ClearSelection: "Clear selection", "Kill every selected cell.";
        FillSelection: "Fill selection", "Fill the selection at random, at the Fill density.";
        Rotate: "Rotate", "Turn the pattern being placed clockwise.";
        FlipLeftRight: "Flip left-right", "Mirror the pattern being placed from left to right.";
        FlipTopBottom: "Flip top-bottom", "Mirror the pattern being placed from top to bottom.";
        Library: "Library", "Choose a classic pattern to place.";
        Clear: "Clear", "Kill every cell and count from generation 0.";
        Random: "Random", "Add exactly 50 live cells at random within the view.";
        Fill: "Fill", "Start again from a random soup of the chosen density.";
    }
    Run {
        GoStop: "Go or stop", "Start or stop the generations.";
        Step: "Step", "Advance one generation.";
        LargeStep: "Large step", "Advance many generations at once.";
        StepBack: "Back", "Go back one generation.";
        Reset: "Rewind", "Return to the start of this run.";
        Faster: "Faster", "Run more generations a second.";
        Slower: "Slower", "Run fewer generations a second.";
    }
    View {
        ZoomIn: "Zoom in", "Double the size of the cells.";
        ZoomOut: "Zoom out", "Halve the size of the cells.";
        Fit: "Fit", "Show the whole universe.";
        ZoomBlocks: "5 × 5", "Zoom to blocks of 5 × 5 cells.";
        ZoomPixel: "1 : 1", "Zoom to one pixel a cell.";
        ZoomClose: "Close-up", "Zoom in until single cells are large.";
        PanLeft: "Pan left", "Look further left.";
        PanRight: "Pan right", "Look further right.";
        PanUp: "Pan up", "Look further up.";
        PanDown: "Pan down", "Look further down.";
        Lens: "Rule lens", "Close up, show each cell's neighbour count and what will happen to it.";
        Calm: "Calm", "Blend each generation with the last, so that blinkers do not strobe.";
        Charts: "Charts", "Show the population, births, deaths and ages as they change.";
        Help: "Help", "List every key.";
    }
    Present {
        Stage: "Stage mode", "Go full screen, with large captions and no panel.";
        Reveal: "The reveal", "Show only coloured blocks, then step closer until the rules are plain.";
        NextStep: "Next step", "Start the scene's tour, or glide to its next step.";
        PreviousStep: "Previous step", "Glide to the tour's previous step.";
        PlayTour: "Play tour", "Let the tour move on by itself, or stop it doing so.";
        NextScene: "Next scene", "Open the next built-in scene.";
        Sliders: "Sliders", "Show the sliders over the stage.";
        Escape: "Leave", "Drop the pattern or selection, or leave the tour and the stage.";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathPurpose {
    Load,
    Save,
    Scene,
    Picture,
    Film,
    Charts,
}

#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),
    SetChances(Chances),
    /// Any change of rule, topology, seed, size or ages. The chances stay as they are.
    Reshape(Setup),
    SetHistoryBudget {
        mebibytes: u64,
    },
    /// Backwards through history or forwards by running.
    GoToGeneration(u64),
    Toggle(Cell),
    BeginStroke {
        cell: Cell,
        erase: bool,
    },
    ContinueStroke(Cell),
    EndStroke,
    PickUp(Pattern),
    PasteText(String),
    Place(Cell),
    OpenScene(Box<Scene>),
    UsePath(PathPurpose, PathBuf),
    /// Stops a load, a save or a long run.
    Cancel,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}
