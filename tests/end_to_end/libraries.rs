//! What libraries do to the values that they are given.

use crate::notebooks::notebook;
use crate::support::Folder;

fn sliced_lines(source: &str) -> Vec<u64> {
    let report = Folder::with_script(source).json(&["--no-experiments", "main.py"], "");
    let spans = report["slice"].as_array().unwrap().iter();
    let mut lines: Vec<_> = spans.map(|span| span["line"].as_u64().unwrap()).collect();
    lines.dedup();
    lines
}

#[test]
fn only_a_call_that_changed_a_list_is_a_cause() {
    let source = "import heapq\nxs = [3, 1]\nheapq.nlargest(1, xs)\nheapq.heapify(xs)\nsum(xs) + ''\n";
    assert_eq!(sliced_lines(source), [1, 2, 4, 5]);
}

#[test]
#[ignore = "needs pandas"]
fn only_a_call_that_changed_a_table_is_a_cause() {
    let source = "import pandas as pd\nt = pd.DataFrame({'a': [1, None]})\nt.info()\nt.fillna(0, inplace=True)\n\
                  t.describe()\nt.loc[0, 'a'] = 5\nt['b']\n";
    assert_eq!(sliced_lines(source), [1, 2, 4, 6, 7]);
}

#[test]
#[ignore = "needs matplotlib"]
fn a_figure_is_closed_with_its_cell_and_holds_up_no_experiment() {
    let cells =
        ["import matplotlib.pyplot as plt\nplt.plot([1])", "print(plt.get_fignums())\nplt.show()\nprnt(1)"];
    let report = Folder::new().with("lab.ipynb", notebook(&cells)).json(&["--hints", "4", "lab.ipynb"], "");
    assert_eq!(report["stdout"], "[]\n");
    assert_eq!(report["fix"]["edits"][0]["text"], "i", "{report:#}");
}
