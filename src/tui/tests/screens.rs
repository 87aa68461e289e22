//! What is on the screen, and what keys and clicks do to it.

use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::fixtures::{ages, failed_tests, loops, ranked, unranked};
use super::*;
use crate::oracle::Level;
use crate::tui::canvas::Canvas;
use crate::tui::classroom::{Classroom, Group, Member, Roll};
use crate::tui::keys::{Action, BINDINGS};

#[test]
fn a_crash() {
    let mut student = Student::new(ages());
    assert_snapshot!("first", student.screen());
    assert_snapshot!("trail", student.press("→").screen());
    assert_snapshot!("verdict", student.press("v").screen());
    assert_snapshot!("traceback", student.press("p").screen());
    assert_snapshot!("help", student.press("?").screen());
    assert_snapshot!("zoomed", student.press("esc esc ← z").screen());
}

#[test]
fn any_terminal() {
    assert_snapshot!("wide", Student::new(ages()).at(200, 50).press("h h").screen());
    assert_snapshot!("smallest", Student::new(ages()).at(60, 16).screen());
    let mut student = Student::new(ages()).at(40, 10);
    student.press("↓").sees("This window is 40x10");
    student.size = (80, 24);
    student.sees("> 2  age");
}

#[test]
fn no_meaning_rests_on_colour_or_unicode() {
    let mut student = Student::new(ages());
    student.abilities = Abilities { colours: Colours::None, unicode: false };
    assert_snapshot!("ascii", student.screen());
    let cells = student.buffer().content;
    assert!(
        cells
            .iter()
            .all(|cell| cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
    let reversed = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(reversed.map(|cell| cell.symbol()).collect::<String>().ends_with("input(\"Your age? \")"));
}

#[test]
fn each_suspect_has_a_ladder_that_stops_at_the_cap() {
    let mut student = Student::new(ages());
    student.press("h h").sees("Hint 3 of 4").sees("The idea behind `input");
    student.press("↓").sees("Hint 1 of 4").press("↑ h h").sees("An edit of").sees("last hint");
    student.press("H").sees("Hint 3 of 4");
    let mut capped = Student::new(Diagnosis { hint_cap: 2, ..ages() });
    assert!(!capped.press("h h h").sees("Hint 2 of 2").sees("stop at 2").screen().contains("idea"));
}

#[test]
fn a_later_answer_does_not_reorder_the_list_until_asked() {
    let mut student = Student::new(ages());
    let mut revised = ages();
    revised.suspects.swap(0, 1);
    revised.suspects[1].hints[3] = "It was tried.".into();
    student.app.revise(revised);
    student.press("h h h").sees("> 1  input(").sees("It was tried.").sees("Press u");
    student.press("u").sees("> 1  age");
}

#[test]
fn the_search_shows_its_progress_and_moves_no_row() {
    let mut student = Student::new(ages());
    let rows = |student: &mut Student| student.screen().lines().take(22).collect::<Vec<_>>().join("\n");
    let before = rows(student.press("↓"));
    student.app.search = Some((120, 900));
    assert_eq!(rows(student.sees("Trying small edits: 120 of 900")), before);
    let mut revised = ages();
    revised.suspects.swap(0, 1);
    student.app.revise(revised);
    assert_eq!(rows(student.sees("Press u")), before);
    student.app.revise(ages());
    assert!(!student.screen().contains("Press u"));
}

#[test]
fn distrust_leads_with_the_trail() {
    let mut diagnosis = ages();
    let verdict = diagnosis.verdict.as_mut().unwrap();
    (verdict.level, verdict.probability) = (Level::Distrust, 0.2);
    assert_snapshot!("distrust", Student::new(diagnosis).screen());
}

#[test]
fn a_line_of_output_or_a_variable_can_be_asked_about() {
    let mut student = Student::new(loops());
    assert_snapshot!("finished", student.screen());
    assert_snapshot!("steps", student.press("s ↓ ↓ ↓ ↓ ↓").screen());
    student.press("[").sees("turn 17").press("] ↓ ↓ →").sees("Steps in add()").sees("as marks and copy");
    assert_snapshot!("why_variable", student.press("← tab ↑ ↑ enter").screen());
    student.press("esc").sees("Variables after line 8");
}

#[test]
fn failed_tests_show_the_difference_and_each_has_a_trail() {
    let mut student = Student::new(failed_tests());
    assert_snapshot!("tests", student.screen());
    student.press("t ↓ enter").sees("Why low failed").sees("Given 40");
    student.press("esc").sees("Suspects");
}

#[test]
fn the_mouse_chooses_rows_tabs_and_keys() {
    let mut student = Student::new(ages());
    student.click("3  year + age").sees("Look at `year + age`");
    student.click("h hint").sees("Hint 2 of 4").click("Console").sees("Your age? 19");
}

#[test]
fn awkward_text_stays_text_with_its_carets_in_place() {
    let source = "if True:\n\t名前 = '\x1b[2J名'\n\tprint(名前, 'a rather long text, which takes the line well past the edge', 1 + 名前)\n";
    assert_snapshot!("awkward", Student::new(ranked(unranked(source, ""), &["'\x1b[2J名'"])).screen());
}

#[test]
fn a_distant_failure_stays_in_sight() {
    let source = format!("word = 'five'\n{}print(1 + word)\n{}", "pass\n".repeat(40), "pass\n".repeat(9));
    let mut student = Student::new(ranked(unranked(&source, ""), &["'five'"]));
    assert_snapshot!("distant", student.screen());
    student.press("tab tab end").sees("51 pass");
}

#[test]
fn a_long_run_says_what_was_dropped() {
    let mut diagnosis = ages();
    diagnosis.run.recording.dropped = 1_200_000;
    Student::new(diagnosis).sees("1,200,000 steps from its middle");
}

#[test]
fn a_class_leads_to_each_submission() {
    let member =
        |index, name: &str| Member { index, name: name.into(), detail: "TypeError on line 5".into() };
    let group = |name| Group {
        cause: "the result of input() used as a number".into(),
        example: vec!["- 1 | age = input()".into(), "+ 1 | age = int(input())".into()],
        members: vec![member(0, "ada"), member(2, name)],
    };
    let (groups, anonymous) = (vec![group("grace")], vec![group("student 2")]);
    let roll = Roll { title: "3 submissions".into(), groups, anonymous, ..Roll::default() };
    let mut classroom = Classroom::new(&roll);
    let opened = [Action::Choose, Action::Move(1), Action::Choose, Action::Next, Action::Choose]
        .map(|action| classroom.apply(action).map(|member| &*member.name));
    assert_eq!(opened, [None, None, Some("grace"), None, Some("student 2")]);
    let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 16));
    classroom.draw(&mut Canvas::new(&mut buffer, &Theme::default(), &mut Surface::default()).unwrap());
    assert_snapshot!("class", text_of(&buffer));
}

#[test]
fn no_keys_at_any_size_cause_a_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    let odd_runs =
        ["", "x = (\n", "def f(): f()\nf()\n", "raise SystemExit('bye')"].map(|source| unranked(source, ""));
    for diagnosis in [ages(), loops(), failed_tests()].into_iter().chain(odd_runs) {
        let mut student = Student::new(diagnosis);
        for _ in 0..400 {
            if random.u8(..8) == 0 {
                student.size = [(0, 0), (60, 16), (61, 17), (80, 24), (150, 16)][random.usize(..5)];
            }
            student.press(random.choice(BINDINGS).unwrap().keys[0]);
        }
    }
}
