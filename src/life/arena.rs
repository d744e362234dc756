//! The arena is the part of a universe that is held in memory. A bounded universe is its own arena.
//! An unbounded one moves into another whenever life comes near an edge, so no cell ever meets one.

use super::random::RUN;
use super::zone::FARTHEST;
use super::{Cell, Rect, Result, Setup, Size, Topology, Zone, refuse};

/// An arena leaves this many empty cells on each side of life, or an eighth of life's own side.
const USUAL_MARGIN: i64 = 512;
const MARGIN_SHARE: i64 = 8;
/// Where memory is short, the margin is halved at most this often.
const MOST_HALVINGS: u32 = 12;
/// Life that is found nearer than this to an edge needs another arena.
const LEAST_CLEARANCE: u64 = 256;
/// An arena that is this many times as large as a new one would be is given up too.
const WASTEFUL: u64 = 4;

/// Says where the cells that are not dead can be. Nothing travels faster than a cell a generation,
/// so one look vouches for later generations too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// They all lay in this zone at `generation`. It is `None` if there were none.
    pub zone: Option<Zone>,
    pub generation: u64,
}

impl Reach {
    pub fn at(self, generation: u64) -> Option<Zone> {
        let generations = generation.saturating_sub(self.generation).min(FARTHEST as u64);
        self.zone.map(|zone| zone.widened(generations as i64))
    }

    /// Allows for cells that are added to `zone` at `generation`.
    pub fn including(self, zone: Zone, generation: u64) -> Self {
        let added = Some(zone).filter(|zone| !zone.is_empty());
        Self { zone: self.at(generation).into_iter().chain(added).reduce(Zone::union), generation }
    }
}

impl Setup {
    pub fn is_bounded(&self) -> bool {
        self.topology.is_bounded()
    }

    pub fn arena(&self) -> Zone {
        Zone::at(self.origin, self.size)
    }

    /// Gives the share of all cells that so many make up, if the cells can be counted.
    pub fn density_of(&self, cells: u64) -> Option<f64> {
        self.is_bounded().then(|| cells as f64 / self.size.cells() as f64)
    }

    /// Takes the span of `open` on each unbounded axis, and the universe's own on any other.
    pub fn along_open_axes(&self, open: Zone) -> Zone {
        let is_open = self.topology.open_axes();
        Zone::spanning(
            [0, 1].map(|axis| if is_open[axis] { open } else { self.arena() }.spans()[axis]),
        )
    }

    /// Gives every position that there is.
    pub fn space(&self) -> Zone {
        self.along_open_axes(Zone::default().widened(FARTHEST))
    }

    /// Gives the part of `zone` that is held, counted from the arena's top left.
    pub fn rect_of(&self, zone: Zone) -> Rect {
        let zone = zone.moved((-self.origin.0, -self.origin.1));
        self.size.clip(zone.corner(), (zone.right, zone.bottom))
    }

    pub fn zone_of(&self, rect: Rect) -> Zone {
        Zone::from(rect).moved(self.origin)
    }

    pub fn position_of(&self, (x, y): (u32, u32)) -> Cell {
        (self.origin.0 + i64::from(x), self.origin.1 + i64::from(y))
    }

    /// Says whether the two have the same positions, whatever their arenas.
    pub fn same_space(&self, other: &Setup) -> bool {
        self.space() == other.space()
    }

    /// Gives these laws in the arena of `other`, if that is in the same space.
    pub fn in_arena_of(self, other: &Setup) -> Self {
        if self.same_space(other) {
            Self { size: other.size, origin: other.origin, ..self }
        } else {
            self
        }
    }

    /// Gives a bounded universe that has these laws, and is as large as this arena.
    pub fn bounded(self) -> Self {
        Self { topology: self.topology.of_the_arena(), origin: (0, 0), ..self }
    }

    /// Counts the generations that cells within `life` are sure to stay in the arena for.
    pub fn clearance(&self, life: Option<Zone>) -> u64 {
        let Some(life) = life else { return u64::MAX };
        let gap = |axis: usize| {
            let ([low, high], [first, end]) = (self.arena().spans()[axis], life.spans()[axis]);
            (first - low).min(high - end).max(0) as u64
        };
        let is_open = self.topology.open_axes();
        (0..2).filter(|&axis| is_open[axis]).map(gap).min().unwrap_or(u64::MAX)
    }

    /// Gives these laws in an arena that leaves at least `margins` beside `life`, and above and below it.
    /// Its sides lie between runs, so that a texel holds the same cells in every arena.
    pub fn with_margins(self, life: Zone, margins: [i64; 2]) -> Result<Self> {
        let span = |axis: usize| {
            let ([low, high], run) = (life.spans()[axis], i64::from(RUN));
            [low - margins[axis], high + margins[axis] + run - 1]
                .map(|end| end.div_euclid(run) * run)
        };
        let arena = self.along_open_axes(Zone::spanning([0, 1].map(span)));
        if !self.space().contains(arena) {
            refuse!(TooLarge, "a position can be at most {FARTHEST} from 0");
        }
        let [width, height] = arena.spans().map(|[low, high]| (high - low) as u128);
        Ok(Self { size: Size::checked(width, height)?, origin: arena.corner(), ..self })
    }

    /// Lists arenas round `life`: first the usual one, and then ever tighter ones.
    pub fn arenas_round(self, life: Zone) -> impl Iterator<Item = Result<Self>> {
        let usual = life.spans().map(|[low, high]| ((high - low) / MARGIN_SHARE).max(USUAL_MARGIN));
        let halved = move |times: u32| usual.map(|margin| (margin >> times).max(1));
        (0..=MOST_HALVINGS).map(move |times| self.with_margins(life, halved(times)))
    }

    /// Gives these laws in the first arena round `life` that a universe can have.
    pub fn round(self, life: Zone) -> Result<Self> {
        self.arenas_round(life).reduce(Result::or).unwrap_or(Ok(self))
    }

    /// Widens `life` on each side where it has eaten into this arena's margin, since it is likely to go on.
    pub fn with_headway(&self, life: Zone) -> Zone {
        let headway = |gap: i64| if gap < USUAL_MARGIN { USUAL_MARGIN } else { 0 };
        Zone::spanning([0, 1].map(|axis| {
            let ([low, high], [first, end]) = (self.arena().spans()[axis], life.spans()[axis]);
            [first - headway(first - low), end + headway(high - end)]
        }))
    }

    /// Says whether `life` has come near an edge, or has left most of the arena empty.
    pub fn needs_another_arena(&self, life: Zone) -> bool {
        let is_wasteful = |usual: Setup| self.size.cells() > WASTEFUL * usual.size.cells();
        self.clearance(Some(life)) < LEAST_CLEARANCE || self.round(life).is_ok_and(is_wasteful)
    }

    /// Gives what is added to each position when the cells of `zone` move into this universe.
    /// They are centred between its edges, and stay where they are on an axis that has none.
    pub fn shift_for(&self, zone: Zone) -> Cell {
        let (x, y) = self.size.centre(zone.size());
        let [is_wide, is_tall] = self.topology.open_axes();
        (if is_wide { 0 } else { x - zone.left }, if is_tall { 0 } else { y - zone.top })
    }
}

impl Topology {
    /// Gives the joins that the arena is stepped with. Life never reaches an open side, so that side
    /// takes whichever join is cheapest.
    pub fn of_the_arena(self) -> Topology {
        match self {
            Self::Unbounded | Self::Tube { is_joined: true, .. } => Self::TORUS,
            Self::Tube { is_joined: false, .. } => Self::Plane,
            bounded => bounded,
        }
    }
}
