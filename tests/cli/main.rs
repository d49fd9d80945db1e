//! The real binary, run as a user runs it. One module for each feature.

mod alerts;
mod aliases;
mod authoring;
mod check;
mod dice;
mod excerpts;
mod fixture;
mod front_matter;
mod import;
mod inference;
mod manual;
mod output;
mod own_fields;
mod pages;
mod privacy;
mod publishing;
mod rebuild;
mod render;
mod review;
mod reviews;
mod saved_site;
mod search;
mod serve;
mod terminal;
mod traces;
mod translate;
