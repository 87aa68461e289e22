//! The methods of `list`, `deque`, `dict`, `Counter` and `set` that change their object.

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    None,
    Item,
}

fn changer(method: &str) -> Option<Gives> {
    match method {
        "pop" | "popleft" | "popitem" | "setdefault" => Some(Gives::Item),
        "append" | "appendleft" | "extend" | "extendleft" | "insert" | "remove" | "clear" => {
            Some(Gives::None)
        }
        "sort" | "reverse" | "rotate" | "add" | "discard" | "update" | "subtract" => Some(Gives::None),
        "difference_update" | "intersection_update" | "symmetric_difference_update" => Some(Gives::None),
        _ => None,
    }
}

pub(crate) fn changes_in_place(method: &str) -> bool {
    changer(method).is_some()
}

/// Whether the method changes its object and gives `None`, as `sort` does.
pub(crate) fn changes_and_gives_none(method: &str) -> bool {
    changer(method) == Some(Gives::None)
}
