//! Lowered code, and where in the cart each line of it came from.

/// Pieces of output that each start a line can be joined in any order.
#[derive(Default)]
pub struct Output {
    pub lua: Vec<u8>,
    /// One for each line break in `lua`, about the line after it.
    pub lines: Vec<Line>,
}

pub struct Line {
    pub source: usize,
    /// The name of the function that starts here, if it has one.
    pub function: Vec<u8>,
}

impl Output {
    pub fn start_line(&mut self, source: usize, function: &[u8]) {
        self.lua.push(b'\n');
        self.lines.push(Line {
            source,
            function: function.into(),
        });
    }

    /// Makes what follows belong to this line of the source.
    pub fn move_to(&mut self, source: usize) {
        if self.lines.last().is_none_or(|line| line.source != source) {
            self.start_line(source, b"");
        }
    }

    pub fn append(&mut self, other: Output) {
        self.lua.extend(other.lua);
        self.lines.extend(other.lines);
    }
}
