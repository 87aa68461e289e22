//! Columns that are not there, or do not hold what they seem to.

use super::picture::values_at;
use crate::language::has_same_digits;
use crate::mistakes::kit::prelude::*;
use crate::run::TextColumn;
use crate::text::words::list;

pub(super) const ENTRIES: &[Mistake] = &[
    NO_SUCH_COLUMN,
    NO_SUCH_ROW,
    COLUMNS_NOT_LISTED,
    NUMBERS_READ_AS_TEXT,
    TEXT_IN_CALCULATION,
    COLUMN_FOR_ONE_VALUE,
];

const MOST_NAMED: usize = 8;

fn named(columns: &[&str]) -> String {
    let mut names: Vec<_> = columns.iter().take(MOST_NAMED).map(|name| format!("'{name}'")).collect();
    names.extend((columns.len() > MOST_NAMED).then(|| format!("{} more", columns.len() - MOST_NAMED)));
    list(&names)
}

/// The name that a failed lookup wanted, and where it is written.
fn wanted<'a>(scene: &Scene<'a>, failure: Seen<'a>) -> Option<(&'a str, Node<'a>)> {
    if let Some((attribute, _)) = missing_attribute(scene) {
        return attribute.call().is_none().then_some((attribute.name(), attribute));
    }
    // A dictionary's key and a group's name may come from a table too, and are none of its columns.
    (scene.run.exception.as_ref()?.in_library && !failure.node().calls(&["get_group", "xs"])).then_some(())?;
    let message = scene.message().trim_matches(['"', '\'']);
    let is_named = |name: &str| {
        let is_last = message.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with(": "));
        !name.is_empty() && (is_last || message.contains(&format!("'{name}'")))
    };
    failure.linked(Reason::Operand).map(Seen::origin).find_map(|given| match given.string() {
        Some(name) => is_named(name).then(|| (name, given.node())),
        None if given.is(ValueKind::Other) || given.is(ValueKind::Function) => None,
        None => given.node().subtree().find_map(|it| Some((it.string().filter(|name| is_named(name))?, it))),
    })
}

/// The call that read a table from a file.
fn reading<'a>(scene: &Scene<'a>) -> Option<Node<'a>> {
    scene.causes().map(Seen::node).find(|call| call.is(Kind::Call) && call.callee().starts_with("read_"))
}

const NO_SUCH_COLUMN: Mistake = Mistake {
    name: "no-such-column",
    summary: "asked a table for a column that it does not have",
    recognise: |scene| {
        let failure = scene.raised(&[KeyError, AttributeError])?;
        let (name, written) = wanted(scene, failure)?;
        let (values, labels) = (values_at(failure), &scene.run.exception.as_ref()?.known_names);
        let is_row =
            |it: &&Seen| it.type_name() == "Series" && scene.has_raised(KeyError) && !labels.is_empty();
        let (table, (columns, index)) = match values.first().filter(is_row) {
            Some(&row) => (row, (labels.iter().map(String::as_str).collect(), Vec::new())),
            None if written.is(Kind::Attribute) => (*values.first()?, values.first()?.columns()?),
            None if is_row_label(failure.node(), written) || values.first()?.type_name() == "Series" => {
                return None;
            }
            None => values
                .iter()
                .find_map(|&it| Some((it, it.columns().filter(|all| !all.0.contains(&name))?)))?,
        };
        let noun = if table.type_name() == "Series" { "label" } else { "column" };
        let lacks =
            format!("On line {}, {} has no {noun} '{name}'.", failure.node().line(), table.node().brief());
        let lost = column_lost(scene, table, name, (&columns, &index));
        let alike = columns.iter().copied().filter(|it| has_same_digits(name, it));
        if let Some(meant) = meant_by(name, alike).filter(|_| lost.is_none()) {
            return nearly_named(scene, lacks, written, meant);
        }
        if let Some(found) = one_wide_column(scene, &lacks, name, &columns) {
            return Some(found);
        }
        // Any other attribute is more likely a method.
        (!written.is(Kind::Attribute) || !labels.iter().any(|it| is_typo(name, it))).then_some(())?;
        let listed = if columns.is_empty() { String::new() } else { format!(" It has {}.", named(&columns)) };
        match lost {
            Some((cause, why)) => {
                let observation = format!("{lacks}{listed} It is that way from line {} on.", cause.line());
                let mut found = Found::new(
                    observation,
                    format!("What does line {} do with '{name}'?", cause.line()),
                    why,
                );
                found.at(written, 0.6, Fix::new());
                found.ending_at(cause, 0.85, Fix::new())
            }
            None => Found::new(
                lacks + &listed,
                "Which of them holds what you want, or should an earlier line have made it?",
                format!("A {noun} is found only by its exact name, and only once the table has it."),
            )
            .ending_at(written, 0.75, Fix::new()),
        }
    },
};

/// In `table.loc[row, column]` and `table.drop(row)`, a name is looked for among the rows.
fn is_row_label(failure: Node, written: Node) -> bool {
    let is_second = |index: Node| index.is(Kind::Tuple) && !index.at(index.children[0]).contains(written);
    let is_located = |(owner, index): (Node, Node)| {
        matches!(owner.name(), "loc" | "at") && owner.is(Kind::Attribute) && !is_second(index)
    };
    let names_axis = failure.children(Role::Keywords).any(|it| matches!(it.name(), "axis" | "columns"));
    failure.indexing().is_some_and(is_located) || failure.calls(&["drop"]) && !names_axis
}

fn nearly_named(scene: &Scene, lacks: String, written: Node, meant: &str) -> Option<Found> {
    let has_space = meant != meant.trim();
    let mut found = Found::new(
        format!("{lacks} It has '{meant}'{}.", if has_space { ", with a space in the name" } else { "" }),
        "Are the two names exactly the same?",
        "Every letter, capital and space of a name counts, and a file's headings are taken just as they are written.",
    );
    let fix = match written.child(Role::Value).filter(|_| written.is(Kind::Attribute)) {
        Some(table) => written.replace(format!("{table}[\"{meant}\"]")),
        None => only_if(
            written.string().is_some() && !meant.contains('"'),
            written.replace(format!("\"{meant}\"")),
        ),
    };
    if let Some(call) = reading(scene).filter(|call| meant.starts_with(' ') && call.calls(&["read_csv"])) {
        found.at(call, 0.9, with_keyword(call, "skipinitialspace=True"));
    }
    found.ending_at(written, 0.9, fix)
}

fn with_keyword(call: Node, keyword: &str) -> Fix {
    match call.children.iter().skip(1).map(|&id| call.at(id)).max_by_key(|it| it.bytes.end) {
        Some(last) => call.splice(last.bytes.end..last.bytes.end, format!(", {keyword}")),
        None => call.splice(call.bytes.end - 1..call.bytes.end - 1, keyword),
    }
}

fn one_wide_column(scene: &Scene, lacks: &str, name: &str, columns: &[&str]) -> Option<Found> {
    let (&[only], call) = (columns, reading(scene)?) else { return None };
    let separator = [";", "\\t", "|", ","].into_iter().find(|&it| only.split(it).any(|part| part == name))?;
    Found::new(
        format!("{lacks} Line {} read the whole heading as one column, '{only}'.", call.line()),
        "What stands between the fields in the file?",
        "A line is cut into columns at one separator, which is a comma unless the call names another.",
    )
    .ending_at(call, 0.92, with_keyword(call, &format!("sep=\"{separator}\"")))
}

/// The step after which a table no longer had a column, and why.
fn column_lost<'a>(
    scene: &Scene<'a>,
    table: Seen<'a>,
    name: &str,
    (columns, index): (&[&str], &[&str]),
) -> Option<(Node<'a>, &'static str)> {
    let has_it = |it: Seen| it.columns().map(|(columns, _)| columns.contains(&name));
    let is_loss = |step: &Seen| {
        let is_step = step.action == Action::Mutated || step.origin().id == step.id;
        let inputs = || values_at(*step).into_iter().filter(|it| it.id < step.id);
        is_step
            && step.id <= table.id
            && has_it(*step) == Some(false)
            && inputs().any(|it| has_it(it) == Some(true))
    };
    let step = scene.causes().take(MOST_MOMENTS).find(is_loss);
    let why = match () {
        _ if index.contains(&name) => {
            "It has become the index, which labels the rows and is no longer one of the columns."
        }
        _ if columns.contains(&format!("{name}_x").as_str()) => {
            "Where both tables of a merge have a column of one name, each gets an ending to tell them apart."
        }
        _ => step.map(
            |_| "The table had that column before, and this step left it out or gave it another name.",
        )?,
    };
    Some((step.unwrap_or(table.origin()).node(), why))
}

const NO_SUCH_ROW: Mistake = Mistake {
    name: "no-such-row",
    summary: "asked for a row that a filter had left out",
    recognise: |scene| {
        let failure = scene.raised(&[KeyError, IndexError])?;
        let (_, index) = failure.indexing().filter(|(_, index)| index.is(ValueKind::Int))?;
        let is_filter = |it: &Seen| it.is_table() && it.indexing().is_some_and(|(_, by)| by.is_table());
        let rows = values_at(failure).into_iter().find(|it| it.is_table())?.shape()?.first().copied()?;
        let leaves_them = |it: &Seen| it.shape().is_some_and(|shape| shape.first() == Some(&rows));
        let filter = scene.causes().take(MOST_MOMENTS).filter(is_filter).find(leaves_them)?.node();
        let (node, test) = (failure.node(), filter.indexing()?.1);
        let kept = format!(
            "Line {} asks for row {}, and {} on line {} kept {}.",
            node.line(),
            index.shown(),
            test.brief(),
            filter.line(),
            counted(rows, "row")
        );
        match rows {
            0 => Found::new(
                kept,
                "Is there a row for which that is true?",
                "A filter that nothing passes is no error: it gives an empty table.",
            )
            .ending_at(test, 0.85, Fix::new()),
            _ if scene.has_raised(KeyError) => Found::new(
                kept,
                "Is that number a position, or a label?",
                "Rows keep their old labels after a filter, and this lookup goes by label.",
            )
            .ending_at(
                node,
                0.85,
                only_if(
                    node.indexing()?.0.latest()?.type_name() == "Series",
                    node.indexing()?.0.append(".iloc"),
                ),
            ),
            _ => None,
        }
    },
};

const COLUMNS_NOT_LISTED: Mistake = Mistake {
    name: "columns-not-in-a-list",
    summary: "asked for several columns without a list, or for a column among the rows",
    recognise: |scene| {
        let failure = scene.raised(&[KeyError, ValueError])?;
        let (node, (table, (columns, _))) =
            (failure.node(), values_at(failure).into_iter().find_map(|it| Some((it, it.columns()?)))?);
        let is_column = |it: Node| it.string().is_some_and(|name| columns.contains(&name));
        let has = format!("{} has the columns {}.", table.node().brief(), named(&columns));
        if let Some(first) =
            node.argument(0).filter(|it| is_row_label(node, *it) && scene.has_raised(KeyError))
        {
            (is_column(first) || first.children(Role::Elts).any(is_column)).then_some(())?;
            return Found::new(
                format!("Line {} looks for {} among the rows. {has}", node.line(), first.brief()),
                "Is that the label of a row, or of a column?",
                "drop() takes rows away, unless it is told that the names are those of columns.",
            )
            .ending_at(node, 0.92, first.replace(format!("columns={first}")));
        }
        let (owner, index) = node.indexing().filter(|(_, index)| index.is(Kind::Tuple))?;
        (!owner.is(Kind::Attribute) && index.children(Role::Elts).all(is_column)).then_some(())?;
        let names: Vec<_> = index.children(Role::Elts).map(Node::text).collect();
        Found::new(
            format!("Line {} asks for a single column named {}. {has}", node.line(), index.brief()),
            "How many things stand between the square brackets?",
            "They take one thing: the name of a column, or a list of names.",
        )
        .ending_at(index, 0.92, index.replace(format!("[{}]", names.join(", "))))
    },
};

/// Whether the message blames text.
fn stumbled_on_text<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    let words = ["str", "convert", "numeric", "object", "literal", "sequence"];
    scene.raised(&[TypeError, ValueError]).filter(|_| words.iter().any(|it| scene.message().contains(it)))
}

/// A column of text that the failed operation worked on, and the code that gives it.
fn text_column<'a>(scene: &Scene<'a>, failure: Seen<'a>) -> Option<(&'a TextColumn, Node<'a>)> {
    let known = |name: &str| scene.run.surroundings.text_columns.iter().find(|it| it.name == name);
    let direct = |it: Seen<'a>| Some((known(it.column_of_text()?.0)?, it.origin().node()));
    failure.linked(Reason::Operand).find_map(|value| {
        let made = value.origin();
        let summed = || direct(made.part(made.node().receiver().filter(|_| value.is(ValueKind::Str))?)?);
        let grouped = || made.node().indexing().filter(|_| value.type_name() == "SeriesGroupBy");
        direct(value).or_else(summed).or_else(|| Some((known(grouped()?.1.string()?)?, made.node())))
    })
}

const NUMBERS_READ_AS_TEXT: Mistake = Mistake {
    name: "column-of-numbers-is-text",
    summary: "calculated with a column whose numbers had been read as text",
    recognise: |scene| {
        let Some(failure) = stumbled_on_text(scene) else {
            return sightings(scene, &[Kind::Call, Kind::BinOp], texts_added);
        };
        let Some((column, place)) = text_column(scene, failure).filter(|(column, _)| column.spells_numbers)
        else {
            return scene.causes().take(MOST_MOMENTS).find_map(|cause| texts_added(cause.node()));
        };
        let example = column.odd.as_ref().map(|odd| format!(" One of its entries is '{odd}'."));
        let mut found = Found::new(
            format!(
                "On line {}, {} holds text, not numbers.{}",
                place.line(),
                place.brief(),
                example.unwrap_or_default()
            ),
            "What kind of value is each entry of that column?",
            match column.odd {
                Some(_) => "If even one entry is not a plain number, pandas keeps the whole column as text.",
                None => "Digits in quotes are text, and stay so until they are converted.",
            },
        );
        if let Some(call) = reading(scene) {
            found.at(call, 0.55, Fix::new());
        }
        // Turning '$5' into a missing value would stop the crash and lose the data.
        let is_word = column.odd.as_ref().is_none_or(|odd| !odd.contains(|it: char| it.is_ascii_digit()));
        let import = place.module().subtree().find(|it| it.is(Kind::Alias) && it.name() == "pandas");
        let fix = import
            .and_then(Node::bound_name)
            .filter(|_| is_word && place.value().is_some_and(|it| it.type_name == "Series"));
        let fix = fix.map(|pandas| place.replace(format!("{pandas}.to_numeric({place}, errors=\"coerce\")")));
        found.ending_at(place, 0.9, fix.unwrap_or_default())
    },
};

/// A sum or product of a column of text, which Python allows.
fn texts_added(node: Node) -> Option<Found> {
    let result = node.latest().filter(|_| node.calls(&["sum"]) || node.operator() == Some(Operator::Mult))?;
    let is_number =
        |item: &&&str| item.trim_matches(['$', '€', '£', '%', ' ']).replace(',', "").parse::<f64>().is_ok();
    let (column, example) = result.linked(Reason::Operand).find_map(|column| {
        let items = column.column_of_text()?.1;
        Some((
            column.node(),
            *items.first().filter(|_| 2 * items.iter().filter(is_number).count() > items.len())?,
        ))
    })?;
    Found::new(
        format!("On line {}, {} holds text such as '{example}', not numbers.", node.line(), column.brief()),
        format!("What did {} make of that?", node.brief()),
        "Adding texts joins them, and multiplying a text repeats it.",
    )
    .ending_at(column, 0.9, Fix::new())
}

const TEXT_IN_CALCULATION: Mistake = Mistake {
    name: "calculation-on-text-column",
    summary: "calculated over a whole table, although some of its columns hold text",
    recognise: |scene| {
        let failure = stumbled_on_text(scene)?;
        let call =
            Some(failure.node()).filter(|it| it.calls(&["mean", "median", "std", "var", "corr", "cov"]))?;
        let owner = failure.part(call.receiver()?).filter(|it| it.type_name().starts_with("DataFrame"))?;
        let (columns, _) =
            owner.columns().or_else(|| values_at(owner.origin()).into_iter().find_map(Seen::columns))?;
        let is_key = |name: &str| {
            owner.columns().is_none() && owner.origin().node().subtree().any(|it| it.string() == Some(name))
        };
        let texts = scene.run.surroundings.text_columns.iter().map(|column| column.name.as_str());
        let texts: Vec<_> = texts.filter(|name| columns.contains(name) && !is_key(name)).collect();
        (!texts.is_empty() && (owner.is_table() || !owner.origin().node().is(Kind::Subscript)))
            .then_some(())?;
        Found::new(
            format!(
                "On line {}, {}() takes in every column, and there is text in {}.",
                call.line(),
                call.callee(),
                named(&texts)
            ),
            "Which columns do you want it for?",
            "It can be worked out only for columns of numbers.",
        )
        .ending_at(call, 0.9, with_keyword(call, "numeric_only=True"))
    },
};

const COLUMN_FOR_ONE_VALUE: Mistake = Mistake {
    name: "column-for-one-value",
    summary: "treated a whole column or array as one number or one text",
    recognise: |scene| {
        if let Some((method, column)) = missing_attribute(scene) {
            let is_for_text = has_method(ValueKind::Str, method.name()) || method.name() == "contains";
            column.column_of_text().filter(|_| is_for_text)?;
            return Found::new(
                format!(
                    "On line {}, {} is a whole column, which has no {}.",
                    method.line(),
                    column.node().brief(),
                    method.name()
                ),
                format!("Does {} belong to the column, or to each text in it?", method.name()),
                "A column keeps the methods that work on each of its texts apart, one more dot away.",
            )
            .ending_at(method, 0.92, column.node().append(".str"));
        }
        let words =
            ["cannot convert the series", "not 'Series'", "not Series", "Python scalars", "__format__"];
        let failure =
            scene.raised(&[TypeError]).filter(|_| words.iter().any(|it| scene.message().contains(it)))?;
        let (node, whole) = (failure.node(), failure.linked(Reason::Operand).rfind(|it| it.is_table())?);
        Found::new(
            format!("Line {} needs one value, and {}.{}", node.line(), whole.sized()?, whole.whence()),
            "Do you want this for one of them, or for each?",
            "Python's own functions take a single value. numpy and pandas have others that work on all at once.",
        )
        .ending_at(node, 0.85, Fix::new())
    },
};
