//! Card shapes, and the mechanics that have rules of their own.

mod archenemy;
mod chance;
mod combat;
mod costs;
mod designations;
mod face_down;
mod parties;
mod planechase;
mod precons;
mod references;
mod results;
mod shapes;
mod turns;
