//! What the command does for every kind.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::unstuck;

const LOCK: &str = "kind = 'lock'\nstart = [7, 3, 2]\n[links]\n2 = [1]\n3 = [-2]\n";

#[test]
fn every_outcome_has_its_exit_code_and_one_json_object() {
    let jammed = "kind = 'lock'\nstart = [1, 7]\n[links]\n1 = [2]\n2 = [1]";
    for (args, input, code, status) in [
        (&["solve", "-"][..], LOCK, 0, "solved"),
        (&["solve", "-"], jammed, 1, "unsolvable"),
        (&["solve", "-"], "", 2, "invalid"),
        (&["solve", "no-such-file"], "", 2, "invalid"),
        (&["solve", "-", "--time-limit", "soon"], "", 2, "invalid"),
        (&["solve", "-", "--count"], LOCK, 2, "invalid"),
        (&["solve", "lights-out", "--time-limit", "0"], "", 3, "stopped"),
    ] {
        let run = unstuck(&[args, &["--json"]].concat(), input);
        assert_eq!((run.code, run.json()["status"].as_str()), (code, Some(status)), "{args:?}");
    }
}

#[test]
fn a_mistake_is_underlined() {
    for (file, shown) in [
        ("kind = 'lock'\nstrat = [1]", "Did you mean `start`?\n  |\n2 | strat = [1]\n  | ^^^^^"),
        ("kind = 'lock'\r\nstart = [3, 0]", "2 | start = [3, 0]\n  |             ^"),
        ("kind = 'lock'\nstart = [3,", "2 | start = [3,"),
        ("kind = 'dials'\n[moves]\nhit 1 = [1]", "in quotes: `\"hit 1\"`"),
        ("kind = 'dials'\n[moves]\nTür = [1]", "in quotes: `\"Tür\"`"),
        ("kind = 'dials'\npositions = 2\nstart = 'x.x'", "1 for a light that is on"),
        ("kind = 'dials'\npositions = 2\nstart = '0,1'", "square brackets"),
        ("\n", "The file is empty"),
    ] {
        let run = unstuck(&["solve", "-"], file);
        assert!(run.code == 2 && run.err.contains(shown), "{}", run.err);
    }
}

#[test]
fn a_wrong_name_leads_to_the_nearest_example() {
    for command in ["solve", "examples"] {
        for (typed, meant) in [
            ("gothic-lokc", "gothic-lock"),
            ("Lock", "gothic-lock"),
            ("castlevania", "castlevania-rings"),
            ("lights", "lights-out"),
        ] {
            let run = unstuck(&[command, typed], "");
            assert!(run.code == 2 && run.err.contains(&format!("`{meant}`?")), "{}", run.err);
        }
        assert!(!unstuck(&[command, "my-own-puzzle.txt"], "").err.contains("Did you mean"));
    }
}

#[test]
fn reads_utf_16_and_names_other_encodings() {
    let wide: Vec<u8> = format!("\u{feff}{LOCK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(unstuck(&["solve", "-"], wide).code, 0);
    assert!(unstuck(&["solve", "-"], b"kind = 'lock'\ntitle = 'T\xfcr'").err.contains("Line 2 is not UTF-8"));
}

#[test]
fn a_hint_spoils_one_move() {
    assert_eq!(unstuck(&["hint", "-"], LOCK).out, "plate 1 right\n");
    assert_eq!(
        unstuck(&["hint", "-", "--json", "--set", "start=[4,4,4]"], LOCK).json()["hint"],
        serde_json::Value::Null
    );
}

#[test]
fn draws_after_each_step() {
    assert_eq!(unstuck(&["solve", "-", "--draw"], LOCK).out.matches("▸plate").count(), 3);
}

#[test]
fn a_users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("answer.svg").display().to_string();
    let file = "kind = 'dials'\ntitle = \"<script>\\u001b[2J\"\npositions = 2\nstart = [1]\ngoal = 0\n[moves]\n\"&\\u009b\" = [1]";
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_unstuck"));
    let out = command.args(["solve", "-", "--svg", &svg]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let out = String::from_utf8(out.write_stdin(file).output().unwrap().stdout).unwrap();
    assert!(out.contains("\x1b[1m<script>\u{fffd}[2J") && !out.contains('\u{9b}'), "{out:?}");
    let picture = std::fs::read_to_string(&svg).unwrap();
    assert!(picture.contains("&lt;script&gt;\u{fffd}[2J") && picture.contains("1. &amp;\u{fffd}"), "{picture}");
    let json = unstuck(&["solve", "-", "--json"], file);
    assert!(!json.out.contains('\u{9b}') && json.json()["moves"][0] == "&\u{9b}");
}

#[test]
fn an_svg_replaces_a_file_only_when_forced() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let args = ["solve", "gothic-lock", "--svg", file.to_str().unwrap(), "--force"];
    assert_eq!((unstuck(&args[..4], "").code, std::fs::read(&file).unwrap().len()), (2, 0));
    assert_eq!(unstuck(&args, "").code, 0);
    assert!(std::fs::read_to_string(&file).unwrap().ends_with("</svg>\n"));
}

#[cfg(unix)]
#[test]
fn forcing_changes_a_files_contents_and_nothing_else() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let save = |name: &str, flags: &[&str]| {
        unstuck(&[&["solve", "gothic-lock", "--svg", at(name).to_str().unwrap()], flags].concat(), "").code
    };
    let is_picture = |name: &str| fs::read_to_string(at(name)).unwrap().ends_with("</svg>\n");
    for mode in [0o600, 0o775] {
        fs::write(at("old"), "").unwrap();
        fs::set_permissions(at("old"), PermissionsExt::from_mode(mode)).unwrap();
        assert!(save("old", &["--force"]) == 0 && is_picture("old"));
        assert_eq!(fs::metadata(at("old")).unwrap().permissions().mode() & 0o777, mode);
    }

    fs::write(at("old"), "").unwrap();
    for (link, target) in [("near", "old"), ("far", "near"), ("loose", "new"), ("circle", "circle")] {
        symlink(target, at(link)).unwrap();
        assert_eq!(save(link, &[]), 2);
    }
    assert_eq!(["far", "loose", "circle"].map(|link| save(link, &["--force"])), [0, 0, 2]);
    assert!(is_picture("old") && is_picture("new"));
    assert!(["near", "far", "loose", "circle"].iter().all(|link| at(link).is_symlink()));

    fs::write(at("old"), "").unwrap();
    fs::hard_link(at("old"), at("twin")).unwrap();
    assert!(save("twin", &["--force"]) == 0 && is_picture("old"));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let jammed = "kind = 'lock'\nstart = [1, 7]\n[links]\n1 = [2]\n2 = [1]";
    for (flags, file, code) in [
        (&[][..], LOCK, 0),
        (&[], jammed, 1),
        (&["--json"], jammed, 1),
        (&["--json"], "kind = 'lock'", 2),
        (&["--json", "--time-limit", "0"], include_str!("../format-1/dials.toml"), 3),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_unstuck"));
        let mut child =
            command.args(["solve", "-"]).args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code), "{flags:?} {file}");
    }
}

/// The listing has no end in sight, and waits for its reader, so the signal arrives in the middle of it.
#[cfg(unix)]
#[test]
fn a_hang_up_ends_a_search_unless_it_is_ignored() {
    const LINES: usize = 3000;
    for (wrapper, goes_on) in [("env", false), ("nohup", true)] {
        let mut command = Command::new(wrapper);
        command.args([env!("CARGO_BIN_EXE_unstuck"), "tile", "8x8", "any I O T L J", "--all", "--json"]);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap().success());
        assert_eq!(lines.take(LINES).count() == LINES, goes_on, "{wrapper:?}");
        assert_eq!(child.wait().unwrap().code(), Some(if goes_on { 0 } else { 3 }));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let args = ["lock", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "--holes", "99", "--draw"];
    let mut command = Command::new(env!("CARGO_BIN_EXE_unstuck"));
    let mut child = command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn input_past_the_size_limit_is_refused() {
    let run = unstuck(&["solve", "-"], format!("{LOCK}#{}", " ".repeat(1 << 20)));
    assert!(run.code == 2 && run.err.contains("at most 1 MB"), "{}", run.err);
    let nested = unstuck(&["solve", "-"], format!("kind = 'lock'\nstart = {}", "[".repeat(20_000)));
    assert!(nested.code == 2 && nested.err.len() < 1000, "{}", nested.err);
}

#[test]
fn completes_its_commands() {
    assert!(unstuck(&["completions", "bash"], "").out.contains("--time-limit"));
}
