//! The 64 KB address space.

/// All memory, at its physical addresses.
pub struct Ram {
    pub bytes: Box<[u8; 0x10000]>,
}

impl Default for Ram {
    fn default() -> Ram {
        Ram { bytes: Box::new([0; 0x10000]) }
    }
}
