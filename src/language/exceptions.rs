//! The exceptions that rootward tells apart.

use strum::{Display, EnumString, IntoStaticStr};

/// A class of exception, under Python's own name for it. A subclass is not of its base's kind.
#[derive(Clone, Copy, Debug, Display, EnumString, IntoStaticStr, PartialEq, Eq)]
pub(crate) enum ExceptionKind {
    AssertionError,
    AttributeError,
    EOFError,
    Exception,
    /// What `pytest.fail` raises.
    Failed,
    FileNotFoundError,
    ImportError,
    IndentationError,
    IndexError,
    IsADirectoryError,
    JSONDecodeError,
    KeyError,
    KeyboardInterrupt,
    MemoryError,
    ModuleNotFoundError,
    NameError,
    NotADirectoryError,
    NotImplementedError,
    OverflowError,
    PermissionError,
    RecursionError,
    RuntimeError,
    StatisticsError,
    StopIteration,
    SyntaxError,
    SystemExit,
    TabError,
    TclError,
    TypeError,
    UnboundLocalError,
    UnicodeDecodeError,
    UnsupportedOperation,
    ValueError,
    ZeroDivisionError,
    /// Any other class, such as one of the student's own.
    Other,
}

impl ExceptionKind {
    /// From a class's `__name__`.
    pub(crate) fn named(type_name: &str) -> Self {
        type_name.parse().unwrap_or(Self::Other)
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it says that a name has no value.
    pub(crate) fn is_missing_name(self) -> bool {
        matches!(self, Self::NameError | Self::UnboundLocalError)
    }

    /// Whether it comes of a fault in the code, and hardly ever of bad data.
    pub(crate) fn is_fault_of_code(self) -> bool {
        self.is_missing_name() || matches!(self, Self::TypeError | Self::AttributeError)
    }

    /// Whether a program might fairly catch it to deal with a bad answer.
    pub(crate) fn may_come_of_input(self) -> bool {
        !self.is_fault_of_code() && self != Self::IndexError
    }
}

#[cfg(test)]
mod tests {
    use super::ExceptionKind;

    #[test]
    fn a_kind_has_pythons_name() {
        assert_eq!(ExceptionKind::named("EOFError"), ExceptionKind::EOFError);
        assert_eq!(ExceptionKind::JSONDecodeError.name(), "JSONDecodeError");
        assert_eq!(ExceptionKind::named("OutOfStock"), ExceptionKind::Other);
    }
}
