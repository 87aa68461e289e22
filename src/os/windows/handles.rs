//! Pipes, and waiting on several at once. Windows cannot wait on a plain pipe, so each is looked into in turn.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, HandleOrInvalid};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, CreatePipe, PIPE_NOWAIT, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
    SetNamedPipeHandleState,
};

/// Room for a program to run on between two looks. The usual 4 KB would hold it up.
const PIPE_SIZE: u32 = 1 << 20;
const LONGEST_NAP: Duration = Duration::from_millis(10);

pub(crate) type Handle = std::os::windows::io::OwnedHandle;

/// For the calls that give zero when they fail.
pub(super) fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub(crate) fn standard_input() -> io::Result<Handle> {
    io::stdin().as_handle().try_clone_to_owned()
}

pub(crate) fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: on success the call gives two new handles, which nothing else owns.
    unsafe {
        check(CreatePipe(&mut reader, &mut writer, null(), PIPE_SIZE))?;
        Ok((PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)))
    }
}

/// Our end of a two-way pipe, and the name by which the other end can be opened, once.
pub(super) fn named_pipe() -> io::Result<(File, String)> {
    let name = format!(r"\\.\pipe\rootward-{}-{:032x}", std::process::id(), fastrand::u128(..));
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let (access, mode) = (PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends in a zero, and nothing else owns the handle.
    let made = unsafe {
        let raw = CreateNamedPipeW(wide.as_ptr(), access, mode, 1, PIPE_SIZE, PIPE_SIZE, 0, null());
        HandleOrInvalid::from_raw_handle(raw)
    };
    Ok((Handle::try_from(made).map_err(|_| io::Error::last_os_error())?.into(), name))
}

/// After this, reading an empty pipe gives nothing, as at its end, so a reader should wait for it first.
pub(crate) fn never_block(handle: &impl AsHandle) {
    // SAFETY: the handle is open, and the mode outlives the call.
    unsafe { SetNamedPipeHandleState(handle.as_handle().as_raw_handle(), &PIPE_NOWAIT, null(), null()) };
}

/// How much can be read. It fails for a closed pipe, and for what is no pipe.
pub(super) fn waiting_bytes(handle: BorrowedHandle) -> io::Result<u32> {
    let mut count = 0;
    // SAFETY: the handle is open, and only the count is written.
    check(unsafe {
        PeekNamedPipe(handle.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut())
    })?;
    Ok(count)
}

/// Something to wait for.
pub(crate) struct Wanted<'a>(Option<BorrowedHandle<'a>>);

impl<'a> Wanted<'a> {
    pub(crate) fn readable(handle: &'a impl AsHandle) -> Self {
        Self(Some(handle.as_handle()))
    }

    /// Nothing tells of room in a pipe, so the writer tries again after each wait.
    pub(crate) fn writable(_: &'a impl AsHandle) -> Self {
        Self(None)
    }

    fn is_ready(&self) -> bool {
        self.0.is_some_and(|handle| !matches!(waiting_bytes(handle), Ok(0)))
    }
}

/// Waits until any is ready or closed, and says which are. The longer it has waited, the less often it looks.
pub(crate) fn wait_for<const N: usize>(wanted: [Option<Wanted>; N], patience: Duration) -> [bool; N] {
    let began = Instant::now();
    loop {
        let ready = wanted.each_ref().map(|one| one.as_ref().is_some_and(Wanted::is_ready));
        if ready.contains(&true) || began.elapsed() >= patience {
            return ready;
        }
        std::thread::sleep((began.elapsed() / 2).min(LONGEST_NAP));
    }
}

/// A two-way stream to a child process.
pub(crate) struct Channel {
    pipe: File,
    patience: Cell<Option<Duration>>,
}

impl Channel {
    pub(super) fn new(pipe: File) -> Self {
        Self { pipe, patience: Cell::default() }
    }

    pub(crate) fn set_read_timeout(&self, patience: Option<Duration>) -> io::Result<()> {
        self.patience.set(patience);
        Ok(())
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.patience.get().map(|patience| wait_for([Some(Wanted::readable(self))], patience)) {
            Some([false]) => Err(io::ErrorKind::TimedOut.into()),
            _ => self.pipe.read(buffer),
        }
    }
}

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pipe.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl AsHandle for Channel {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.pipe.as_handle()
    }
}
