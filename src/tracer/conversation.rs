//! The messages from the tracer's Python half, and the `Run` that they add up to.

use std::process::ExitStatus;

use super::exception::Reported;
use super::leave::Change;
use super::marshal::{Data, Reader};
use super::recorder::Recorder;
use super::records::{Decoder, encode_plan};
use super::{Consent, Job};
use crate::error::{Error, Result};
use crate::os;
use crate::replay::{End, Observed, Replay};
use crate::run::{Ending, OpenedFile, Output, Recording, Run, Surroundings, TextColumn, Variable};
use crate::syntax::{self, FileId, Kind, Program, Span};

/// Keys must leave room for a signal, and frames have a register for each term.
const MOST_TERMS: usize = 4_000_000;

/// A file whose terms must come from the interpreter's own tree.
struct Awaited {
    name: String,
    text: String,
    is_test: bool,
    is_expression: bool,
}

pub(super) struct Conversation<'a> {
    job: &'a Job,
    is_own: bool,
    replay: Replay,
    decoder: Decoder,
    recorder: Recorder,
    random_seed: u64,
    hash_seed: Option<u32>,
    python_version: Option<(u8, u8)>,
    awaited: Option<Awaited>,
    exception: Option<Reported>,
    variables: Vec<(String, Observed)>,
    farewell: Option<Ending>,
    pub(super) surroundings: Surroundings,
    /// What the program is waiting for leave to do.
    pub(super) change: Option<Change>,
    /// Set while the program waits to hear of its plain copy: the orders for that copy.
    pub(super) orders_ahead: Option<[Data; 3]>,
    reports: Vec<String>,
    untraced: Vec<String>,
    pub(super) is_asking: bool,
    pub(super) is_hiding: bool,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(job: &'a Job, is_own: bool, on_terminal: bool) -> Self {
        Self {
            job,
            is_own,
            change: None,
            orders_ahead: None,
            replay: Replay::new(on_terminal),
            decoder: Decoder::default(),
            recorder: Recorder::default(),
            random_seed: job.random_seed.unwrap_or_else(|| fastrand::u32(..).into()),
            hash_seed: job.hash_seed,
            python_version: None,
            awaited: None,
            exception: None,
            variables: Vec::new(),
            farewell: None,
            surroundings: Surroundings::default(),
            reports: Vec::new(),
            untraced: Vec::new(),
            is_asking: false,
            is_hiding: false,
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.replay.records()
    }

    pub(super) fn expect_stop(&mut self) {
        self.replay.take_no_shortcuts();
    }

    pub(super) fn has_begun(&self) -> bool {
        self.python_version.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.farewell.is_some()
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.farewell == Some(Ending::Stopped)
    }

    /// Takes in one message, and returns the reply if it needs one. A damaged one is ignored.
    pub(super) fn hear(&mut self, message: &[u8]) -> Result<Option<Data>> {
        self.is_asking = false;
        if message.first() == Some(&b'[') {
            self.replay.follow(self.decoder.records(Reader(message)));
            return Ok(None);
        }
        let data = Reader(message).data().unwrap_or(Data::None);
        let [topic, details @ ..] = data.items() else { return Ok(None) };
        let text = |data: &Data| data.text().unwrap_or_default().to_owned();
        match (topic.text().unwrap_or_default(), details) {
            ("hello", [major, minor, hash_seed]) => {
                self.python_version = major.number().zip(minor.number());
                self.hash_seed = self.hash_seed.or_else(|| hash_seed.text()?.parse().ok());
                return Ok(Some(self.orders()));
            }
            ("file", [name, source, is_test, shape, is_expression]) => {
                let (is_test, is_expression) =
                    (*is_test == Data::Bool(true), *is_expression == Data::Bool(true));
                let file = Awaited { text: decoded(source), name: text(name), is_test, is_expression };
                return self.add_file(file, shape.text().unwrap_or_default()).map(Some);
            }
            ("notebook", [json]) => {
                let script = syntax::notebook_script(&self.job.script, json.bytes().unwrap_or_default())?;
                return Ok(Some(Data::Str(script)));
            }
            ("tree", [dump]) => {
                let Some(file) = self.awaited.take() else { return Ok(None) };
                let id = syntax::from_dump(&mut self.replay.program, &file.name, &file.text, &text(dump))?;
                return self.plan(id, &file).map(Some);
            }
            ("unparsed", [name, source, is_test]) => {
                let program = &mut self.replay.program;
                let id = syntax::add_unparsed(program, &text(name), &decoded(source));
                program.files[id.0 as usize].is_test = *is_test == Data::Bool(true);
            }
            ("recorder", [as_file]) => return Ok(Some(self.recorder.offer(*as_file == Data::Bool(true)))),
            ("ahead", [prompt_mark]) => {
                self.orders_ahead = Some([self.arguments(), self.random_seed.into(), prompt_mark.clone()])
            }
            ("variables", _) => self.variables = self.decoder.variables(Reader(message)),
            ("exception", details) if self.exception.is_none() => self.failed(details),
            ("finished", _) => self.farewell = self.farewell.or(Some(Ending::Finished)),
            ("overtaken", _) => {
                (self.farewell, self.surroundings.was_overtaken) = (Some(Ending::Finished), true)
            }
            ("stopped", _) => self.farewell = Some(Ending::Stopped),
            ("secret", [secret]) => self.replay.read_secret(text(secret), self.farewell.is_none()),
            ("endless", [file, line]) => {
                self.surroundings.endless_loop = self.loop_at(&text(file), line.number())
            }
            ("changing", [action, path]) => {
                let file = path.bytes().filter(|path| !path.is_empty()).map(os::path_from);
                self.change = Some(Change { action: text(action), file });
            }
            ("text columns", [columns]) => {
                self.surroundings.text_columns = columns.items().iter().filter_map(text_column).collect();
            }
            ("asking", hidden) => (self.is_asking, self.is_hiding) = (true, hidden == [Data::Bool(true)]),
            ("untraced", [name]) => self.untraced.push(text(name)),
            ("report", [report]) => self.reports.push(text(report)),
            ("unrepeatable", [why]) => self.surroundings.unrepeatable = Some(text(why)),
            ("opened", [path, changed, before]) => self.opened(path, *changed == Data::Bool(true), before),
            _ => {}
        }
        Ok(None)
    }

    fn failed(&mut self, details: &[Data]) {
        self.exception = Reported::new(details);
        if let Some(exception) =
            self.exception.as_ref().filter(|it| !it.is_syntax_error(&self.replay.program))
        {
            self.replay.fail(&exception.crash(&self.replay.program));
        }
    }

    fn loop_at(&self, file: &str, line: Option<u32>) -> Option<Span> {
        let program = &self.replay.program;
        let loops = program.ids().filter(|&id| program[id].kind == Kind::While).map(|id| program.header(id));
        loops.into_iter().find(|span| Some(span.line) == line && program.file(span.file).name == file)
    }

    fn arguments(&self) -> Data {
        let given = self.job.arguments.iter().map(AsRef::as_ref);
        let arguments = [self.job.script.as_os_str()].into_iter().chain(given);
        Data::Items(arguments.map(|argument| Data::Bytes(os::bytes_of(argument))).collect())
    }

    fn orders(&self) -> Data {
        let (job, driver) = (self.job, self.job.driver.as_ref());
        Data::Items(vec![
            self.arguments(),
            job.module.as_deref().filter(|_| self.is_own).into(),
            driver.map(|driver| driver.source).into(),
            driver.map(|driver| driver.argument.as_str()).into(),
            Data::Bool(self.is_own && job.looks_ahead && job.module.is_none() && driver.is_none()),
            self.random_seed.into(),
            job.step_limit.into(),
            Data::Bool(self.is_own),
            job.proves_endless_after.map(|wait| Data::Float(wait.as_secs_f64())).into(),
            Data::Bool(self.is_own && *job.control.consent() == Consent::Needed),
        ])
    }

    /// Replies with the file's probes, or with `None` to ask for the interpreter's tree.
    fn add_file(&mut self, file: Awaited, shape: &str) -> Result<Data> {
        let program = &mut self.replay.program;
        let (files, terms) = (program.files.len(), program.terms.len());
        if let Ok(id) = syntax::parse(program, &file.name, &file.text) {
            if program.terms[terms..].iter().map(|term| <&str>::from(term.kind)).eq(shape.split(' ')) {
                return self.plan(id, &file);
            }
            program.files.truncate(files);
            program.terms.truncate(terms);
        }
        self.awaited = Some(file);
        Ok(Data::None)
    }

    fn plan(&mut self, id: FileId, file: &Awaited) -> Result<Data> {
        if self.replay.program.terms.len() > MOST_TERMS {
            return Err(Error::TooLarge(format!("with {}, the program is too large to trace", file.name)));
        }
        self.replay.program.files[id.0 as usize].is_test = file.is_test;
        // The planner recurses as deeply as the terms nest.
        let probes =
            stacker::maybe_grow(4 << 20, 64 << 20, || encode_plan(&self.replay.plan(id, file.is_expression)));
        Ok(probes)
    }

    fn opened(&mut self, path: &Data, changed: bool, before: &Data) {
        let path = os::path_from(path.bytes().unwrap_or_default());
        let file = OpenedFile { path, changed, before: before.bytes().map(<[u8]>::to_vec) };
        self.surroundings.files.retain(|known| known.path != file.path);
        self.surroundings.files.push(file);
    }

    pub(super) fn into_run(
        mut self,
        status: ExitStatus,
        was_asked_to_stop: bool,
        [stdout, stderr]: [Output; 2],
    ) -> Result<Run> {
        let (Some(python_version), false) = (self.python_version, self.replay.program.files.is_empty())
        else {
            let said =
                [&stderr, &stdout].into_iter().find_map(|output| output.text.trim().lines().next_back());
            let cause =
                if was_asked_to_stop { "it was stopped first" } else { said.unwrap_or("Python ended early") };
            return Err(Error::Python(format!("could not run {}: {cause}", self.job.script.display())));
        };
        let ending = match (&self.exception, os::ending_signal(status)) {
            (Some(exception), _) if exception.is_syntax_error(&self.replay.program) => Ending::SyntaxError,
            (Some(_), _) => Ending::Crashed,
            _ if self.has_stopped() => Ending::Stopped,
            (None, signal) if was_asked_to_stop && (signal.is_some() || !self.is_over()) => Ending::Stopped,
            (None, Some(signal)) => Ending::Killed(signal),
            (None, None) => Ending::Finished,
        };
        let end = match (ending, &self.exception) {
            (Ending::Crashed, Some(exception)) => End::Crashed(exception.crash(&self.replay.program)),
            (Ending::Stopped | Ending::Killed(_), _) => End::CutShort,
            _ => End::Finished,
        };
        let steps = self.replay.records();
        let replayed = self.replay.finish(&end, self.variables);
        let (program, recording) = (replayed.program, replayed.recording);
        let exception = self.exception.map(|exception| exception.placed(&program, &recording));
        if self.job.module.as_ref().is_some_and(|module| module.contains('.')) {
            self.surroundings.unrepeatable = Some("it is part of a package".into());
        }
        self.surroundings.imports = imports(&program, &recording);
        let mut run = Run {
            program,
            recording,
            ending,
            exit_code: os::ending_signal(status)
                .map(|signal| -signal)
                .or(status.code())
                .filter(|_| ending != Ending::Stopped && self.farewell != Some(Ending::Stopped)),
            exception,
            stdout,
            stderr,
            variables: replayed.variables.into_iter().map(|(name, value)| Variable { name, value }).collect(),
            steps,
            python_version,
            random_seed: self.random_seed,
            hash_seed: self.hash_seed.unwrap_or_default(),
            surroundings: self.surroundings,
            reports: self.reports,
            untraced: self.untraced,
        };
        replayed.secrets.hide_in(&mut run);
        Ok(run)
    }
}

/// Python sends text where a coding line applies. What it could not decode is read loosely.
fn decoded(source: &Data) -> String {
    String::from_utf8_lossy(source.bytes().unwrap_or_default()).into_owned()
}

fn text_column(column: &Data) -> Option<TextColumn> {
    let [name, spells_numbers, odd] = column.items() else { return None };
    let spells_numbers = *spells_numbers == Data::Bool(true);
    Some(TextColumn { name: name.text()?.into(), spells_numbers, odd: odd.text().map(String::from) })
}

fn imports(program: &Program, recording: &Recording) -> Vec<String> {
    let reached = program.ids().filter(|&id| recording.profile(id).count > 0);
    let modules = reached.flat_map(|id| match program[id].kind {
        Kind::Import => program[id].children.clone(),
        Kind::ImportFrom => vec![id],
        _ => Vec::new(),
    });
    let is_own =
        |name: &str| program.files.iter().any(|file| file.name.split(['/', '.']).next() == Some(name));
    let names = modules
        .filter_map(|id| program[id].name().split('.').next())
        .filter(|name| !name.is_empty() && !is_own(name));
    let mut names: Vec<_> = names.map(String::from).collect();
    names.sort_unstable();
    names.dedup();
    names
}
