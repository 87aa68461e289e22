//! How far the ranking can be trusted: the scores as bars, the reasons, and the track record.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::bars::trust;
use crate::oracle::Verdict;
use crate::slice::label;
use crate::text::words::{count, percent};
use crate::tui::canvas::{Canvas, fit, padded};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

/// One for each suspect.
pub(super) const ROWS: u16 = 10;

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let area = padded(area);
    let bars_width = if app.diagnosis.suspects.is_empty() { 0 } else { (area.width * 2 / 5).min(50) };
    let [words, bars] = Layout::horizontal([Fill(1), Length(bars_width)]).spacing(2).areas(area);
    canvas.put_lines(bars, scores(canvas, app, bars.width.into()));
    let mut lines = Vec::new();
    if let Some(verdict) = &app.diagnosis.verdict {
        lines = reasons(canvas, verdict, words.width);
    }
    let advice = app.diagnosis.advice.iter().map(|advice| format!("Advice: {}", advice.text));
    lines.splice(0..0, advice.flat_map(|advice| canvas.wrap(Ink::Warning, &advice, words.width)));
    for note in &app.diagnosis.notes {
        lines.extend(canvas.wrap(Ink::Warning, note, words.width));
    }
    canvas.page(Pane::Verdict, words, lines, 0);
}

fn reasons(canvas: &Canvas, verdict: &Verdict, width: u16) -> Vec<Line<'static>> {
    let (ink, level) = trust(verdict);
    let mut lines = canvas.wrap(ink, &level, width);
    lines.extend(canvas.wrap(
        Ink::Dim,
        "That is the chance that the fix changes one of the first three suspects.",
        width,
    ));
    for reason in &verdict.reasons {
        for (index, mut line) in canvas.wrap(Ink::Text, reason, width - 2).into_iter().enumerate() {
            line.spans.insert(0, canvas.span(Ink::Dim, if index == 0 { "- " } else { "  " }));
            lines.push(line);
        }
    }
    if let Some((share, cases)) = verdict.track_record {
        let record = format!(
            "In {} given this verdict, the first three held the cause {} of the time.",
            count(cases.into(), "trial"),
            percent(share)
        );
        lines.extend(canvas.wrap(Ink::Dim, &record, width));
    }
    lines.extend(verdict.advice.iter().flat_map(|advice| canvas.wrap(Ink::Warning, advice, width)));
    lines
}

fn scores(canvas: &Canvas, app: &App, width: usize) -> Vec<Line<'static>> {
    let room = width.saturating_sub(8);
    let (label_width, bar_width) = (room * 3 / 5, room - room * 3 / 5);
    let bar = |(suspect, rank): (&crate::diagnosis::Suspect, usize)| {
        let filled = ((suspect.probability * bar_width as f64).round() as usize).min(bar_width);
        Line::from(vec![
            canvas.span(Ink::Suspect, format!("{rank:>2} ")),
            canvas.span(Ink::Text, fit(&label(&app.diagnosis.run.program, suspect.term), label_width) + " "),
            canvas.span(Ink::Suspect, "█".repeat(filled)),
            canvas.span(Ink::Border, "░".repeat(bar_width - filled)),
            canvas.span(Ink::Text, format!("{:>4}", percent(suspect.probability))),
        ])
    };
    app.diagnosis.suspects.iter().zip(1..).map(bar).collect()
}
