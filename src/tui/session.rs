//! The loops that join the keyboard, the screen and a running program.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, MouseEventKind};

use super::attempt::{Attempt, Input};
use super::canvas::{Canvas, Surface};
use super::editor::{self, Watch};
use super::live::{Live, console_size};
use super::screen::Screen;
use super::state::{App, Command};
use super::theme::{Ink, Theme};
use super::tour::Guide;
use super::{change, expect, keys, panes};
use crate::Request;
use crate::diagnosis::{Diagnosis, Outcome, Question};
use crate::error::{Error, Result};
use crate::os;
use crate::run::{self, Answer, Run};
use crate::tracer::{Consent, Keys};

/// How long to wait for a key while other work goes on, and while none does.
const BUSY_PATIENCE: Duration = Duration::from_millis(20);
const IDLE_PATIENCE: Duration = Duration::from_millis(250);
/// People press Ctrl-C several times to stop a program, and do not mean the last as "quit".
const SECOND_THOUGHTS: Duration = Duration::from_millis(1500);

const CTRL_C: &[u8] = b"\x03";
const END_OF_INPUT: &[u8] = b"\x04";
const CTRL_Z: &[u8] = b"\x1a";

/// How the interface looks, and what it types for the student.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) theme: Theme,
    /// Input from a file or a pipe. The keyboard takes over if it is unset.
    pub(crate) input: Option<Vec<u8>>,
    /// Whether to stay after a run with no error, for questions about its output.
    pub(crate) asks_why: bool,
}

/// How a session with one program ended.
pub(super) struct Ending {
    pub(super) diagnosis: Diagnosis,
    /// That of the first run, if there were others.
    pub(super) first: Option<Diagnosis>,
    /// What the last run wrote to its terminal.
    pub(super) output: String,
    pub(super) was_explored: bool,
    pub(super) command: Command,
}

/// What `r` repeats.
#[derive(Default)]
struct Memory {
    answers: Vec<Answer>,
    seeds: Option<(u64, u32)>,
    /// Whether the student has let old answers change files from now on.
    is_trusted: bool,
}

impl Memory {
    /// A program that did not compile has had no chance to ask anything.
    fn learn(&mut self, run: &Run) {
        if run.ending != run::Ending::SyntaxError || self.seeds.is_none() {
            self.answers.clone_from(&run.surroundings.answers);
            self.seeds = Some((run.random_seed, run.hash_seed));
        }
    }
}

pub(super) struct Session<'a> {
    pub(super) screen: &'a mut Screen,
    pub(super) guide: Option<Guide>,
}

impl Session<'_> {
    /// Runs and explains the program until the student leaves it.
    pub(super) fn run(&mut self, request: &Request, options: &Options) -> Result<Ending> {
        let (mut memory, mut first) = (Memory::default(), None);
        let (mut attempt, diagnosis) = self.attempt(request.clone(), options, &mut memory, false)?;
        let is_wanted = options.asks_why || diagnosis.is_about_a_line() || self.guide.is_some();
        let was_explored = diagnosis.outcome != Outcome::Finished || is_wanted;
        let (mut app, mut command) = (App::new(diagnosis, true), Command::Quit);
        if was_explored {
            command = self.explore(&mut app, Some((&mut attempt, &request.job.script)))?;
        }
        let mut request = request.clone();
        // A later run is compared with this one, and explored however it ends.
        request.job.looks_ahead = false;
        loop {
            while command == Command::Correct {
                self.correct(&mut request, &mut app, &mut attempt)?;
                command = self.explore(&mut app, Some((&mut attempt, &request.job.script)))?;
            }
            let Command::Run { same_input } = command else { break };
            attempt.stop();
            request.question.take_if(|question| !question.outlasts_edit(same_input));
            match self.attempt(request.clone(), options, &mut memory, same_input && request.tests.is_none()) {
                Ok((next, diagnosis)) => {
                    let news = change::between(&app.diagnosis, &diagnosis);
                    let earlier = std::mem::replace(&mut app, App::new(diagnosis, true));
                    first.get_or_insert(earlier.into_diagnosis());
                    (attempt, app.news) = (next, Some(news));
                }
                Err(Error::Unrepeatable(why)) => {
                    app.announce(Ink::Warning, format!("{why}. Press R to run it afresh."))
                }
                Err(error) => app.announce(Ink::Failure, format!("It could not be run again: {error}.")),
            }
            command = self.explore(&mut app, Some((&mut attempt, &request.job.script)))?;
        }
        let output = attempt.transcript().for_scrollback(app.diagnosis.outcome != Outcome::Stopped);
        Ok(Ending { diagnosis: app.into_diagnosis(), first, output, was_explored, command })
    }

    /// Asks what a line of the output should have been, and explains the same run by that.
    fn correct(&mut self, request: &mut Request, app: &mut App, attempt: &mut Attempt) -> Result<()> {
        let Some(expectation) = expect::ask(self.screen, app)? else { return Ok(()) };
        let asking = Request { question: Some(Question::Expect(expectation)), ..request.clone() };
        let mut next = attempt.reconsider(asking.clone(), app.diagnosis.run.clone())?;
        loop {
            match next.poll() {
                Ok(None) => std::thread::sleep(BUSY_PATIENCE),
                Ok(Some(found)) if found.outcome == Outcome::Finished => {
                    break app.announce(Ink::Warning, "That is what the program printed.");
                }
                Ok(Some(found)) => break (*request, *app, *attempt) = (asking, App::new(found, true), next),
                Err(error) => break app.announce(Ink::Failure, format!("That cannot be checked: {error}.")),
            }
        }
        Ok(())
    }

    /// Gives the program the keyboard until there is a first answer.
    fn attempt(
        &mut self,
        mut request: Request,
        options: &Options,
        memory: &mut Memory,
        repeats: bool,
    ) -> Result<(Attempt, Diagnosis)> {
        let size = console_size(self.screen.size());
        let mut live =
            Live::new(request.job.script.file_name().unwrap_or_default().to_string_lossy().into(), size);
        let replay = if repeats { memory.answers.clone() } else { Vec::new() };
        let has_old_answers =
            options.input.as_ref().map_or(!replay.is_empty(), |input| repeats && !input.is_empty());
        let consent = if has_old_answers && !memory.is_trusted { Consent::Needed } else { Consent::Given };
        (request.job.random_seed, request.job.hash_seed) = memory.seeds.filter(|_| repeats).unzip();
        let input = options.input.clone().map_or(Input::Keyboard { replay }, Input::Fixed);
        let mut attempt = Attempt::start(request, input, consent, size)?;
        let (advice, mut surface) = (self.guide.as_ref().map(|guide| guide.advice(true)), Surface::default());
        loop {
            if let Some(diagnosis) = attempt.poll()? {
                memory.learn(&diagnosis.run);
                return Ok((attempt, diagnosis));
            }
            live.catch_up(&attempt);
            self.screen.draw(|frame, theme| {
                let canvas = Canvas::new(frame.buffer_mut(), theme, &mut surface);
                if let Some(cursor) =
                    canvas.and_then(|mut canvas| live.draw(&mut canvas, &attempt, advice.as_ref()))
                {
                    frame.set_cursor_position(cursor);
                }
            })?;
            let mut patience = BUSY_PATIENCE;
            while let Some(event) = self.screen.next_event(patience)? {
                match event.as_key_press_event().map(keys::bytes_of).as_deref() {
                    Some(CTRL_Z) if os::SUSPENDS => self.suspend(Some((&mut live, &attempt)))?,
                    Some(CTRL_Z) => attempt.send(Keys::Typed(END_OF_INPUT.into())),
                    Some(key) if attempt.question().is_some() => memory.is_trusted |= reply(key, &attempt),
                    _ => relay(event, &mut live, &attempt),
                }
                patience = Duration::ZERO;
            }
        }
    }

    /// Lets the student look around, until they quit or ask for another run.
    pub(super) fn explore(
        &mut self,
        app: &mut App,
        mut running: Option<(&mut Attempt, &Path)>,
    ) -> Result<Command> {
        let mut watch = running.as_ref().map(|(_, script)| Watch::new(script, &app.diagnosis.run.program));
        let (mut surface, mut is_stale, opened) = (Surface::default(), true, Instant::now());
        loop {
            if let Some(revised) = running.as_mut().map(|(attempt, _)| attempt.poll()).transpose()?.flatten()
            {
                app.revise(revised);
                is_stale = true;
            }
            let search =
                running.as_ref().and_then(|(attempt, _)| attempt.edits.filter(|_| attempt.is_searching()));
            is_stale |= std::mem::replace(&mut app.search, search) != search;
            if let Some(name) = watch.as_mut().and_then(Watch::saved) {
                app.announce(Ink::Success, format!("{name} was saved. Press r to run it again."));
                is_stale = true;
            }
            if is_stale || surface.colours_have_arrived() {
                let advice = self.guide.as_ref().map(|guide| guide.advice(false));
                self.screen.draw(|frame, theme| {
                    panes::draw(frame.buffer_mut(), theme, &mut surface, app, advice.as_ref())
                })?;
            }
            is_stale = false;
            let is_busy =
                surface.lacks_colours || running.as_ref().is_some_and(|(attempt, _)| !attempt.is_done());
            let Some(event) = self.screen.next_event(if is_busy { BUSY_PATIENCE } else { IDLE_PATIENCE })?
            else {
                continue;
            };
            is_stale = true;
            let is_searching = running.as_ref().is_some_and(|(attempt, _)| attempt.is_searching());
            match event.as_key_press_event().map(keys::bytes_of).as_deref() {
                Some(CTRL_Z) if os::SUSPENDS => self.suspend(None)?,
                Some(CTRL_C)
                    if app.diagnosis.outcome == Outcome::Stopped && opened.elapsed() < SECOND_THOUGHTS =>
                {
                    continue;
                }
                Some(CTRL_C) if is_searching => {
                    running.iter().for_each(|(attempt, _)| attempt.stop());
                    continue;
                }
                _ => {}
            }
            let Some(action) = surface.action_of(&event) else { continue };
            self.guide.iter_mut().for_each(|guide| guide.observe(action));
            match (app.apply(action), &running) {
                (Some(Command::Edit), Some((_, script))) => self.edit(app, script)?,
                (Some(Command::Next), _) if self.guide.is_none() => {}
                (Some(command), _) => return Ok(command),
                (None, _) => {}
            }
        }
    }

    /// The window may have another size by the time that the shell resumes rootward.
    fn suspend(&mut self, running: Option<(&mut Live, &Attempt)>) -> Result<()> {
        let Some((live, attempt)) = running else { return self.screen.lend(os::suspend) };
        self.screen.lend(|| attempt.control.suspend())?;
        let size = self.screen.size();
        relay(Event::Resize(size.width, size.height), live, attempt);
        Ok(())
    }

    fn edit(&mut self, app: &mut App, script: &Path) -> Result<()> {
        let program = &app.run().program;
        let place = app.place().filter(|span| !program.file(span.file).is_test);
        let path = editor::path_of(script, program, place.map_or(0, |span| span.file.0 as usize));
        if let Err(error) = self.screen.lend(|| editor::edit(&path, place))? {
            app.announce(Ink::Failure, format!("Cannot edit: {error}."));
        }
        Ok(())
    }
}

/// Answers whether a held run may go on. Returns whether that goes for later runs too.
fn reply(key: &[u8], attempt: &Attempt) -> bool {
    match key {
        b"y" | b"a" => *attempt.control.consent() = Consent::Given,
        b"n" | b"q" | b"\x1b" | CTRL_C => *attempt.control.consent() = Consent::Refused,
        _ => {}
    }
    key == b"a"
}

fn relay(event: Event, live: &mut Live, attempt: &Attempt) {
    const PAGE: isize = 10;
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {}
        Event::Key(key) if key.code == KeyCode::PageUp => live.scroll(-PAGE),
        Event::Key(key) if key.code == KeyCode::PageDown => live.scroll(PAGE),
        Event::Key(key) if keys::bytes_of(key) == CTRL_C => attempt.stop(),
        Event::Key(key) => {
            live.scroll(isize::MAX);
            attempt.send(Keys::Typed(keys::bytes_of(key)));
        }
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => live.scroll(-3),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => live.scroll(3),
        Event::Resize(width, height) => {
            let (rows, columns) = console_size((width, height).into());
            live.resize((rows, columns));
            attempt.send(Keys::Resized(rows, columns));
        }
        _ => {}
    }
}
