//! A cart's code, and where each line of it was written.

/// Code in P8SCII, with every `#include` expanded.
#[derive(Clone)]
pub struct Source {
    name: String,
    text: Vec<u8>,
}

/// A line of a file, as the author's editor counts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Source {
    pub fn new(name: &str, text: Vec<u8>) -> Source {
        Source { name: name.into(), text }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where a line of `text`, counted from 1, was written.
    pub fn locate(&self, line: usize) -> Place {
        Place { file: self.name.clone(), line }
    }
}
