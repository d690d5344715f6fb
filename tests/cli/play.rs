//! `unstuck play`, as far as it goes without a desktop. `tests/desktop` has the rest.

use crate::unstuck;

#[test]
fn the_keys_are_shown_and_not_sent() {
    let run = unstuck(&["play", "gothic-lock", "--set", "keys.w=up", "--moves", "7"], "");
    assert!(run.code == 0 && run.out.contains("8 keys to type: D D D D D D Up A\nNothing was sent."), "{}", run.out);
}

#[test]
fn a_file_cannot_send_a_chord() {
    let run = unstuck(&["play", "-"], "kind = 'lock'\nstart = [3]\n[keys]\nA = 'Alt+F4'");
    assert!(run.code == 2 && run.err.contains("cannot send modifiers or chords"), "{}", run.err);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_desktop_or_portal_is_named() {
    let nowhere = format!("unix:path={}/no-bus", env!("CARGO_TARGET_TMPDIR"));
    let wayland = [("WAYLAND_DISPLAY", "none"), ("DBUS_SESSION_BUS_ADDRESS", &nowhere)];
    for (variables, causes) in [(&[][..], ["no desktop"; 2]), (&wayland, ["xdg-desktop-portal", "Install `pipewire`"])]
    {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_unstuck"));
        let output = command.arg("play").env_clear().envs(variables.iter().copied()).output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && causes.iter().any(|cause| err.contains(cause)), "{err}");
    }
}
