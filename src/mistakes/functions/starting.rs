//! A program that is all definitions, and that nothing sets going.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NEVER_STARTED];

pub(in crate::mistakes) const STARTING_QUESTION: &str = "Which line is meant to start it?";
pub(in crate::mistakes) const ONLY_DEFINED: &str =
    "A def only gives its lines a name. They run when the function is called.";

const NEVER_STARTED: Mistake = Mistake {
    name: "program-never-started",
    summary: "defined the program's functions and called none of them",
    recognise: |scene| {
        scene.mismatch.filter(|_| scene.run.program.files.iter().all(|file| !file.is_test))?;
        let main = unstarted(scene.run)?;
        let last = main.module().children(Role::Body).next_back()?;
        let found = Found::new(never_ran(main), STARTING_QUESTION, ONLY_DEFINED).plain_fact();
        // A line that names it without running it is another mistake.
        found
            .ending_at(last, 0.9, last.insert_after(format!("{}()", main.name())))
            .filter(|_| !main.module().mentions(main.name()))
    },
};

pub(in crate::mistakes) fn never_ran(main: Node) -> String {
    format!("The program printed nothing, and the lines of {}() never ran.", main.name())
}

/// In a script that printed nothing, the function that would have, and that no line calls.
pub(in crate::mistakes) fn unstarted(run: &Run) -> Option<Node<'_>> {
    let script = nodes(run).next().filter(|_| run.stdout.text.is_empty())?;
    let functions = || script.children(Role::Body).filter(|it| it.is(Kind::FunctionDef));
    let is_unused = |function: &Node| {
        let is_named = script
            .subtree()
            .any(|it| it.is_name(function.name()) && !function.contains(it) && !it.is_discarded());
        !is_named && function.parameters().is_empty() && function.child(Role::DecoratorList).is_none()
    };
    let has_run = |function: Node| function.opening().is_some_and(|first| first.count() > 0);
    let prints =
        |function: &Node| function.name() == "main" || function.subtree().any(|it| it.calls(&["print"]));
    let main = functions().filter(prints).filter(is_unused).min_by_key(|it| it.name() != "main");
    main.filter(|_| !functions().any(has_run))
}
