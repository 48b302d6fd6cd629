//! The built program: the time of a whole short run, and in a pseudo-terminal, time to its first frame and
//! peak memory.

use holotable::benchmarks::Outcome;
use holotable::benchmarks::game::Save;
use portable_pty::{CommandBuilder, PtySize};
use std::ffi::OsStr;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const PROGRAM: &str = env!("CARGO_BIN_EXE_holotable");
const RUNS: usize = 21;
const SHORT_RUNS: usize = 201;
const ORDINARY_GAME: usize = 500;
/// The last word of each screen's last line.
const START_SCREEN_END: &str = "quit";
const DASHBOARD_END: &str = "help";

fn main() -> Outcome<()> {
    println!("binary: {:.1} MB", megabytes(std::fs::metadata(PROGRAM)?.len()));
    report_short_runs()?;
    report_lists()?;
    report("floor (--version)", &["--version".as_ref()], "holotable")?;
    report("start screen", &[], START_SCREEN_END)?;
    for commands in [ORDINARY_GAME, 10_000, 100_000] {
        let save = Save::after(commands)?;
        let name = format!("{commands} commands, {:.2} MB", megabytes(save.path().metadata()?.len()));
        report(&name, &["play".as_ref(), save.path().as_ref()], DASHBOARD_END)?;
    }
    Ok(())
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e6
}

/// The three take turns, so that a drift in the machine's speed does not show in their ratios.
fn report_short_runs() -> Outcome<()> {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let save = Save::after(ORDINARY_GAME)?;
    let (path, played) = (save.path().display().to_string(), std::fs::read(save.path())?);
    let commands: [&[&str]; 3] = [
        &["--version"],
        &["do", &path, "damage gaarkhan 2"],
        &["odds", "--attack", "blue,green", "--defense", "black", "--distance", "3"],
    ];
    let mut times: [Vec<Duration>; 3] = Default::default();
    for _ in 0..SHORT_RUNS {
        for (arguments, times) in commands.iter().zip(&mut times) {
            // Only `do` needs this, but each launch should start in the same conditions.
            std::fs::write(&path, &played)?;
            let mut command = Command::new(PROGRAM);
            command.args(*arguments).env("HOLOTABLE_HOME", home.path()).stdout(Stdio::null());
            let start = Instant::now();
            if !command.status()?.success() {
                return Err(format!("{arguments:?} failed").into());
            }
            times.push(start.elapsed());
        }
    }
    let medians = times.map(|mut times| *times.select_nth_unstable(SHORT_RUNS / 2).1);
    for (arguments, median) in commands.iter().zip(medians) {
        let ratio = median.div_duration_f64(medians[0]);
        println!("{}, to its exit: median {median:.2?}, {ratio:.2} times the floor", arguments[0]);
    }
    Ok(())
}

/// `check` reads a list once for each game, so it is the slowest way to read one.
fn report_lists() -> Outcome<()> {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let lists = [
        ("an ordinary list", include_str!("../tests/armies/troopers.txt").to_string()),
        ("500 long labels", format!("{}:\n", "lorem ipsum dolor ".repeat(16)).repeat(500)),
        ("500 labels as long as a name", (0..500).map(|line| format!("unlisted trait {line}:\n")).collect()),
    ];
    for (name, text) in lists {
        let path = home.path().join("list.txt");
        std::fs::write(&path, text)?;
        let mut command = Command::new(PROGRAM);
        // A refusal would spend more time on a backtrace than on the list.
        command.arg("check").arg(&path).env("HOLOTABLE_HOME", home.path()).env_remove("RUST_BACKTRACE");
        let mut time = || {
            let start = Instant::now();
            command.output().map(|_| start.elapsed())
        };
        let mut times = (0..RUNS).map(|_| time()).collect::<Result<Vec<Duration>, _>>()?;
        println!("check, {name}: median {:.1?}", times.select_nth_unstable(RUNS / 2).1);
    }
    Ok(())
}

fn report(name: &str, arguments: &[&OsStr], awaited: &str) -> Outcome<()> {
    let mut runs = (0..RUNS).map(|_| launch(arguments, awaited)).collect::<Outcome<Vec<_>>>()?;
    runs.sort();
    let peak = runs.iter().filter_map(|(_, peak)| *peak).max();
    let memory = peak.map_or(String::new(), |peak| format!(", peak memory {:.1} MB", megabytes(peak)));
    println!("{name}: median {:.1?}, fastest {:.1?}{memory}", runs[RUNS / 2].0, runs[0].0);
    Ok(())
}

/// How long the program takes to print `awaited`, and the most memory that it has held by then.
fn launch(arguments: &[&OsStr], awaited: &str) -> Outcome<(Duration, Option<u64>)> {
    // On the build's disk, since the system's temporary folder may be in memory.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let pty =
        portable_pty::native_pty_system().openpty(PtySize { rows: 60, cols: 200, ..Default::default() })?;
    let mut output = pty.master.try_clone_reader()?;
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(arguments);
    command.env("HOLOTABLE_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    let start = Instant::now();
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    let (mut seen, mut buffer) = (String::new(), [0; 1 << 14]);
    while !seen.contains(awaited) {
        let Ok(count @ 1..) = output.read(&mut buffer) else {
            return Err(format!("the program ended early: {seen:?}").into());
        };
        seen += &String::from_utf8_lossy(&buffer[..count]);
    }
    let measured = (start.elapsed(), child.process_id().and_then(peak_memory));
    child.kill()?;
    child.wait()?;
    Ok(measured)
}

/// The high-water mark of resident memory, in bytes. Only Linux keeps it in this file.
fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(field.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}
