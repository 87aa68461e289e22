//! Programs that are named as a module or as a folder, or saved in an old encoding.

use crate::support::Folder;

#[test]
fn a_module_runs_in_its_package_and_its_siblings_are_traced() {
    let till = "import sys\nfrom .prices import TEA\nprint(__name__, __package__, sys.argv[1:])\nTEA + 1\n";
    let folder = Folder::new()
        .with("shop/__init__.py", "print('open')\n")
        .with("shop/prices.py", "TEA = '3'\n")
        .with("shop/till.py", till)
        .with("shop/__main__.py", "from . import prices\nprint(prices.TEA)\n");
    let report = folder.json(&["-m", "shop.till", "-x"], "");
    assert_eq!(report["stdout"], "open\n__main__ shop ['-x']\n");
    assert_eq!(report["exception"]["span"]["file"], "shop/till.py");
    assert!(report["slice"].as_array().unwrap().iter().any(|span| span["file"] == "shop/prices.py"));
    assert_eq!(folder.json(&["-m", "shop"], "")["stdout"], "open\n3\n");
    for name in ["shop.tills", "shop/till.py", ".shop"] {
        folder.run(&["-m", name], "").assert_refused("there is no module");
    }
}

#[test]
fn a_folder_runs_its_main_file() {
    let folder = Folder::new()
        .with("quiz/__main__.py", "import sys, questions\nprint(sys.argv[0], questions.COUNT)\n")
        .with("quiz/questions.py", "COUNT = 2\n")
        .with("empty/other.py", "");
    assert_eq!(folder.json(&["quiz"], "")["stdout"], "quiz 2\n");
    folder.run(&["empty"], "").assert_refused("no __main__.py");
}

#[test]
fn a_script_runs_in_any_encoding_that_python_knows() {
    let folder = Folder::new().with("main.py", b"# coding: cp850\nprint('caf\x82')\n");
    assert_eq!(folder.json(&["main.py"], "")["stdout"], "café\n");
}
