use std::process::Command;

/// The exit code and the errors of a run with no display.
fn run(arguments: &[&str]) -> (Option<i32>, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rummage"));
    command.args(arguments).current_dir(&home).env("RUMMAGE_HOME", home.path());
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_subcommands() {
    let (code, errors) = run(&[]);
    assert!(code == Some(2) && errors.contains("no display") && errors.contains("--help"), "{errors}");
}

#[test]
fn a_deck_that_is_not_there_is_named() {
    let (code, errors) = run(&["absent.txt"]);
    assert!(code == Some(2) && errors.contains("absent.txt"), "{errors}");
}

#[test]
fn a_subcommand_needs_no_display() {
    assert_eq!(run(&["--json", "cards", "list"]), (Some(0), String::new()));
}
