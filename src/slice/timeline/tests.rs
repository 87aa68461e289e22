//! Timelines of real runs.

use super::*;
use crate::run::Run;
use crate::tracer::trace_source;

struct Replay {
    run: Run,
    timeline: Timeline,
}

impl Replay {
    fn of(source: &str) -> Self {
        let run = trace_source(source, "Ada\n");
        Self { timeline: Timeline::new(&run), run }
    }

    fn line(&self, step: StepId) -> u32 {
        self.run.program[self.timeline[step].statement].span.line
    }

    /// Every step on a line, in order.
    fn on_line(&self, line: u32) -> Vec<StepId> {
        self.timeline.steps().filter(|&step| self.line(step) == line).collect()
    }

    /// Lines, with `#n` for the turn that a header began and `(n)` for folded turns.
    fn outline(&self, current: StepId) -> String {
        let word = |entry| match entry {
            Entry::Fold { turns, .. } => format!("({turns})"),
            Entry::Step(step) => {
                self.timeline[step].turn.map_or(self.line(step).to_string(), |turn| format!("#{turn}"))
            }
        };
        self.timeline.outline(&self.run, current).into_iter().map(word).collect::<Vec<_>>().join(" ")
    }

    fn variables(&self, step: StepId) -> Vec<String> {
        let describe = |binding: Binding| {
            let value = &self.run.recording[binding.picture].value.as_ref().unwrap().text;
            let aliases: String = binding.aliases.iter().map(|alias| format!(" is {alias}")).collect();
            let stale = if binding.is_stale { " stale" } else { "" };
            format!(
                "{}{}={value}{stale}{aliases}",
                if binding.is_global { "global " } else { "" },
                binding.name
            )
        };
        Variables::new(&self.run).after(&self.run, &self.timeline[step]).into_iter().map(describe).collect()
    }
}

#[test]
fn a_call_is_one_step_that_can_be_entered() {
    let replay = Replay::of("def f(n):\n    m = n + 1\n    return m\nx = f(1) + f(2)\nprint(x)\n");
    let [call] = replay.on_line(4)[..] else { panic!("one step for the statement") };
    assert_eq!(replay.outline(call), "1 4 5");
    let inside = replay.timeline[call].children[0];
    assert_eq!(replay.outline(inside), "1 2 3 1 2 3");
    assert_eq!(replay.timeline[inside].parent, Some(call));
    assert_eq!(replay.variables(replay.on_line(2)[1]), ["n=2", "m=3"]);
    assert_eq!(replay.variables(call), ["x=5"]);
}

#[test]
fn a_long_loop_keeps_its_first_last_and_unusual_turns() {
    let replay = Replay::of("t = 0\nfor i in range(50):\n    if i == 20:\n        t = 1\nprint(t)\n");
    assert_eq!(replay.outline(replay.on_line(1)[0]), "1 #1 3 (19) #21 3 4 (28) #50 3 2 5");
    assert_eq!(replay.outline(replay.on_line(3)[9]), "1 #1 3 (8) #10 3 (10) #21 3 4 (28) #50 3 2 5");
}

#[test]
fn a_fold_counts_the_turns_that_a_long_run_dropped() {
    let replay = Replay::of("t = 0\nfor i in range(60000):\n    t = t + i\n");
    assert!(replay.run.recording.dropped > 0);
    assert_eq!(replay.outline(replay.on_line(1)[0]), "1 #1 3 (59998) #60000 3 2");
}

#[test]
fn loops_with_empty_bodies_still_turn() {
    let replay = Replay::of("xs = [1, 2]\nfor x in xs: pass\nwhile xs and xs.pop():\n    pass\n");
    assert_eq!(replay.outline(replay.on_line(1)[0]), "1 #1 #2 2 #1 #2 3");
}

#[test]
fn turns_lead_on_to_the_outer_loop_when_the_inner_has_no_more() {
    let replay = Replay::of("for i in 'ab':\n    for j in 'cd':\n        x = i + j\n");
    let (outer, inner, body) = (replay.on_line(1), replay.on_line(2), replay.on_line(3));
    let beside = |step, forward| replay.timeline.turn_beside(&replay.run, step, forward);
    assert_eq!(beside(body[0], true), Some(inner[1]));
    assert_eq!(beside(inner[2], true), Some(outer[1]));
    assert_eq!(beside(body[1], false), Some(inner[0]));
    assert_eq!(beside(body[2], false), Some(outer[0]));
    assert_eq!(beside(body[0], false), None);
}

#[test]
fn two_names_for_one_list_change_together() {
    let replay = Replay::of("a = [1]\nb = a\nc = [1]\na.append(2)\ndel c\nb = 0\n");
    assert_eq!(replay.variables(replay.on_line(3)[0]), ["a=[1] is b", "b=[1] is a", "c=[1]"]);
    assert_eq!(replay.variables(replay.on_line(4)[0]), ["a=[1, 2] is b", "b=[1, 2] is a", "c=[1]"]);
    assert_eq!(replay.variables(replay.on_line(6)[0]), ["a=[1, 2]", "b=0"]);
}

#[test]
fn a_change_inside_an_item_shows_in_its_container() {
    let replay = Replay::of("grid = [[0]] * 2\ngrid[0][0] = 7\ngrid[1][0] = 8\nprint(grid)\n");
    assert_eq!(replay.variables(replay.on_line(1)[0]), ["grid=[[0], [0]]"]);
    assert_eq!(replay.variables(replay.on_line(3)[0]), ["grid=[[8], [8]]"]);
    assert_eq!(replay.variables(replay.on_line(2)[0]), ["grid=[[7], [7]]"]);
    let unseen = Replay::of("grid = [[0]]\nfor row in grid:\n    row.append(1)\n");
    assert_eq!(unseen.variables(unseen.on_line(3)[0]), ["grid=[[0]] stale", "row=[0, 1]"]);
}

#[test]
fn a_function_sees_the_globals_that_it_changes() {
    let replay = Replay::of(
        "n = 0\ndef f(xs):\n    global n\n    n = sum(x for x in xs)\nys = [y for y in (1, 2)]\nf(ys)\n",
    );
    assert_eq!(
        replay.variables(replay.on_line(4)[0]),
        ["xs=[1, 2] is ys", "global n=3", "global ys=[1, 2] is xs"]
    );
    assert_eq!(replay.on_line(4).len(), 1);
}

#[test]
fn a_class_body_lies_inside_its_statement_and_an_except_is_a_step() {
    let replay = Replay::of("class A:\n    n = 1\ntry:\n    int('x')\nexcept ValueError:\n    a = A()\n");
    assert_eq!(replay.outline(replay.on_line(4)[0]), "1 4 5 6");
}

#[test]
fn a_generator_runs_inside_the_steps_that_resume_it() {
    let replay = Replay::of("def g():\n    yield 1\n    yield 2\nit = g()\na = next(it)\nb = next(it)\n");
    let parent = |line| replay.line(replay.timeline[*replay.on_line(line).last().unwrap()].parent.unwrap());
    assert_eq!(parent(3), 6);
    assert_eq!(replay.outline(replay.on_line(4)[0]), "1 4 5 6");
}

#[test]
fn output_lines_know_what_wrote_them() {
    let replay =
        Replay::of("name = input('Who? ')\nprint('Hi', name)\nprint('a\\nb', end='')\nprint(1 + 1, 2 + 2)\n");
    let Run { program, recording, .. } = &replay.run;
    let describe = |line: OutputLine| {
        format!(
            "{}{} <- {}",
            line.text,
            line.answer.unwrap_or_default(),
            program.text(recording[line.event.unwrap()].term)
        )
    };
    let lines: Vec<_> = output_lines(&replay.run).into_iter().map(describe).collect();
    assert_eq!(
        lines,
        [
            "Who? Ada <- input('Who? ')",
            "Hi Ada <- name",
            "a <- print('a\\nb', end='')",
            "b2 4 <- print(1 + 1, 2 + 2)"
        ]
    );
}

#[test]
fn after_a_long_loop_a_variable_is_right_or_marked() {
    let replay = Replay::of(
        "for n in range(30000):\n    if n % 100 == 0:\n        last = n\nwhile n > 25000:\n    n -= 1\nlast = 0\n",
    );
    let turn = *replay.on_line(5).last().unwrap();
    let variables = replay.variables(turn);
    assert_eq!(variables[0], "n=25000");
    assert!(variables[1] == "last=29900" || variables[1].ends_with(" stale"), "{variables:?}");
    assert_eq!(replay.variables(replay.on_line(6)[0]), ["n=25000", "last=0"]);
}
