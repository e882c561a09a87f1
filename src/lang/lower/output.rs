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
    /// For errors: the name of the function that starts here, or of each operand of the operator
    /// that is called here. Any may be empty.
    pub names: [Vec<u8>; 2],
}

impl Output {
    pub fn start_line(&mut self, source: usize, names: [Vec<u8>; 2]) {
        self.lua.push(b'\n');
        self.lines.push(Line { source, names });
    }

    /// Makes what follows belong to this line of the source.
    pub fn move_to(&mut self, source: usize) {
        if self.lines.last().is_none_or(|line| line.source != source) {
            self.start_line(source, Default::default());
        }
    }

    pub fn append(&mut self, other: Output) {
        self.lua.extend(other.lua);
        self.lines.extend(other.lines);
    }
}
