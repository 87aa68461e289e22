//! Declares a stored type together with its conversions from and to a working type.

use std::ops::Range;

/// The form in which a working value is kept in a file.
pub(super) trait Stores<Working> {
    fn store(working: &Working) -> Self;
    fn restore(self) -> Working;
}

impl<W, S: Stores<W>> Stores<Option<W>> for Option<S> {
    fn store(working: &Option<W>) -> Self {
        working.as_ref().map(S::store)
    }

    fn restore(self) -> Option<W> {
        self.map(S::restore)
    }
}

impl<W, S: Stores<W>> Stores<Vec<W>> for Vec<S> {
    fn store(working: &Vec<W>) -> Self {
        working.iter().map(S::store).collect()
    }

    fn restore(self) -> Vec<W> {
        self.into_iter().map(S::restore).collect()
    }
}

/// `stored: working = |working| stored, |stored| working`.
macro_rules! converted {
    ($($stored:ty: $working:ty = $store:expr, $restore:expr;)*) => {$(
        impl Stores<$working> for $stored {
            fn store(working: &$working) -> Self {
                ($store as fn(&$working) -> Self)(working)
            }

            fn restore(self) -> $working {
                ($restore as fn(Self) -> $working)(self)
            }
        }
    )*};
}

macro_rules! unchanged {
    ($($plain:ty),*) => { converted! { $($plain: $plain = Clone::clone, |stored| stored;)* } };
}

unchanged!(bool, u8, u32, u64, usize, i32, i64, f64, String, (u8, u8), (f64, u32), Range<usize>);

/// Structs. The fields after `unsaved` are left out, and come back as their defaults.
macro_rules! records {
    ($($(#[$extra:meta])* $name:ident for $working:path {
        $($(#[$rule:meta])* $field:ident: $stored:ty),* $(,)? $(; unsaved $($unsaved:ident),*)?
    })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$extra])*
        pub(crate) struct $name {
            $($(#[$rule])* $field: $stored),*
        }

        impl Stores<$working> for $name {
            fn store(working: &$working) -> Self {
                Self { $($field: Stores::store(&working.$field)),* }
            }

            fn restore(self) -> $working {
                $working { $($field: self.$field.restore(),)* $($($unsaved: Default::default()),*)? }
            }
        }
    )*};
}

/// Enums. A variant may hold one value, written `Killed(signal: i32)`.
macro_rules! choices {
    ($($(#[$spelling:meta])* $name:ident for $working:ty {
        $($(#[$rule:meta])* $variant:ident $(($value:ident: $stored:ty))?),* $(,)?
    })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$spelling])*
        enum $name {
            $($(#[$rule])* $variant $(($stored))?),*
        }

        impl Stores<$working> for $name {
            fn store(working: &$working) -> Self {
                type Working = $working;
                match working {
                    $(Working::$variant $(($value))? => Self::$variant $((Stores::store($value)))?),*
                }
            }

            fn restore(self) -> $working {
                type Working = $working;
                match self {
                    $(Self::$variant $(($value))? => Working::$variant $(($value.restore()))?),*
                }
            }
        }
    )*};
}

pub(super) use {choices, converted, records};
