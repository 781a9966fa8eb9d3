//! Senses, combat AI and area of interest of game characters.
