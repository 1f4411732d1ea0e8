"""The lab's instruments. The panel called NAME is the `Instrument` in the module of that name."""
