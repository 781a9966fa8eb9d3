//! Scene files, level files and the built-in scenes of aggro.
