//! Solve, convert and diff mazes, sudokus and other backtracking puzzles.
#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]
mod parse;
mod puzzle;
mod solve;
