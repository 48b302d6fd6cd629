//! Runs the program in a folder of its own, through pipes or in a pseudo-terminal.

use portable_pty::{CommandBuilder, ExitStatus, MasterPty, PtySize};
use serde_json::Value;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_holotable");
pub const MISSION: &str = include_str!("../../data/assault/missions/packs/strength-of-command.ron");
/// The save that the shortcuts of [`Sandbox`] act on.
pub const SAVE: &str = "game.ron";

/// Columns and rows.
pub type Size = (u16, u16);
pub const STANDARD: Size = (80, 24);
pub const WIDE: Size = (160, 50);

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Polls until `condition` holds. False if it never does.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is missing from:\n{text}");
}

pub fn signal(pid: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {pid}")]).status().unwrap().success());
}

/// The arguments that set up `mission` for two heroes, with a Probe Droid in the Imperial hand.
pub fn new_mission<'a>(mission: &'a str, save: &'a str) -> Vec<&'a str> {
    let flags = "--heroes gaarkhan,jyn-odan --threat-level 3 --open probe-droid --seed 1 --save";
    ["new", "mission", mission].into_iter().chain(flags.split(' ')).chain([save]).collect()
}

/// A temporary folder that is both the working directory and `HOLOTABLE_HOME`.
pub struct Sandbox {
    folder: tempfile::TempDir,
    variables: Vec<(&'static str, OsString)>,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let folder = tempfile::tempdir().unwrap();
        let variables = vec![
            ("HOLOTABLE_HOME", folder.path().into()),
            ("PATH", std::env::var_os("PATH").unwrap_or_default()),
            ("LANG", "C.UTF-8".into()),
            ("TERM", "xterm-256color".into()),
        ];
        Sandbox { folder, variables }
    }

    /// With [`SAVE`] at the first activation of Strength of Command.
    pub fn with_game() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.run(&new_mission("strength-of-command", SAVE)).succeeds();
        sandbox.act(&["done"]).succeeds();
        sandbox
    }

    pub fn with_variable(mut self, name: &'static str, value: &str) -> Sandbox {
        self.variables.push((name, value.into()));
        self
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// As a sync tool does.
    pub fn replace_with_a_copy(&self, name: &str) {
        self.write("copy", self.read(name));
        std::fs::rename(self.path("copy"), self.path(name)).unwrap();
    }

    pub fn remove(&self, name: &str) {
        std::fs::remove_file(self.path(name)).unwrap();
    }

    /// The names in a folder, hidden ones included, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, with only this sandbox's variables and with pipes for all three streams.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).env_clear().envs(self.variables.iter().cloned());
        // The program would inherit an ignored hang-up from tests that run under `nohup`.
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Outcome {
        Outcome::of(self.command(PROGRAM).args(args), input)
    }

    /// `holotable do` on [`SAVE`].
    pub fn act(&self, commands: &[&str]) -> Outcome {
        self.run(&[&["do", SAVE], commands].concat())
    }

    /// `holotable show --json` on [`SAVE`].
    #[track_caller]
    pub fn state(&self) -> Value {
        self.state_of(SAVE)
    }

    #[track_caller]
    pub fn state_of(&self, save: &str) -> Value {
        self.run(&["show", save, "--json"]).succeeds().json()
    }

    /// Starts the program in a terminal of its own.
    pub fn spawn(&self, args: &[&str], size: Size) -> Pty {
        self.in_terminal(&[&[PROGRAM], args].concat(), size)
    }

    fn in_terminal(&self, words: &[&str], size: Size) -> Pty {
        let mut command = CommandBuilder::from_argv(words.iter().map(OsString::from).collect());
        command.cwd(self.root());
        command.env_clear();
        self.variables.iter().for_each(|(name, value)| command.env(name, value));
        Pty::spawn(command, size)
    }

    /// Runs a script in a terminal of its own, with the program as `$0`.
    pub fn shell(&self, script: &str, size: Size) -> Pty {
        self.in_terminal(&["sh", "-c", script, PROGRAM], size)
    }

    /// Opens [`SAVE`] in the dashboard, and waits for its figures.
    #[track_caller]
    pub fn play(&self, size: Size) -> Pty {
        let pty = self.spawn(&["play", SAVE], size);
        pty.wait_for("Gaarkhan");
        pty
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` after death by a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command, input: &str) -> Outcome {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program is free to stop reading early.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Outcome {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Outcome {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails_with(self, reason: &str) -> Outcome {
        self.exits(1).warns(reason)
    }

    #[track_caller]
    pub fn warns(self, warning: &str) -> Outcome {
        assert_has(&self.stderr, warning);
        self
    }

    #[track_caller]
    pub fn has_no_warning(self) -> Outcome {
        assert_eq!(self.stderr, "");
        self
    }

    /// How many commands were acknowledged.
    pub fn oks(&self) -> usize {
        self.stdout.lines().filter(|line| *line == "ok").count()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

struct Received {
    parser: vt100::Parser,
    raw: Vec<u8>,
}

/// A program in a pseudo-terminal, and the screen that it has drawn. Dropping this ends the program.
pub struct Pty {
    child: Box<dyn portable_pty::Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    received: Arc<Mutex<Received>>,
    reader: JoinHandle<()>,
    first_settings: String,
}

fn pty_size((cols, rows): Size) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

fn settings(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

impl Pty {
    pub fn spawn(command: CommandBuilder, size: Size) -> Pty {
        let pair = portable_pty::native_pty_system().openpty(pty_size(size)).unwrap();
        let first_settings = settings(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(cells(size.1), cells(size.0), 0);
        let received = Arc::new(Mutex::new(Received { parser, raw: Vec::new() }));
        let (mut output, sink) = (pair.master.try_clone_reader().unwrap(), received.clone());
        let reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                let mut sink = sink.lock().unwrap();
                sink.raw.extend(&buffer[..count]);
                sink.parser.process(&buffer[..count]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Pty { child, master: pair.master, keyboard, received, reader, first_settings }
    }

    /// Types all of `keys` at once. Enter is `\r`.
    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
    }

    pub fn paste(&mut self, text: &str) {
        self.send(&format!("\x1b[200~{text}\x1b[201~"));
    }

    pub fn resize(&self, size: Size) {
        let mut received = self.received.lock().unwrap();
        // A frame for the old size may still be on its way, so the emulated screen only ever grows.
        let (rows, columns) = received.parser.screen().size();
        received.parser.screen_mut().set_size(rows.max(cells(size.1)), columns.max(cells(size.0)));
        self.master.resize(pty_size(size)).unwrap();
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        signal(self.pid(), name);
    }

    pub fn screen(&self) -> vt100::Screen {
        self.received.lock().unwrap().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        text_of(&self.screen())
    }

    /// Every byte that the program has written.
    pub fn raw(&self) -> Vec<u8> {
        self.received.lock().unwrap().raw.clone()
    }

    pub fn byte_count(&self) -> usize {
        self.received.lock().unwrap().raw.len()
    }

    /// Whether echo, line editing and the rest of termios are as they were before the program began.
    pub fn has_first_settings(&self) -> bool {
        settings(&*self.master) == self.first_settings
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |screen| text_of(screen).contains(text));
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut condition: impl FnMut(&vt100::Screen) -> bool) {
        assert!(eventually(|| condition(&self.screen())), "Waited in vain for {what:?}:\n{}", self.text());
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let ended = eventually(|| self.child.try_wait().unwrap().is_some() && self.reader.is_finished());
        assert!(ended, "The program is still running:\n{}", self.text());
        self.child.wait().unwrap()
    }

    /// Quits from the dashboard, which first deals with every key sent so far.
    #[track_caller]
    pub fn quit(&mut self) {
        self.send("q");
        assert!(self.wait_for_exit().success(), "{}", self.text());
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// One line for each row of the screen.
pub fn text_of(screen: &vt100::Screen) -> String {
    screen.rows(0, screen.size().1.get()).collect::<Vec<_>>().join("\n")
}
