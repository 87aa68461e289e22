//! The ladder of hints; or, while the student walks the trail, the present row in a sentence.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::slice::{Relation, Row};
use crate::syntax::place;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

pub(super) fn title(app: &App) -> String {
    let (hints, rung) = app.ladder(app.chosen_suspect());
    match app.explains_trail() {
        true => "On the trail".into(),
        false => format!("Hint {} of {}", rung + 1, hints.len()),
    }
}

pub(super) fn rows_wanted(canvas: &Canvas, app: &App, width: u16) -> u16 {
    let ladders = app.diagnosis.suspects.iter().map(Some).chain([None]).map(|suspect| app.ladder(suspect));
    let texts = ladders
        .filter_map(|(hints, rung)| hints.get(rung).cloned())
        .chain(app.explains_trail().then(|| sentence(app)));
    texts.map(|text| canvas.wrap(Ink::Text, &text, width).len().min(100) as u16).max().unwrap_or(0)
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, inner: Rect) {
    let area = padded(inner);
    if app.explains_trail() {
        return canvas.page(Pane::Hint, area, canvas.prose(&sentence(app), area.width), 0);
    }
    let (hints, rung) = app.ladder(app.chosen_suspect());
    let Some(hint) = hints.get(rung) else { return };
    let mut lines = canvas.prose(hint, area.width);
    // Earlier hints stay in sight as far as there is room.
    for earlier in hints[..rung].iter().rev() {
        let mut above = canvas.wrap(Ink::Dim, earlier, area.width);
        above.push(Line::default());
        if above.len() + lines.len() > area.height.into() {
            break;
        }
        lines.splice(0..0, above);
    }
    canvas.page(Pane::Hint, area, lines, 0);
    let next = (rung + 1 < hints.len()).then(|| "h for the next hint".into());
    let offers: Vec<String> =
        next.into_iter().chain(app.offered_view().map(super::picture::invitation)).collect();
    if !offers.is_empty() {
        canvas.caption(inner, Ink::Dim, &format!("press {}", offers.join(", or ")));
    }
}

fn sentence(app: &App) -> String {
    let walk = &app.walk;
    if let (Some(answer), 0) = (&walk.answer, walk.cursor) {
        return answer.clone();
    }
    let Some(row) = walk.row() else { return String::new() };
    let named = |row: &Row| {
        let program = &app.run().program;
        format!("`{}` on {}", row.label, place(program, program[row.term].span))
    };
    let parent = walk
        .parent(walk.cursor)
        .map(|parent| &walk.rows[parent])
        .filter(|parent| parent.relation != Relation::Fold);
    let link = match (row.relation, parent) {
        (Relation::Fold, _) => {
            return format!(
                "Here there were {}. Press s to step through them.",
                row.label.trim_start_matches("… ")
            );
        }
        (Relation::Caught, None) => format!("An except caught an error from {}.", named(row)),
        (Relation::Start, _) => format!("The trail starts at {}.", named(row)),
        (Relation::Control, Some(parent)) => {
            format!("{} {} of {}.", named(parent), row.relation.words(), named(row))
        }
        (relation, Some(parent)) => format!("{} {} {}.", named(parent), relation.words(), named(row)),
        (_, None) => format!("Before those came {}.", named(row)),
    };
    let type_name = app.run().recording[row.event]
        .value
        .as_ref()
        .filter(|value| value.text == row.value)
        .map(|value| &value.type_name);
    let value = match type_name {
        Some(type_name) => format!("Value then: {} ({type_name})", row.value),
        None => row.value.clone(),
    };
    let details: Vec<_> =
        [Some(value), row.note.clone()].into_iter().flatten().filter(|detail| !detail.is_empty()).collect();
    format!("{link}\n{}", details.join(", "))
}
