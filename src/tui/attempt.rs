//! One run of the program and its diagnosis, made on a thread so that the screen stays alive.

use std::io::{Seek, Write};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::transcript::Transcript;
use crate::diagnosis::Diagnosis;
use crate::error::{Doing, Error, Result};
use crate::run::{Answer, Run};
use crate::sandbox::{Pool, Scratch};
use crate::tracer::{Consent, Console, Control, Echo, Keys};
use crate::{Progress, Request};

/// Where the program's input comes from.
pub(super) enum Input {
    /// These lines, and then the keyboard.
    Keyboard { replay: Vec<Answer> },
    /// These bytes, and then the end of the file.
    Fixed(Vec<u8>),
}

enum Message {
    Progress(Progress),
    Done(Box<Result<Diagnosis>>),
}

pub(super) struct Attempt {
    pub(super) control: Arc<Control>,
    /// How many tests are done, and how many there are.
    pub(super) tests: Option<(usize, usize)>,
    /// The same for the edits that are being tried.
    pub(super) edits: Option<(usize, usize)>,
    transcript: Arc<Mutex<Transcript>>,
    keys: Sender<Keys>,
    messages: Receiver<Message>,
    thread: Option<JoinHandle<()>>,
    is_done: bool,
}

impl Attempt {
    /// `size` is the program's terminal, in rows and columns.
    pub(super) fn start(
        mut request: Request,
        input: Input,
        consent: Consent,
        size: (u16, u16),
    ) -> Result<Self> {
        request.job.control = Arc::default();
        *request.job.control.consent() = consent;
        let (control, transcript) = (Arc::clone(&request.job.control), Arc::default());
        let (keys, typed) = channel();
        let console = match input {
            Input::Keyboard { replay } => Console::Terminal {
                size,
                replay,
                keys: typed,
                screen: echo(&transcript, false),
                redirected: None,
            },
            Input::Fixed(bytes) => {
                let input = as_file(&bytes).doing(|| "store the program's input")?.into();
                Console::Piped {
                    input,
                    stdout: Some(echo(&transcript, true)),
                    stderr: Some(echo(&transcript, true)),
                }
            }
        };
        Self::spawn(control, transcript, keys, move |observe| crate::diagnose(&request, console, observe))
    }

    /// Explains this attempt's run afresh, without making it again.
    pub(super) fn reconsider(&self, mut request: Request, run: Run) -> Result<Self> {
        request.job.control = Arc::default();
        Self::spawn(request.job.control.clone(), self.transcript.clone(), self.keys.clone(), move |observe| {
            let pool = Pool::new(&request.python);
            crate::explain_run(&request, &pool, run, &|run| Scratch::of_run(&request.job, run), observe)
        })
    }

    fn spawn(
        control: Arc<Control>,
        transcript: Arc<Mutex<Transcript>>,
        keys: Sender<Keys>,
        diagnose: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> Result<Diagnosis> + Send + 'static,
    ) -> Result<Self> {
        let (sender, messages) = channel();
        let work = move || {
            // Nobody listens once the student has moved on.
            let send = |message| drop(sender.send(message));
            let result = diagnose(&|progress| send(Message::Progress(progress)));
            send(Message::Done(Box::new(result)));
        };
        let thread = std::thread::Builder::new()
            .stack_size(crate::STACK_SIZE)
            .spawn(work)
            .doing(|| "start a thread")?;
        Ok(Self {
            control,
            tests: None,
            edits: None,
            transcript,
            keys,
            messages,
            thread: Some(thread),
            is_done: false,
        })
    }

    pub(super) fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keys that come after the program's end are dropped.
    pub(super) fn send(&self, keys: Keys) {
        let _ = self.keys.send(keys);
    }

    pub(super) fn stop(&self) {
        self.control.interrupt();
    }

    /// What the student is being asked to allow, while the run is held.
    pub(super) fn question(&self) -> Option<String> {
        if let Consent::Asked(question) = &*self.control.consent() { Some(question.clone()) } else { None }
    }

    /// Whether it is still trying edits, and has not been told to stop.
    pub(super) fn is_searching(&self) -> bool {
        self.edits.is_some() && !self.control.stop.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    /// The best answer to have come since the last call.
    pub(super) fn poll(&mut self) -> Result<Option<Diagnosis>> {
        let mut answer = None;
        while !self.is_done {
            match self.messages.try_recv() {
                Ok(message) => answer = self.receive(message)?.or(answer),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Err(Error::Internal("the diagnosis broke off".into()));
                }
            }
        }
        Ok(answer)
    }

    fn receive(&mut self, message: Message) -> Result<Option<Diagnosis>> {
        match message {
            Message::Progress(Progress::Tests { done, total }) => self.tests = Some((done, total)),
            Message::Progress(Progress::Experiments { done, total }) => self.edits = Some((done, total)),
            Message::Progress(Progress::FirstAnswer(diagnosis)) => return Ok(Some(*diagnosis)),
            Message::Done(result) => {
                (self.is_done, self.edits) = (true, None);
                return result.map(Some);
            }
        }
        Ok(None)
    }
}

/// Waiting lets the thread end its processes and remove its scratch copies.
impl Drop for Attempt {
    fn drop(&mut self) {
        *self.control.consent() = Consent::Refused;
        self.stop();
        self.thread.take().map(JoinHandle::join);
    }
}

/// A pipe does not turn line ends into a terminal's, so `is_pipe` asks for that.
fn echo(transcript: &Arc<Mutex<Transcript>>, is_pipe: bool) -> Echo {
    let transcript = Arc::clone(transcript);
    Box::new(move |bytes| {
        let mut transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
        match is_pipe {
            true => {
                transcript.push(&bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]))
            }
            false => transcript.push(bytes),
        }
    })
}

fn as_file(bytes: &[u8]) -> std::io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}
