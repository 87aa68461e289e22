//! The third rung, where an edit that the catalogue does not know has helped: a question about what
//! kind of thing it changed. None says what to write.

use super::phrases::quoted;
use crate::experiments::{Idea, Proposal};
use crate::syntax::Program;

pub(super) fn of(program: &Program, proposal: &Proposal) -> String {
    let words = match proposal.idea {
        Idea::Variable | Idea::Known => {
            "Which of the program's values is needed where @ stands? Say in words what each one holds."
        }
        Idea::Number => {
            "What does @ stand for here? Check it against what the task says, and against the smallest case."
        }
        Idea::Arithmetic => {
            "Say in words what the task wants calculated at @. Does each sign there match a word, with none missing?"
        }
        Idea::Grouping => {
            "Write the calculation in @ out on paper. Does it have the same steps, in the same order?"
        }
        Idea::Order => {
            "Follow @ through for this run, piece by piece. Does each piece end up where it is needed?"
        }
        Idea::Position => {
            "Which items are needed at @, and which does it give? Write them out on paper, each with its position."
        }
        Idea::Conversion => {
            "What kind of value is @, and what kind does the next step need? Python seldom converts one by itself."
        }
        Idea::Tidying => {
            "Could @ have capitals, spaces or marks other than those that are wanted? To Python, each one counts."
        }
        Idea::Sorting => "In what order do the items of @ come, and in what order are they needed?",
        Idea::Sharing => {
            "What else refers to the same object as @? A change made through one name shows through all of them."
        }
        Idea::Boundary => "What should @ give when the values that it compares are exactly equal?",
        Idea::Condition => {
            "Pick one case for which @ should be true, and one for which it should be false. What does it give for each?"
        }
        Idea::Check => {
            "Does the input of this run need different treatment from the others? Nothing at @ tells them apart."
        }
        Idea::Branch => {
            "In which cases should each line around @ run? Follow this run's case through, and see which do."
        }
        Idea::Wording => {
            "Is @ exactly the text that the task asks for? Compare them letter by letter, with capitals and spaces."
        }
        Idea::Layout => {
            "How should @ look when it is shown? Compare the digits, spaces and line ends of what you got and what was expected."
        }
        Idea::Pattern => {
            "Match the pattern @ against this run's text, one piece at a time. What does each piece allow, and how many times?"
        }
        Idea::Entry => {
            "Go through what @ holds, one at a time. Are these exactly the ones that the task needs?"
        }
        Idea::Callee => "What does @ do, and is that the job that is needed here?",
        Idea::Argument => {
            "What does the function in @ do with each thing that it is given, and is each what this job needs?"
        }
        Idea::Result => {
            "Where should the result of @ end up? Showing a value, handing it back and keeping it are three different things."
        }
        Idea::Placement => {
            "When should @ run, and how many times? Its place and its indentation decide both."
        }
        Idea::Exit => {
            "What should run next, once the program has got as far as @? Unless told otherwise, Python goes on to the next line or turn."
        }
        Idea::ExtraStep => "Does the task call for everything that @ does?",
        Idea::MissingStep => {
            "List the steps that the task needs around @. Does each one have a line of its own?"
        }
        Idea::Handling => {
            "What should the program do when this error comes at @? An error that nothing catches ends the program."
        }
        Idea::Asking => {
            "What should the program do when it is given an answer that it cannot use? Follow that case through @."
        }
    };
    words.replace('@', &quoted(program, proposal.term))
}
