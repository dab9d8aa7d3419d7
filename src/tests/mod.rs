//! Tests that reach across all modules.

mod fuzz;
