//! The program at the keyboard: which screen is up, and how one leads to the next.

use super::dashboard::{Dashboard, Exit, Place, StartHosting};
use super::input::{Event, Key};
use super::keymap::Keymap;
use super::start::{CollectionScreen, Progress, SavedArmies, Start, Wish, Wizard};
use super::theme::Theme;
use crate::base::{Refusal, Seat};
use crate::content::Library;
use crate::game::Setup;
use crate::home::Home;
use crate::session::{Failure, SaveError, Session, SharedSession, Waker};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Practice always draws the same cards, so that no surprise comes between a lesson and its keys.
const PRACTICE_SEED: u64 = 1;

enum Screen {
    Start(Start),
    Wizard(Box<Wizard>),
    Armies(Box<SavedArmies>),
    Collection(CollectionScreen),
    Game(Box<Dashboard>),
}

pub struct App {
    home: Home,
    library: Arc<Library>,
    keymap: Keymap,
    theme: Theme,
    waker: Option<Waker>,
    start_hosting: Option<StartHosting>,
    /// Holds the practice game's save, which is not kept.
    scratch: Option<tempfile::TempDir>,
    screen: Screen,
}

impl App {
    /// Opens on `game` as seen from a seat, or else on the start screen.
    pub fn new(
        home: Home,
        library: Arc<Library>,
        theme: Theme,
        waker: Option<Waker>,
        game: Option<(Session, Option<Seat>)>,
    ) -> App {
        let (keymap, mut problems) = Keymap::load(&home.keys_file());
        problems.extend(library.problems().cloned());
        let screen = match game {
            Some((session, seat)) => {
                let mut dashboard = dashboard(session, seat, &home, &keymap, &waker);
                dashboard.warn("Some of your files were left out", &problems);
                Screen::Game(dashboard)
            }
            None => Screen::Start(Start::new(&home, &library, problems)),
        };
        App { home, library, keymap, theme, waker, start_hosting: None, scratch: None, screen }
    }

    pub fn with_hosting(mut self, start: StartHosting) -> App {
        self.start_hosting = Some(start);
        self.game().into_iter().for_each(|dashboard| dashboard.allow_hosting(Some(start)));
        self
    }

    fn game(&mut self) -> Option<&mut Dashboard> {
        if let Screen::Game(dashboard) = &mut self.screen { Some(dashboard) } else { None }
    }

    /// Answers Ctrl-Z. A game says why it is held back or ignored.
    pub fn may_suspend(&mut self, has_shell: bool) -> bool {
        self.game().map_or(has_shell, |dashboard| dashboard.may_suspend(has_shell))
    }

    pub fn take_bell(&mut self) -> bool {
        self.game().is_some_and(Dashboard::take_bell)
    }

    /// Takes in what has happened on other threads.
    pub fn refresh(&mut self) {
        self.game().into_iter().for_each(Dashboard::refresh);
    }

    /// How soon the screen changes by itself.
    pub fn next_tick(&self) -> Option<std::time::Duration> {
        if let Screen::Game(dashboard) = &self.screen { dashboard.next_tick() } else { None }
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Option<Position> {
        super::draw::frame(buffer, self.theme, |canvas, area| match &self.screen {
            Screen::Start(start) => start.draw(canvas, area),
            Screen::Wizard(wizard) => wizard.draw(canvas, area),
            Screen::Collection(collection) => collection.draw(canvas, area),
            Screen::Armies(armies) => armies.draw(canvas, area),
            Screen::Game(dashboard) => dashboard.draw(canvas, area),
        })
    }

    pub fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        // The dashboard may have guests to warn of first.
        if *event == Event::Key(Key::Ctrl('c')) && self.game().is_none() {
            return ControlFlow::Break(());
        }
        if matches!(event, Event::Click { .. }) && self.game().is_none() {
            return ControlFlow::Continue(());
        }
        match &mut self.screen {
            Screen::Start(start) => match start.handle(event) {
                Some(Wish::Quit) => return ControlFlow::Break(()),
                Some(Wish::New(kind)) => {
                    self.screen = Screen::Wizard(Box::new(Wizard::new(kind, false, &self.library)))
                }
                Some(Wish::Solo(kind)) => {
                    self.screen = Screen::Wizard(Box::new(Wizard::new(kind, true, &self.library)))
                }
                Some(Wish::Armies(game)) => {
                    self.screen = Screen::Armies(Box::new(SavedArmies::new(game, &self.library)))
                }
                Some(Wish::Practice) => {
                    if let Err(problem) = self.practise() {
                        self.screen =
                            Screen::Start(Start::new(&self.home, &self.library, vec![problem.to_string()]));
                    }
                }
                Some(Wish::Collection) => {
                    self.screen = Screen::Collection(CollectionScreen::new(&self.library))
                }
                Some(Wish::Resume(path)) => match Session::open(&path, self.library.clone()) {
                    Ok(session) => self.play(session),
                    Err(error) => start.problems = vec![error.to_string()],
                },
                None => {}
            },
            Screen::Collection(collection) => {
                if collection.handle(event, &self.home).is_break() {
                    self.go_to_start();
                }
            }
            Screen::Armies(armies) => {
                if armies.handle(event, &mut self.library, &self.home).is_break() {
                    self.go_to_start();
                }
            }
            Screen::Wizard(wizard) => match wizard.handle(event, &mut self.library, &self.home) {
                Some(Progress::Cancelled) => self.go_to_start(),
                Some(Progress::Ready(setup, forced)) => {
                    match create(&setup, forced, &self.home, &self.library) {
                        Ok(session) => {
                            let is_alone = wizard.is_alone;
                            self.play(session);
                            if let Some(dashboard) = self.game().filter(|_| is_alone) {
                                dashboard.show_own_secrets();
                                dashboard.refresh();
                            }
                        }
                        Err(Failure::Refused(Refusal::Rule(reason))) => {
                            wizard.refuse(reason.to_string(), Some(*setup))
                        }
                        Err(failure) => wizard.refuse(failure.to_string(), None),
                    }
                }
                None => {}
            },
            Screen::Game(dashboard) => match dashboard.handle(event) {
                Some(Exit::Quit) => return ControlFlow::Break(()),
                Some(Exit::ToStart) => self.go_to_start(),
                None => {}
            },
        }
        ControlFlow::Continue(())
    }

    fn practise(&mut self) -> Result<(), Failure> {
        let folder = tempfile::tempdir().map_err(|error| SaveError::Write(std::env::temp_dir(), error))?;
        let path = self.scratch.insert(folder).path().join("practice.ron");
        let session = Session::create(
            &path,
            &Setup::practice(&self.library)?,
            PRACTICE_SEED,
            false,
            self.library.clone(),
        )?;
        let mut dashboard =
            dashboard(session, None, &Home::at(path.parent().unwrap_or(&path)), &self.keymap, &self.waker);
        dashboard.teach(self.library.practice().lessons.clone());
        self.screen = Screen::Game(dashboard);
        Ok(())
    }

    fn play(&mut self, session: Session) {
        let mut dashboard = dashboard(session, None, &self.home, &self.keymap, &self.waker);
        dashboard.allow_hosting(self.start_hosting);
        self.screen = Screen::Game(dashboard);
    }

    fn go_to_start(&mut self) {
        let problems = self.close();
        // The game may have taught it something to remember.
        self.library = Arc::new(self.home.library());
        self.screen = Screen::Start(Start::new(&self.home, &self.library, problems));
    }

    /// Makes sure that the game in play is still on disk. Returns what its players should be told.
    pub fn close(&mut self) -> Vec<String> {
        let Screen::Game(dashboard) = &self.screen else { return Vec::new() };
        let mut session = dashboard.session().lock();
        let failure = session.close().err().map(|error| error.to_string());
        session.take_notices().into_iter().chain(failure).collect()
    }
}

fn dashboard(
    session: Session,
    seat: Option<Seat>,
    home: &Home,
    keymap: &Keymap,
    waker: &Option<Waker>,
) -> Box<Dashboard> {
    home.note_recent(session.path());
    Box::new(Dashboard::new(
        SharedSession::new(session),
        Place { seat, home: Some(home.clone()), keymap: keymap.clone(), waker: waker.clone() },
    ))
}

fn create(setup: &Setup, forced: bool, home: &Home, library: &Arc<Library>) -> Result<Session, Failure> {
    let path = home
        .new_save(setup.save_name(), Session::newest_files())
        .map_err(|error| SaveError::Write(home.saves_folder(), error))?;
    Session::create(&path, setup, rand::random(), forced, library.clone())
}
