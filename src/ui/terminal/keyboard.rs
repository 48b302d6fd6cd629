//! Listens to the local terminal, on threads of its own.

use crate::ui::Event;
use std::io;

pub enum Heard {
    Input(Event),
    Resize,
    HangUp,
}

/// What must live for as long as the keyboard is listened to.
#[cfg(unix)]
pub struct Keyboard;

#[cfg(unix)]
pub fn listen(tell: impl Fn(Heard) + Clone + Send + 'static) -> io::Result<Keyboard> {
    let (mut resizes, resized) = (signal_hook::iterator::Signals::new([libc::SIGWINCH])?, tell.clone());
    std::thread::spawn(move || resizes.forever().for_each(|_| resized(Heard::Resize)));
    std::thread::spawn(move || {
        let mut decoder = super::Decoder::default();
        loop {
            match next_events(&mut decoder) {
                Ok(events) => events.into_iter().map(Heard::Input).for_each(&tell),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(_) => return tell(Heard::HangUp),
            }
        }
    });
    Ok(Keyboard)
}

/// It reads only what is there. A read that waited would stop a program that is woken in the background to end.
#[cfg(unix)]
fn next_events(decoder: &mut super::Decoder) -> io::Result<Vec<Event>> {
    use filedescriptor::{Error, POLLIN, poll, pollfd};

    match poll(&mut [pollfd { fd: libc::STDIN_FILENO, events: POLLIN, revents: 0 }], decoder.patience()) {
        Ok(0) => return Ok(decoder.overdue()),
        Ok(_) => {}
        Err(Error::Poll(error) | Error::Io(error)) => return Err(error),
        Err(error) => return Err(io::Error::other(error)),
    }
    let mut buffer = [0; 1 << 13];
    match rustix::io::read(io::stdin(), &mut buffer)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        count => Ok(decoder.feed(&buffer[..count])),
    }
}

/// While it lives, the console sends a terminal's sequences, and so marks pasted text.
#[cfg(windows)]
pub type Keyboard = termina::PlatformTerminal;

/// The console gives records and not bytes. termina turns them into input for the parser that `Decoder` uses.
#[cfg(windows)]
pub fn listen(tell: impl Fn(Heard) + Clone + Send + 'static) -> io::Result<Keyboard> {
    use termina::Terminal;

    let mut console = Keyboard::new()?;
    // This asks for resizes too.
    console.enter_raw_mode()?;
    let reader = console.event_reader();
    std::thread::spawn(move || {
        while let Ok(event) = reader.read(|_| true) {
            match event {
                termina::Event::WindowResized(_) => tell(Heard::Resize),
                event => super::decoder::translate(event).into_iter().map(Heard::Input).for_each(&tell),
            }
        }
        tell(Heard::HangUp);
    });
    Ok(console)
}
