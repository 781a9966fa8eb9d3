//! Who sees whom: exact view cones, line of sight and reveal.
