//! The three pictures on the screen.

use insta::assert_snapshot;

use super::fixtures::{loops, ranked, unranked};
use super::*;

const GRID: &str =
    "row = [0, 0]\ngrid = [row] * 2\nspare = row[:]\ngrid[0][1] = 5\nprint(1 / (grid[1][1] - 5))\n";

#[test]
fn a_hint_offers_the_memory_which_follows_the_step_and_leads_to_an_origin() {
    let mut student = Student::new(ranked(unranked(GRID, ""), &["[row] * 2"]));
    student.press("h").sees("m to see the objects in memory");
    student.press("m").sees("Memory after line 2").sees("[0, 0]");
    assert_snapshot!("memory", student.press("↓ ↓").screen());
    student.press("tab → enter").sees("Why this value?").sees("grid[0][1] = 5");
    student.press("esc").sees("Memory after line 4").press("m").sees("Variables after line 4");
}

#[test]
fn the_calls_follow_the_step_in_ascii_and_any_theme() {
    let source =
        "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\nprint(fib(4))\n";
    let mut student = Student::new(unranked(source, ""));
    assert_snapshot!("calls", student.press("f").screen());
    student.abilities = Abilities { colours: Colours::None, unicode: false };
    student.theme = Theme::load("colour-blind").unwrap();
    let screen = student.press("→").sees("> ` fib(n=4)").screen();
    assert!(screen.is_ascii() && !screen.contains("n=3") && screen.matches('?').count() <= 1, "{screen}");
}

#[test]
fn the_table_keeps_the_present_turn_in_sight() {
    let mut student = Student::new(loops());
    assert_snapshot!("table", student.press("s ↓ ↓ ↓ ↓ ↓ i").screen());
    assert!(!student.press("z").sees("Table of").screen().contains("Steps"));
    student.press("z ]").sees("> 19 ").press("tab ↑ enter").sees("Why this value?");
}
