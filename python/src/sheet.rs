//! A page of puzzles to print, and its answer key.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use cryptarith::sheet::{Design, FileFormat, Sheet};
use cryptarith::{Choice, Options, Outputs};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::worded;
use crate::keywords::{Keywords, number, one_of, text, texts};
use crate::puzzle::PuzzleHandle;
use crate::{settings, worker};

#[pyclass(frozen, module = "cryptarith._native")]
pub struct SheetHandle(Arc<Sheet>);

#[pyfunction]
pub fn sheet(puzzles: Vec<PuzzleHandle>, keywords: &Bound<PyDict>) -> PyResult<SheetHandle> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let mut design = Design::default();
    design.title = keywords.take("title", text)?;
    let by_difficulty = |value: &Bound<PyAny>| one_of(value, [("difficulty", ())].into_iter());
    design.easiest_first = keywords.take("sort", by_difficulty)?.is_some();
    design.hints = keywords.take("hints", number)?.unwrap_or_default();
    design.explain = keywords.flag("explain")?;
    design.messages = keywords.take("message", texts)?.unwrap_or_default();
    design.keys = keywords.take("key", texts)?.unwrap_or_default();
    let options = settings::options(&mut keywords)?;
    keywords.finish()?;
    let puzzles: Vec<_> = puzzles.into_iter().map(|handle| handle.puzzle).collect();
    worker::call(py, options, move |options| {
        Ok(SheetHandle(Sheet::new(&puzzles, &design, options)?.into()))
    })
}

fn format_of(value: &Bound<PyAny>) -> PyResult<FileFormat> {
    one_of(value, FileFormat::ALL.iter().copied()).map_err(|misfit| misfit.of("format"))
}

#[pymethods]
impl SheetHandle {
    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(worded).collect()
    }

    fn contents(&self, format: &Bound<PyAny>, of_answers: bool) -> PyResult<Vec<u8>> {
        let (sheet, py, format) = (self.0.clone(), format.py(), format_of(format)?);
        worker::call(py, Options::default(), move |_| match of_answers {
            true => sheet.answers_bytes(format),
            false => sheet.page_bytes(format),
        })
    }

    /// Writes the page and perhaps the answers, both or neither. Returns the notes.
    fn save(&self, py: Python, page: PathBuf, answers: Option<PathBuf>) -> PyResult<Vec<String>> {
        let sheet = self.0.clone();
        worker::call(py, Options::default(), move |_| {
            let format = FileFormat::of_path(&page)?;
            let mut contents = vec![sheet.page_bytes(format)?];
            if let Some(path) = &answers {
                contents.push(sheet.answers_bytes(FileFormat::of_path(path)?)?);
            }
            let mut outputs = Outputs::open(&Vec::from_iter([page].into_iter().chain(answers)))?;
            for (index, bytes) in contents.iter().enumerate() {
                outputs.fill(index, |file| file.write_all(bytes))?;
            }
            outputs.publish()?;
            Ok(sheet.note_on(format).iter().map(worded).collect())
        })
    }
}
