//! Navmesh baking, paths and crowds.
