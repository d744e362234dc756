//! The header of a list of positions, such as `x,y` or `id,row,col,alive`.

use super::kinds::MARKS;
use crate::formats::alphabet::whole_number;
use crate::formats::statements::bare;
use crate::formats::text::{DELIMITERS, Line, is_padding};
use crate::options::file::Order;

const LONGEST_HEADER: usize = 1000;

/// What a column, or a key of a JSON object, holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Across,
    Down,
    State,
    Time,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::State, Self::Time];

    /// The first is the plainest.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Across => &["x", "j", "c", "col", "column", "posx", "xpos", "cellx"],
            Self::Down => &["y", "i", "r", "row", "posy", "ypos", "celly"],
            Self::State => &["state", "alive", "live", "isalive", "status", "value", "val"],
            Self::Time => &["generation", "gen", "step", "frame", "time", "t", "tick"],
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = bare(name);
        Self::ALL.into_iter().find(|role| role.names().contains(&name.as_str()))
    }
}

/// Where each role lies among the fields of a line.
#[derive(Clone, Copy)]
pub struct Columns {
    pub across: usize,
    pub down: usize,
    pub state: Option<usize>,
    pub time: Option<usize>,
    pub count: usize,
}

impl Columns {
    pub fn named_by(line: Line<'_>) -> Option<Self> {
        let text = line.text.trim_start_matches(MARKS).trim_matches(' ');
        if text.len() > LONGEST_HEADER {
            return None;
        }
        let names = fields_of(text);
        // A sheet may letter its columns from A on.
        if names.len() > 4 && names.iter().all(|name| bare(name).len() <= 1) {
            return None;
        }
        let roles: Vec<Option<Role>> = names.into_iter().map(Role::named).collect();
        let only = |role: Role| {
            let mut places = (0..roles.len()).filter(|&place| roles[place] == Some(role));
            places.next().filter(|_| places.next().is_none())
        };
        Some(Self {
            across: only(Role::Across)?,
            down: only(Role::Down)?,
            state: only(Role::State),
            time: only(Role::Time),
            count: roles.len(),
        })
    }

    /// Says whether a line is laid out as an entry is. It may have words in some columns, or a slip.
    pub fn could_have(self, line: Line<'_>) -> bool {
        let fields = fields_of(line.text);
        let is_number = |place: usize| {
            fields
                .get(place)
                .is_some_and(|field| whole_number(field.trim_matches(is_padding)).is_some())
        };
        let is_a_total = fields.first().is_some_and(|field| bare(field).starts_with("total"));
        let [has_x, has_y] = [self.across, self.down].map(is_number);
        (has_x && has_y) || ((has_x || has_y) && fields.len() == self.count && !is_a_total)
    }

    pub fn order(self) -> Order {
        if self.across < self.down { Order::Xy } else { Order::Yx }
    }
}

fn fields_of(text: &str) -> Vec<&str> {
    match DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter)) {
        Some(delimiter) => text.split(delimiter).take(LONGEST_HEADER).collect(),
        None => text.split_whitespace().take(LONGEST_HEADER).collect(),
    }
}
