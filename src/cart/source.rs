//! A cart's code, and where each line of it was written.

/// PICO-8 0.1 ended the code of a `.p8.png` with one of these, for versions without `_update60`.
const SHIMS: [&[u8]; 2] = [
    b"if(_update60)_update=function()_update60()_update60()end",
    b"if(_update60)_update=function()_update60()_update_buttons()_update60()end",
];

/// Code in P8SCII, with every `#include` expanded.
#[derive(Clone)]
pub struct Source {
    text: Vec<u8>,
    /// In order, and never empty.
    runs: Vec<Run>,
    /// How many lines have been added.
    lines: usize,
}

/// Lines that follow each other in one file.
#[derive(Clone)]
struct Run {
    first_line: usize,
    origin: Place,
}

/// A line of a file, as the author's editor counts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Source {
    pub fn new(name: &str, text: Vec<u8>) -> Source {
        let origin = Place {
            file: name.into(),
            line: 1,
        };
        let lines = if text.is_empty() {
            0
        } else {
            text.split(|&byte| byte == b'\n').count()
        };
        Source {
            text,
            runs: vec![Run {
                first_line: 1,
                origin,
            }],
            lines,
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The text that runs. PICO-8 leaves out an old cart's last line, which would replace `_update`.
    pub fn runnable(&self) -> &[u8] {
        SHIMS
            .iter()
            .find_map(|shim| self.text.strip_suffix(*shim))
            .unwrap_or(&self.text)
    }

    /// Where a line of `text`, counted from 1, was written.
    pub fn locate(&self, line: usize) -> Place {
        let run = &self.runs[self
            .runs
            .partition_point(|run| run.first_line <= line)
            .saturating_sub(1)];
        let line = run
            .origin
            .line
            .saturating_add(line.saturating_sub(run.first_line));
        Place {
            file: run.origin.file.clone(),
            line,
        }
    }

    /// Adds a line that was written at this place.
    pub(super) fn push_line(&mut self, text: &[u8], file: &str, line: usize) {
        if self.lines > 0 {
            self.text.push(b'\n');
        }
        self.text.extend(text);
        self.lines += 1;
        let continues = |run: &Run| {
            run.origin.line + (self.lines - run.first_line) == line && run.origin.file == file
        };
        if !self.runs.last().is_some_and(continues) {
            self.runs.push(Run {
                first_line: self.lines,
                origin: Place {
                    file: file.into(),
                    line,
                },
            });
        }
    }
}
