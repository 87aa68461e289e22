//! What builtin functions and the containers' methods do, told by name.

/// How a library function treats its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Builtin {
    Print,
    Input,
    /// Depends on a container's size alone.
    Length,
    /// Looks at no contents.
    Shallow,
    /// Gives a new container or iterator with the same items.
    Copy,
    /// The same, but the order depends on them all.
    Sort,
    Enumerate,
    Zip,
    /// Gives one of its arguments, or an item of one.
    Pick,
    /// Reads its arguments and changes nothing.
    Pure,
    /// May read and change any argument.
    Unknown,
}

const PURE_FUNCTIONS: &str = "abs all any ascii bin bool bytes chr complex deepcopy dict dir divmod dump dumps eval \
    filter float format frozenset hasattr hash hex int loads map mean median oct open ord pow pprint randint range \
    repr round sample set sqrt str sum vars Counter";
const PURE_MODULES: &str = "collections copy csv datetime functools itertools json math numpy np os pprint re \
    statistics string sys textwrap time";
const OTHER_BUILTINS: &str = "__name__ __file__ bytearray classmethod delattr exec exit globals help locals object \
    property quit setattr slice staticmethod Exception NotImplemented";

fn lists(words: &str, name: &str) -> bool {
    words.split_ascii_whitespace().any(|word| word == name)
}

impl Builtin {
    /// `owner` is the name before the dot, if any.
    pub(super) fn named(owner: Option<&str>, name: &str) -> Self {
        match (owner, name) {
            (_, "choice") | (None, "max" | "min" | "next" | "getattr") => Self::Pick,
            (Some("copy"), "copy") => Self::Copy,
            (Some("random"), _) if name != "shuffle" => Self::Pure,
            (Some(owner), _) if lists(PURE_MODULES, owner) || name.starts_with("assert") => Self::Pure,
            (Some(_), _) => Self::Unknown,
            (_, "print") => Self::Print,
            (_, "input") => Self::Input,
            (_, "len") => Self::Length,
            (_, "type" | "id" | "isinstance" | "issubclass" | "callable" | "super") => Self::Shallow,
            (_, "list" | "tuple" | "reversed" | "iter" | "deque") => Self::Copy,
            (_, "sorted") => Self::Sort,
            (_, "enumerate") => Self::Enumerate,
            (_, "zip") => Self::Zip,
            _ if lists(PURE_FUNCTIONS, name) || name.ends_with("Error") => Self::Pure,
            _ => Self::Unknown,
        }
    }

    /// Whether reading the name can succeed though the program never bound it.
    pub(super) fn exists(name: &str) -> bool {
        Self::named(None, name) != Self::Unknown || lists(OTHER_BUILTINS, name)
    }
}

/// A method of `list`, `deque`, `dict` or `set`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Method {
    Append,
    Prepend,
    Extend,
    Insert,
    Pop,
    PopFirst,
    Remove,
    Clear,
    Reorder,
    Add,
    Update,
    SetDefault,
    /// May change its receiver in any way.
    Changes,
    Get,
    Copy,
    /// `keys` or `values`.
    View,
    Items,
    Reads,
    Unknown,
}

impl Method {
    pub(super) fn named(name: &str) -> Self {
        match name {
            "append" => Self::Append,
            "appendleft" => Self::Prepend,
            "extend" => Self::Extend,
            "insert" => Self::Insert,
            "pop" => Self::Pop,
            "popleft" => Self::PopFirst,
            "remove" | "discard" => Self::Remove,
            "clear" => Self::Clear,
            "sort" | "reverse" | "rotate" => Self::Reorder,
            "add" => Self::Add,
            "update" => Self::Update,
            "setdefault" => Self::SetDefault,
            "popitem" | "subtract" => Self::Changes,
            "get" => Self::Get,
            "copy" => Self::Copy,
            "keys" | "values" => Self::View,
            "items" => Self::Items,
            "count"
            | "index"
            | "most_common"
            | "union"
            | "intersection"
            | "difference"
            | "symmetric_difference"
            | "issubset"
            | "issuperset"
            | "isdisjoint"
            | "elements"
            | "total" => Self::Reads,
            _ => Self::Unknown,
        }
    }

    pub(super) fn mutates(self) -> bool {
        self as u8 <= Self::Changes as u8
    }
}
