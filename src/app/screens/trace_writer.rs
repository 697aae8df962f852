use std::fs::File;

use anyhow::{Context, Result};

use crate::app::output::trace_line;
use crate::app::store::OutputFile;
use crate::sim::World;

/// An old trace is replaced only once there is a new one.
pub(super) enum TraceWriter {
    Waiting(OutputFile),
    Writing(File),
}

impl TraceWriter {
    pub fn write(self, world: &World) -> Result<Self> {
        let mut file = match self {
            Self::Waiting(target) => target.stream()?,
            Self::Writing(file) => file,
        };
        trace_line(&mut file, world).context("cannot write the trace")?;
        Ok(Self::Writing(file))
    }
}
