//! What a guarded interpreter needs of the system, and the kernel's share of the guards: Landlock.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::os::words::Guards;

/// Variables that the interpreter may need to start.
pub(crate) const INHERITED: &[&str] = &["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH"];
/// With no locale, files would not be read as the user's own Python reads them. And `urllib` would ask
/// macOS for its proxies, which crashes a forked child.
pub(crate) const SETTINGS: &[(&str, &str)] = &[("PYTHONUTF8", "1"), ("no_proxy", "*")];
/// What Python reads of its own installation.
pub(crate) const PYTHON_FOLDERS: &[&str] = &["lib", "lib64"];

/// What Python and its libraries read, outside their own installation.
pub(crate) const SYSTEM_FILES: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share",
    "/nix/store",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/System/Library",
    "/Library/Fonts",
    "/var/db/timezone",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/os-release",
    "/etc/fonts",
    "/etc/mime.types",
    "/etc/apache2/mime.types",
    "/etc/httpd/conf/mime.types",
    "/usr/local/etc/mime.types",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

#[cfg(not(target_os = "linux"))]
pub(crate) fn guards() -> Guards {
    Guards { landlock: None }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn confine(_: &mut Command, _: &Path, _: &[PathBuf]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(target_os = "linux")]
pub(crate) fn guards() -> Guards {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and makes nothing.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    Guards { landlock: u32::try_from(version).ok().filter(|&version| version > 0) }
}

/// Makes `command` start unable to write outside `folder`, or to read anything else but `readable`.
#[cfg(target_os = "linux")]
pub(crate) fn confine(command: &mut Command, folder: &Path, readable: &[PathBuf]) -> io::Result<()> {
    use std::os::fd::{AsRawFd, OwnedFd};
    use std::os::unix::process::CommandExt;

    let ruleset: Option<OwnedFd> =
        ruleset(folder, readable, command.get_program().as_ref()).map_err(io::Error::other)?.into();
    let ruleset = ruleset.ok_or(io::ErrorKind::Unsupported)?;
    // SAFETY: between fork and exec this makes two system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let confined = libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize) == 0
                && libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0u32) == 0;
            if confined { Ok(()) } else { Err(io::Error::last_os_error()) }
        });
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn ruleset(
    folder: &Path,
    readable: &[PathBuf],
    program: &Path,
) -> Result<landlock::RulesetCreated, landlock::RulesetError> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, make_bitflags,
        path_beneath_rules,
    };

    // An older kernel enforces the part of this that it knows.
    let newest = ABI::V10;
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let write = make_bitflags!(AccessFs::{WriteFile | Truncate});
    let arrange = make_bitflags!(AccessFs::{MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    Ruleset::default()
        .handle_access(AccessFs::from_all(newest))?
        .handle_access(AccessNet::from_all(newest))?
        .scope(Scope::from_all(newest))?
        .create()?
        .add_rules(path_beneath_rules([folder], read | write | arrange))?
        .add_rules(path_beneath_rules(["/dev/null"], write | AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(
            loader_of(program).into_iter().chain([program.into()]),
            AccessFs::ReadFile | AccessFs::Execute,
        ))
}

/// An executable names its loader by an absolute path, as in `/lib64/ld-linux-x86-64.so.2`.
#[cfg(target_os = "linux")]
fn loader_of(executable: &Path) -> Option<PathBuf> {
    use std::io::Read;

    // Linkers put the name near the start, but a tool that relocates a program may move it.
    let mut file = std::fs::File::open(executable).ok()?;
    let mut bytes = Vec::new();
    [8 << 10, 64 << 20].into_iter().find_map(|more| {
        file.by_ref().take(more).read_to_end(&mut bytes).ok()?;
        let texts = bytes.split(|&byte| byte == 0).filter_map(|text| str::from_utf8(text).ok());
        let mut paths = texts.filter_map(|text| Some(&text[text.find('/')?..]));
        paths.find(|path| path.contains("/ld") && path.contains(".so")).map(PathBuf::from)
    })
}
