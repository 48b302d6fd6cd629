//! A script reduced to its outline.
