//! Jupyter notebooks, run without Jupyter.

use serde_json::json;

use crate::support::Folder;

/// A notebook whose first cell is text, so that these cells count from 2.
pub fn notebook(cells: &[&str]) -> String {
    let code = cells.iter().map(|source| json!({"cell_type": "code", "source": source}));
    let cells: Vec<_> =
        [json!({"cell_type": "markdown", "source": ["# Lab"]})].into_iter().chain(code).collect();
    json!({"cells": cells, "metadata": {}, "nbformat": 4}).to_string()
}

#[test]
fn places_and_edits_are_by_cell_also_in_a_saved_run() {
    let cells = ["!echo > ran\nxs = [2, 1]", "  # in order\n  %time ys = xs.sort()", "print(ys[0])"];
    let folder = Folder::new().with("lab.ipynb", notebook(&cells));
    let report = folder.json(&["--hints", "4", "--save", "lab.run", "lab.ipynb"], "");
    assert_eq!(report["summary"], "TypeError on line 1 of cell 4");
    assert!(report["stderr"].as_str().unwrap().contains("Cell 4, line 1, in <module>\n    print(ys[0])"));
    let span =
        json!({"file": "lab.ipynb", "cell": 3, "line": 2, "column": 14, "end_line": 2, "end_column": 22});
    assert_eq!(report["fix"]["edits"], json!([{"span": span, "text": "sorted(xs"}]));
    assert_eq!(folder.names(), ["lab.ipynb", "lab.run"]);
    let text = folder.run(&["show", "lab.run"], "").stdout;
    assert!(text.contains("on line 2 of cell 3\n    2 | %time ys = xs.sort()\n"), "{text}");
}

#[test]
fn cells_show_their_results_and_await_in_the_notebooks_own_folder() {
    let cells = [
        "import asyncio\nfrom IPython.display import display\nword = open('word.txt').read()\nword.upper()",
        "display(await asyncio.sleep(0, 5))\nword;",
        "if not word:\n    print('empty')",
    ];
    let folder = Folder::new().with("week/lab.ipynb", notebook(&cells)).with("week/word.txt", "tea");
    let report = folder.json(&["week/lab.ipynb"], "");
    assert_eq!((&report["stdout"], &report["advice"]), (&json!("'TEA'\n5\n"), &json!([])));
    let report = folder.json(&["--why-not", "4:2", "week/lab.ipynb"], "");
    assert!(report["explanation"][0].as_str().unwrap().starts_with("Line 2 of cell 4 never ran."));
}

#[test]
fn a_bad_notebook_is_named_for_what_it_is() {
    for (text, cause) in [
        ("print(1)", "not JSON"),
        ("{\"cells\": [", "damaged notebook"),
        ("<!DOCTYPE html>", "web page"),
        (r#"{"nbformat": 3, "worksheets": []}"#, "old format"),
        (r#"{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}"#, "notebook in R"),
    ] {
        Folder::new().with("lab.ipynb", text).run(&["lab.ipynb"], "").assert_refused(cause);
    }
}
