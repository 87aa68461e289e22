//! Passwords, keys and the home path stay out of reports and saved runs.

use serde_json::Value;

#[cfg(unix)]
use crate::pty::{Terminal, read};
use crate::support::{Folder, finish};

const PASSWORD: &str = "qz\\7x'vj9w";
const KEY: &str = "sk-qzvj9w12345678";

/// The report, and its text followed by that of the saved run.
fn kept_of(folder: &Folder, script: &str) -> (Value, String) {
    let mut command = folder.command(&["--format", "json", "--hints", "4", "--save", "saved.run", script]);
    let ran = finish(command.env("WEATHER", KEY).env("CITY", "Lima"), &format!("{PASSWORD}\n"));
    let saved = std::fs::read(folder.path().join("saved.run")).unwrap();
    let packed = saved.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
    (ran.json(), ran.stdout + &String::from_utf8(unpacked).unwrap())
}

#[test]
fn nothing_made_from_a_password_is_kept() {
    let start = "import base64, sys\nfrom getpass import getpass as ask\nword = ask()\n";
    for (rest, telltale) in [
        ("int(word)", "vj9w"),
        ("import urllib.request\nurllib.request.Request([word[6:] + '%'][0])", "vj9"),
        ("code = base64.b64encode(word.encode())\nprint('code', code)\n{}[code]", "cXpcN3"),
        ("for letter in word:\n    print(letter, end='-')\n1 / 0", "v-j"),
        ("print(word[::-1], file=sys.stderr)\nraise ValueError(f'bad word {word.upper()[5:]}')", "jv"),
        ("box = {}\nboxes = [box]\nbox['it'] = word[6:8]\nprint(boxes)\nboxes[1]", "vj"),
        ("try:\n    float(word[6:])\nexcept ValueError as error:\n    print(error)\n    [].pop()", "vj9"),
        ("open('f', 'w').write(word)\nback = open('f').read()[6:]\nback + 1", "vj9"),
        ("table = {c: c * 2 for c in map(chr, range(128))}\nprint(table[word[0]] + table[word[1]])", "qqzz"),
        ("for turn in range(30000):\n    part = word[6:] + str(turn)\npart + 1", "vj9"),
    ] {
        let (_, kept) = kept_of(&Folder::with_script(&format!("{start}{rest}\n")), "main.py");
        let found = kept.to_lowercase().find(&telltale.to_lowercase());
        assert!(
            found.is_none() && kept.contains("(hidden)"),
            "{rest}: {:?}",
            found.map(|at| &kept[at - 80..at])
        );
    }
}

#[test]
fn a_key_is_hidden_and_the_rest_of_the_report_is_not() {
    let source = "import os\ncity = os.getenv('CITY')\nkey = os.environ['WEATHER']\nprint('Weather in', city, 20 + 1)\n\
        print(f'Using {key[3:9]} now')\nheaders = {'Authorization': 'Bearer ' + key}\nprint(headers['auth'])\n";
    let (report, kept) = kept_of(&Folder::with_script(source), "main.py");
    assert!(!kept.contains("qzvj"));
    assert_eq!(report["stdout"], "Weather in Lima 21\nUsing (hidden) now\n");
    assert_eq!(report["exception"]["message"], "'auth'");
    assert!(report["stderr"].as_str().unwrap().contains("print(headers['auth'])"));
}

#[test]
fn the_home_path_becomes_a_tilde() {
    let folder = Folder::new();
    let script = folder.home().join("main.py");
    std::fs::write(&script, "import os\nhere = os.path.abspath(__file__)\nopen(here + '.txt')\n").unwrap();
    let (report, kept) = kept_of(&folder, script.to_str().unwrap());
    assert!(!kept.contains(folder.home().to_str().unwrap()));
    assert!(
        report["exception"]["message"].as_str().unwrap().replace(r"\\", "/").ends_with("'~/main.py.txt'")
    );
}

#[cfg(unix)]
#[test]
fn a_password_is_not_echoed_when_the_report_is_redirected() {
    let folder =
        Folder::with_script("import getpass\nprint(input('Name? '), len(getpass.getpass('PIN: ')))\n");
    let mut terminal = Terminal::shell(&folder);
    terminal.types("$ROOTWARD main.py > report.txt; echo status $?\r").sees("Name?").types("Ana\r");
    terminal.sees("Name? Ana").sees("PIN:").types("qzvj\r").sees("status 0");
    assert!(!terminal.screen().contains("qzvj") && read(&folder, "report.txt").starts_with("Name? Ana 4\n"));
}
