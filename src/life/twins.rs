//! A universe may be split into twins, which step together and can be compared.

use strum::Display;

/// One of two twins. A universe that has no twin counts as A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Twin {
    #[default]
    A,
    B,
}

impl Twin {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A value for a universe, and another for its twin if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerTwin<T> {
    pub a: T,
    pub b: Option<T>,
}

impl<T> PerTwin<T> {
    pub fn single(a: T) -> Self {
        Self { a, b: None }
    }

    pub fn are_twins(&self) -> bool {
        self.b.is_some()
    }

    /// Where there is only one value, it stands for either twin.
    pub fn get(&self, twin: Twin) -> &T {
        self.b.as_ref().filter(|_| twin == Twin::B).unwrap_or(&self.a)
    }

    pub fn get_mut(&mut self, twin: Twin) -> &mut T {
        self.b.as_mut().filter(|_| twin == Twin::B).unwrap_or(&mut self.a)
    }

    pub fn both(&self) -> Option<[&T; 2]> {
        Some([&self.a, self.b.as_ref()?])
    }

    pub fn twins(&self) -> impl Iterator<Item = Twin> + use<T> {
        Twin::BOTH.into_iter().take(1 + usize::from(self.are_twins()))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        [&self.a].into_iter().chain(&self.b)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        [&mut self.a].into_iter().chain(&mut self.b)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Twin, &T)> {
        self.twins().zip(self.values())
    }

    pub fn map<'a, U>(&'a self, mut change: impl FnMut(Twin, &'a T) -> U) -> PerTwin<U> {
        PerTwin { a: change(Twin::A, &self.a), b: self.b.as_ref().map(|b| change(Twin::B, b)) }
    }

    pub fn try_map<'a, U, E>(
        &'a self,
        mut change: impl FnMut(Twin, &'a T) -> Result<U, E>,
    ) -> Result<PerTwin<U>, E> {
        let a = change(Twin::A, &self.a)?;
        Ok(PerTwin { a, b: self.b.as_ref().map(|b| change(Twin::B, b)).transpose()? })
    }

    /// Drops the other twin's value.
    pub fn keep(&mut self, twin: Twin) {
        if let Some(b) = self.b.take().filter(|_| twin == Twin::B) {
            self.a = b;
        }
    }
}
