//! Working out how a line should have been split.

use super::found::Found;
use super::node::Node;
use super::rewrite::Fix;
use super::seen::Seen;

/// The separator that would cut `text` into `wanted` pieces, as an argument list for `split`.
pub(crate) fn separator_for(text: &str, wanted: impl Fn(usize) -> bool) -> Option<String> {
    let separator = [",", ";", ":", "\t", "|", "-", "/", "="]
        .into_iter()
        .find(|it| text.contains(it) && wanted(text.split(it).count()));
    let by_spaces = || wanted(text.split_whitespace().count()).then(String::new);
    separator.map(|separator| format!("{separator:?}")).or_else(by_spaces)
}

/// Blames the separator of a `split`, or a missing check for blank lines, whichever the text suggests.
pub(crate) fn mend_split(
    found: &mut Found,
    split: Seen,
    user: Node,
    wanted: impl Fn(usize) -> bool,
) -> Option<()> {
    let call = split.node();
    let text = split.part(call.receiver()?)?;
    let statement = call.statement();
    if let Some(separator) = separator_for(text.string()?, wanted) {
        let place = call.argument(0).filter(|_| !separator.is_empty()).unwrap_or(call);
        found.at(place, 0.8, call.set_arguments([separator]));
    } else if call.loops().next().is_some() {
        let is_blank = text.string()?.trim().is_empty();
        let lines = text.turn_of().map(|(_, lines)| lines.origin().node());
        if let Some(lines) =
            lines.filter(|it| is_blank && it.inside(&["split"]).and_then(Node::string) == Some("\n"))
        {
            found.at(lines, 0.65, lines.replace(format!("{}.splitlines()", lines.receiver()?.atom())));
        }
        let skip = format!("if not {}.strip():\n{}continue", text.node().atom(), call.indent_step());
        found.before(statement, if is_blank { 0.6 } else { 0.25 }, if is_blank { &skip } else { "" });
        found.at(user.statement(), 0.4, Fix::new());
    } else {
        found.at(call, 0.3, Fix::new());
        found.at(user.statement(), 0.3, Fix::new());
    }
    Some(())
}
