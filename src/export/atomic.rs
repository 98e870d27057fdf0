//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// A file that is written beside its target and renamed over it. Dropping it leaves nothing.
pub(super) struct Draft {
    pub file: File,
    /// `None` for a device or pipe, which cannot be replaced and is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::io(format_args!("write {}", path.display()), cause)
}

impl Draft {
    pub fn new(path: &Path) -> Result<Draft> {
        Self::create(path).map_err(|error| failure(path, error.kind().into()))
    }

    fn create(path: &Path) -> io::Result<Draft> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Draft { file, temporary: None, target: path.into() });
        }
        // A symbolic link stays one: what it points to is replaced.
        let target =
            if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
        // Created like any other file, so that it gets the usual permissions.
        let draft = tempfile::Builder::new()
            .prefix(".cryptarith-")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Draft { file, temporary: Some(temporary), target })
    }

    /// Writes to the draft and waits until it is on disk, where a full disk shows at the latest.
    pub fn fill(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let synced = |file: &File| if self.temporary.is_some() { file.sync_all() } else { Ok(()) };
        write(&mut self.file)
            .and_then(|()| synced(&self.file))
            .map_err(|error| failure(&self.target, error))
    }

    pub fn publish(self) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        temporary.persist(&self.target).map_err(|error| failure(&self.target, error.error))
    }
}
