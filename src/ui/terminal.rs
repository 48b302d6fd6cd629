//! Runs the app on the local terminal, and gives the terminal back however that ends.

use super::App;
use super::input::{Event, Key};
use crate::session::Waker;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::io::{self, BufWriter, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

enum Wake {
    Input(Event),
    /// The window or the game has changed.
    Refresh,
    Stop,
    #[cfg_attr(not(unix), allow(dead_code))]
    Suspend,
    #[cfg_attr(not(unix), allow(dead_code))]
    Resume,
}

fn claim() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        EnableMouseCapture
    )?;
    // An old Windows console has no bracketed paste.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Every step is tried, even on a terminal that has hung up.
fn release() {
    // Leaving the alternate screen a second time would move the shell's cursor.
    if matches!(terminal::is_raw_mode_enabled(), Ok(false)) {
        return;
    }
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// A panic's message is printed only after the terminal is given back, so that it can be read.
fn while_claimed(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release();
        report(panic);
    }));
    let outcome = claim().and_then(|()| work());
    release();
    outcome
}

/// Returns what the players should be told once the screen is gone.
pub fn run(open: impl FnOnce(Waker) -> App) -> io::Result<Vec<String>> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "The dashboard needs a terminal. Over ssh, add -t; in a script, use `holotable do` and `show`.",
        ));
    }
    // The theme decides about colour, for each screen on its own.
    crossterm::style::force_color_output(true);
    let (sender, wakes) = mpsc::channel();
    watch_signals(sender.clone())?;
    let wake = sender.clone();
    let mut app = open(std::sync::Arc::new(move || drop(wake.send(Wake::Refresh))));
    let outcome = while_claimed(|| {
        // The first poll starts to listen for resizes, which must happen before the first frame is measured.
        event::poll(Duration::ZERO)?;
        std::thread::spawn(move || read_input(&sender));
        event_loop(&mut app, &wakes)
    });
    let notices = app.close();
    outcome.map(|()| notices)
}

/// Sleeps until something happens, and draws only once everything that has happened is dealt with.
fn event_loop(app: &mut App, wakes: &mpsc::Receiver<Wake>) -> io::Result<()> {
    // Ratatui prints, and so may panic, if it is dropped with a hidden cursor on a terminal that has hung up.
    let blank_screen = || {
        Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout()))).map(std::mem::ManuallyDrop::new)
    };
    let mut screen = blank_screen()?;
    loop {
        screen.draw(|frame| {
            if let Some(position) = app.draw(frame.buffer_mut()) {
                frame.set_cursor_position(position);
            }
        })?;
        if app.take_bell() {
            execute!(io::stdout(), crossterm::style::Print('\x07'))?;
        }
        let first = match app.next_tick() {
            Some(wait) => wakes.recv_timeout(wait).unwrap_or(Wake::Refresh),
            None => wakes.recv().unwrap_or(Wake::Stop),
        };
        for wake in std::iter::once(first).chain(wakes.try_iter()) {
            match wake {
                Wake::Stop => return Ok(()),
                Wake::Refresh => app.refresh(),
                Wake::Suspend | Wake::Input(Event::Key(Key::Ctrl('z'))) => {
                    release();
                    if suspend(wakes)?.is_break() {
                        return Ok(());
                    }
                    claim()?;
                    screen = blank_screen()?;
                }
                Wake::Resume | Wake::Input(Event::Key(Key::Ctrl('l'))) => {
                    terminal::disable_raw_mode()?;
                    claim()?;
                    screen = blank_screen()?;
                }
                Wake::Input(event) if app.handle(&event).is_break() => return Ok(()),
                Wake::Input(_) => {}
            }
        }
    }
}

fn read_input(sender: &Sender<Wake>) {
    while let Ok(event) = event::read() {
        let resized = matches!(event, event::Event::Resize(..)).then_some(Wake::Refresh);
        if Event::from_terminal(event)
            .into_iter()
            .map(Wake::Input)
            .chain(resized)
            .any(|wake| sender.send(wake).is_err())
        {
            return;
        }
    }
    let _ = sender.send(Wake::Stop);
}

#[cfg(unix)]
fn watch_signals(sender: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            sender.send(match signal {
                SIGTSTP => Wake::Suspend,
                SIGCONT => Wake::Resume,
                _ => Wake::Stop,
            })
        })
    });
    Ok(())
}

/// Stops the process, and says whether it was woken to go on or to end.
///
/// A shell's `kill` wakes it in the background, where claiming the terminal would only stop it again.
#[cfg(unix)]
fn suspend(wakes: &mpsc::Receiver<Wake>) -> io::Result<ControlFlow<()>> {
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    Ok(match wakes.iter().find(|wake| matches!(wake, Wake::Resume | Wake::Stop)) {
        Some(Wake::Resume) => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    })
}

#[cfg(not(unix))]
fn watch_signals(_: Sender<Wake>) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn suspend(_: &mpsc::Receiver<Wake>) -> io::Result<ControlFlow<()>> {
    Ok(ControlFlow::Continue(()))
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
            while_claimed(|| panic!("on purpose")).unwrap();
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
