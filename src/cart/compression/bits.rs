//! Streams of bits, lowest first.

pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Reader<'_> {
    pub fn new(bytes: &[u8]) -> Reader<'_> {
        Reader { bytes, position: 0 }
    }

    pub fn bit(&mut self) -> Option<bool> {
        let byte = self.bytes.get(self.position / 8)? >> (self.position % 8);
        self.position += 1;
        Some(byte & 1 == 1)
    }

    pub fn take(&mut self, count: u32) -> Option<usize> {
        (0..count).try_fold(0, |value, place| {
            Some(value | usize::from(self.bit()?) << place)
        })
    }
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    position: usize,
}

impl Writer {
    pub fn put(&mut self, value: usize, count: u32) {
        for place in 0..count {
            self.bytes.resize(self.position / 8 + 1, 0);
            self.bytes[self.position / 8] |= ((value >> place & 1) as u8) << (self.position % 8);
            self.position += 1;
        }
    }
}
