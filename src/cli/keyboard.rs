//! Lends the user's terminal to the program in the text format, so that it buffers its output and
//! hides a password just as it would under plain Python.

use std::io::{self, Read, stdin};
use std::sync::mpsc::{Receiver, channel};

use crate::os::KeyByKey;
use crate::tracer::Keys;

/// Passes on each key as it is pressed. The program's own terminal echoes and edits the line.
pub(super) fn take() -> io::Result<(KeyByKey, Receiver<Keys>)> {
    let (mode, (sender, keys)) = (KeyByKey::begin()?, channel());
    std::thread::Builder::new().spawn(move || {
        let mut typed = [0; 1024];
        while let Ok(count @ 1..) = stdin().read(&mut typed)
            && sender.send(Keys::Typed(typed[..count].to_vec())).is_ok()
        {}
    })?;
    Ok((mode, keys))
}
