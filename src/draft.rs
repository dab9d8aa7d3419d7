//! Replacing a file only once its successor is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

/// The next contents of a file. Unless it is [committed](Draft::commit), the file stays as it was.
pub(crate) struct Draft {
    /// It has no name, so it goes with the process, however that ends.
    file: BufWriter<File>,
    target: PathBuf,
}

impl Draft {
    /// Fails now if the file could not be written later.
    pub fn create(path: &Path) -> io::Result<Draft> {
        // Renaming would get round a file's write protection, and would replace a link and not its target.
        if let Ok(old) = fs::metadata(path) {
            if !old.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            File::options().append(true).open(path)?;
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let file = BufWriter::new(tempfile::tempfile_in(folder)?);
        Ok(Draft { file, target })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        let (mut file, target) = (self.file.into_inner()?, &self.target);
        let mut named = tempfile::Builder::new()
            .prefix(".komadai-")
            .make_in(target.parent().unwrap_or(target), |name| {
                File::create_new(name)
            })?;
        if let Ok(old) = fs::metadata(target) {
            named.as_file().set_permissions(old.permissions())?;
        }
        file.rewind()?;
        io::copy(&mut file, named.as_file_mut())?;
        named.as_file().sync_all()?;
        named.persist(target)?;
        Ok(())
    }
}

/// Writes a whole file, or leaves it as it was.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write(bytes)?;
    draft.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_changes_the_file_and_no_draft_stays_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, b"old").unwrap();
        Draft::create(&path).unwrap().write(b"lost").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
