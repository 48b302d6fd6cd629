//! Keeps a save open, as a game in play does.

use crate::support::{PROGRAM, Sandbox};
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command};

/// A `holotable do` that keeps the save open while it waits for more commands.
pub struct Writer {
    pub child: Child,
    report: Lines<BufReader<ChildStdout>>,
}

impl Writer {
    pub fn start(sandbox: &Sandbox, save: &str) -> Writer {
        Writer::of(sandbox.command(PROGRAM).args(["do", save]))
    }

    pub fn of(command: &mut Command) -> Writer {
        let mut child = command.spawn().unwrap();
        let report = BufReader::new(child.stdout.take().unwrap()).lines();
        Writer { child, report }
    }

    pub fn send(&mut self, commands: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
    }

    /// False once the program has ended.
    pub fn next_ok(&mut self) -> bool {
        self.report.any(|line| line.unwrap() == "ok")
    }

    #[track_caller]
    pub fn act(&mut self, command: &str) {
        self.send(command);
        assert!(self.next_ok(), "`{command}` was refused");
    }

    /// Returns the warnings.
    pub fn finish(self) -> String {
        let output = self.child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

pub fn damage(state: &Value) -> &Value {
    &state["figures"]["gaarkhan"]["damage"]
}
