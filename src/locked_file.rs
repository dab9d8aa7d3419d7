//! A file that one run writes and anyone may read.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file and keeps other runs out of it until it is closed. `None` if another has it.
#[cfg(not(windows))]
pub(crate) fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some network file systems have no locks, and are used without.
    let taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!taken).then_some(file))
}

/// The same by a sharing mode, since a lock on Windows would keep out readers too.
#[cfg(windows)]
pub(crate) fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_writer_is_kept_out_and_a_reader_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        std::fs::write(&path, "games").unwrap();
        let writer = || open(&path, File::options().write(true)).unwrap();
        let first = writer();
        assert!(first.is_some() && writer().is_none());
        assert_eq!(std::fs::read(&path).unwrap(), b"games");
    }
}
