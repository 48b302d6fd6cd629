//! Runs the app on the local terminal, and gives the terminal back however that ends.

use super::keyboard::{self, Heard};
use super::{ENTER, LEAVE, Painter, window};
use crate::session::Waker;
use crate::system::signals::{self, Reach, Signal};
use crate::ui::{App, Event, Key};
use crossterm::terminal;
use ratatui::layout::Rect;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, mpsc};

enum Wake {
    Heard(Heard),
    Signal(Signal),
    /// The game has changed.
    Refresh,
}

fn send(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes)?;
    io::stdout().flush()
}

fn claim() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    send(ENTER)
}

/// Every step is tried, even on a terminal that has hung up.
fn release() {
    // Leaving the alternate screen a second time would move the shell's cursor.
    if matches!(terminal::is_raw_mode_enabled(), Ok(false)) {
        return;
    }
    let _ = send(LEAVE);
    let _ = terminal::disable_raw_mode();
}

/// A panic's message is printed only after the terminal is given back, so that it can be read.
///
/// One on another thread, such as a guest's, does not end the game. Those messages are returned.
fn while_claimed(work: impl FnOnce() -> io::Result<()>) -> io::Result<Vec<String>> {
    let (report, owner) = (std::panic::take_hook(), std::thread::current().id());
    let (sender, elsewhere) = mpsc::channel();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == owner {
            release();
            report(panic);
        } else if sender.send(format!("A part of Holotable {panic}")).is_err() {
            report(panic);
        }
    }));
    let outcome = claim().and_then(|()| work());
    release();
    outcome.map(|()| elsewhere.try_iter().collect())
}

/// Returns what the players should be told once the screen is gone.
pub fn run(open: impl FnOnce(Waker) -> App) -> io::Result<Vec<String>> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "The dashboard needs a terminal. Over ssh, add -t; in a script, use `holotable do` and `show`.",
        ));
    }

    let (sender, wakes) = mpsc::channel();
    let (signalled, stirred) = (sender.clone(), sender.clone());
    signals::watch(move |signal| drop(signalled.send(Wake::Signal(signal))))?;
    let mut app = open(Arc::new(move || drop(stirred.send(Wake::Refresh))));
    let _keyboard = keyboard::listen(move |heard| drop(sender.send(Wake::Heard(heard))))?;
    let outcome = while_claimed(|| event_loop(&mut app, &wakes));
    let notices = app.close();
    outcome.map(|panics| [panics, notices].concat())
}

fn measure(before: Rect) -> Rect {
    let (width, height) = terminal::size().unwrap_or_default();
    window((width.into(), height.into()), before)
}

/// Sleeps until something happens, and draws only once everything that has happened is dealt with.
fn event_loop(app: &mut App, wakes: &mpsc::Receiver<Wake>) -> io::Result<()> {
    let (mut painter, mut area) = (Painter::default(), measure(Rect::ZERO));
    loop {
        let mut frame = Painter::blank(area);
        let cursor = app.draw(&mut frame);
        send(&painter.paint(frame, cursor)?)?;
        if app.take_bell() {
            send(b"\x07")?;
        }
        let mut waiting = VecDeque::from([match app.next_tick() {
            Some(wait) => wakes.recv_timeout(wait).unwrap_or(Wake::Refresh),
            None => wakes.recv().unwrap_or(Wake::Heard(Heard::HangUp)),
        }]);
        let mut is_stale = false;
        while let Some(wake) = waiting.pop_front().or_else(|| wakes.try_recv().ok()) {
            match wake {
                Wake::Signal(Signal::End(_)) | Wake::Heard(Heard::HangUp) => return Ok(()),
                Wake::Refresh => app.refresh(),
                Wake::Heard(Heard::Resize) => is_stale = true,
                Wake::Signal(Signal::Suspend) => waiting.extend(suspend(Reach::Process, wakes)?),
                Wake::Heard(Heard::Input(Event::Key(Key::Ctrl('z')))) => {
                    if app.may_suspend(signals::has_shell()) {
                        waiting.extend(suspend(Reach::Job, wakes)?);
                    }
                }
                Wake::Signal(Signal::Resume) | Wake::Heard(Heard::Input(Event::Key(Key::Ctrl('l')))) => {
                    terminal::disable_raw_mode()?;
                    claim()?;
                    is_stale = true;
                }
                Wake::Heard(Heard::Input(event)) if app.handle(&event).is_break() => return Ok(()),
                Wake::Heard(Heard::Input(_)) => {}
            }
        }
        if is_stale {
            area = measure(area);
            painter.forget();
        }
    }
}

/// Stops the process. Returns what has happened by the time that it is woken, which is to go on or to end.
///
/// A shell's `kill` wakes it in the background, where claiming the terminal would only stop it again.
fn suspend(reach: Reach, wakes: &mpsc::Receiver<Wake>) -> io::Result<Vec<Wake>> {
    release();
    signals::suspend(reach)?;
    let mut since = Vec::new();
    for wake in wakes {
        match wake {
            Wake::Signal(Signal::End(_)) => return Ok(vec![wake]),
            Wake::Signal(Signal::Resume) => {
                since.insert(0, wake);
                break;
            }
            _ => since.push(wake),
        }
    }
    Ok(since)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::Read;

    const AS_CHILD: &str = "HOLOTABLE_TEST_PANIC";

    /// No key makes the program panic, so this test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os(AS_CHILD).is_some() {
            while_claimed(|| {
                std::thread::spawn(|| panic!("as a guest")).join().unwrap_err();
                assert!(terminal::is_raw_mode_enabled()?, "A guest's panic released the terminal.");
                panic!("on purpose")
            })
            .unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_settings = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(AS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "The terminal was never claimed.");

        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), first_settings);
    }
}
