//! Exact area of interest for game servers.
