//! Projects of a few rows each, imported and played.

mod battles;
mod files;
mod formulas;
mod pages;
mod places;
mod support;
