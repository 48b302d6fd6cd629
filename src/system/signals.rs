//! Being told to end or to pause, which every way of running a game takes alike.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    /// With the system's number for it.
    End(i32),
    Suspend,
    Resume,
}

/// Whom a suspension stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Process,
    /// Also a script that started it, as the terminal's own Ctrl-Z would.
    Job,
}

pub use platform::{die_of, has_shell, survive_file_size_limit, suspend, watch};

#[cfg(unix)]
mod platform {
    use super::{Reach, Signal, io};
    use libc::{SIG_DFL, SIG_IGN, SIGCONT, SIGHUP, SIGTSTP, sigaction, sighandler_t};
    use rustix::process;
    use signal_hook::low_level::{emulate_default_handler, raise};

    /// Those that end a process, can be caught, and do not mean that it has crashed.
    const ENDING: [i32; 9] = {
        use libc::{SIGALRM, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
        [SIGTERM, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU]
    };

    /// Hands each signal to `heed`, on a thread of its own.
    pub fn watch(mut heed: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        // Under `nohup`, the program is meant to outlive its terminal.
        let hang_up = (swap_action(SIGHUP, None).sa_sigaction != SIG_IGN).then_some(SIGHUP);
        let mut signals =
            signal_hook::iterator::Signals::new(ENDING.into_iter().chain(hang_up).chain([SIGTSTP, SIGCONT]))?;
        let listen = move || {
            signals.forever().for_each(|number| {
                heed(match number {
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Resume,
                    _ => Signal::End(number),
                })
            })
        };
        std::thread::Builder::new().spawn(listen).map(drop)
    }

    /// Ends the process as that signal would have, so that a script can tell that it was cut short.
    pub fn die_of(number: i32) -> ! {
        let _ = emulate_default_handler(number);
        std::process::exit(1)
    }

    /// False where nothing could resume the program, as in `ssh -t HOST holotable`.
    pub fn has_shell() -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Stops until a shell resumes it, or not at all if none could. `Signal::Resume` follows either way.
    pub fn suspend(reach: Reach) -> io::Result<()> {
        let watching = swap_action(SIGTSTP, Some(plain_action(SIG_IGN)));
        if reach == Reach::Job {
            let _ = process::kill_current_process_group(process::Signal::TSTP);
        }
        // Unlike SIGSTOP, this is dropped by the kernel when the job has lost its shell.
        swap_action(SIGTSTP, Some(plain_action(SIG_DFL)));
        let stopped = raise(SIGTSTP);
        swap_action(SIGTSTP, Some(watching));
        stopped.and_then(|()| raise(SIGCONT))
    }

    /// Passing the file size limit would otherwise kill the process in mid-write, with no message.
    pub fn survive_file_size_limit() {
        swap_action(libc::SIGXFSZ, Some(plain_action(SIG_IGN)));
    }

    fn plain_action(handler: sighandler_t) -> sigaction {
        // SAFETY: the struct holds only numbers and optional pointers, for which zero is valid.
        sigaction { sa_sigaction: handler, ..unsafe { std::mem::zeroed() } }
    }

    /// Returns what the signal did until now.
    fn swap_action(number: i32, new: Option<sigaction>) -> sigaction {
        let mut old = plain_action(SIG_DFL);
        // SAFETY: both pointers are valid or null, and `new` is SIG_DFL, SIG_IGN or an earlier `old`.
        unsafe { sigaction(number, new.as_ref().map_or(std::ptr::null(), std::ptr::from_ref), &mut old) };
        old
    }
}

#[cfg(windows)]
mod platform {
    use super::{Reach, Signal, io};
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

    /// STATUS_CONTROL_C_EXIT, with which Windows ends a program that does not catch these events.
    const INTERRUPTED: i32 = 0xC000_013A_u32.cast_signed();

    pub fn watch(mut heed: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut events = runtime.block_on(async {
            io::Result::Ok((ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_logoff()?, ctrl_shutdown()?))
        })?;
        let listen = async move {
            loop {
                tokio::select! {
                    _ = events.0.recv() => {}
                    _ = events.1.recv() => {}
                    _ = events.2.recv() => {}
                    _ = events.3.recv() => {}
                    _ = events.4.recv() => {}
                }
                heed(Signal::End(INTERRUPTED));
            }
        };
        std::thread::Builder::new().spawn(move || runtime.block_on(listen)).map(drop)
    }

    pub fn die_of(number: i32) -> ! {
        std::process::exit(number)
    }

    pub fn has_shell() -> bool {
        false
    }

    pub fn suspend(_: Reach) -> io::Result<()> {
        Ok(())
    }

    pub fn survive_file_size_limit() {}
}
