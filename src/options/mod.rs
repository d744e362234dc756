//! What a user can ask for, declared once.
//!
//! The command line, scenes, tour steps, links and preferences all read these declarations. Every
//! field is optional, so a set of options is one layer, and [`Options::or`] puts it over another.

mod climate;
pub mod file;
mod launch;
pub mod notation;
pub mod twins;
pub mod universe;
mod view;

pub use self::file::FileOptions;
pub use self::launch::LaunchOptions;
pub use self::twins::TwinOptions;
pub use self::universe::UniverseOptions;
pub use self::view::ViewOptions;
use crate::life::Result;

/// What a front end needs to know to offer one option.
pub struct Declaration {
    pub name: &'static str,
    /// This stands for the value in help, as `CHANCE` does in `--death <CHANCE>`.
    pub placeholder: &'static str,
    pub help: &'static str,
}

impl Declaration {
    pub fn is_flag(&self) -> bool {
        self.placeholder == notation::FLAG.placeholder
    }
}

/// One layer of options. [`options!`] implements it.
pub trait Options: Clone + Default + PartialEq {
    const DECLARATIONS: &'static [Declaration];

    /// Reads the value of the option called `name`. Returns false if there is no such option.
    fn set(&mut self, name: &str, text: &str) -> Result<bool>;

    /// Lists the options that are set, as [`Self::set`] would read them back.
    fn spelled(&self) -> Vec<(&'static str, String)>;

    /// Takes from `lower` whatever is not set here.
    fn or(self, lower: Self) -> Self;

    /// Leaves out whatever has the same value in `usual`.
    fn differing_from(self, usual: Self) -> Self;

    /// Leaves out whatever `other` sets.
    fn except(self, other: Self) -> Self;
}

/// Declares a struct of options. Each has its help, its field and type, its name and its notation.
macro_rules! options {
    (
        $(#[$about:meta])*
        pub struct $options:ident {
            $(#[doc = $help:literal] $field:ident: $type:ty = $name:literal in $notation:expr,)+
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $options {
            $(#[doc = $help] pub $field: Option<$type>,)+
        }

        impl $crate::options::Options for $options {
            const DECLARATIONS: &'static [$crate::options::Declaration] = &[$(
                $crate::options::Declaration {
                    name: $name,
                    placeholder: $notation.placeholder,
                    help: $help.trim_ascii(),
                },
            )+];

            fn set(&mut self, name: &str, text: &str) -> $crate::life::Result<bool> {
                match name {
                    $($name => self.$field = Some(($notation.parse)(text)?),)+
                    _ => return Ok(false),
                }
                Ok(true)
            }

            fn spelled(&self) -> Vec<(&'static str, String)> {
                let all = [$(self.$field.clone().map(|value| ($name, ($notation.spell)(value))),)+];
                all.into_iter().flatten().collect()
            }

            fn or(self, lower: Self) -> Self {
                Self { $($field: self.$field.or(lower.$field),)+ }
            }

            fn differing_from(self, usual: Self) -> Self {
                Self { $($field: self.$field.filter(|own| Some(own) != usual.$field.as_ref()),)+ }
            }

            fn except(self, other: Self) -> Self {
                Self { $($field: self.$field.filter(|_| other.$field.is_none()),)+ }
            }
        }
    };
}
pub(crate) use options;
