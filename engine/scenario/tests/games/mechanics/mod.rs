//! Card shapes, and the mechanics that have rules of their own.

mod archenemy;
mod chance;
mod combat;
mod costs;
mod designations;
mod face_down;
mod planechase;
mod references;
mod results;
mod shapes;
mod turns;
