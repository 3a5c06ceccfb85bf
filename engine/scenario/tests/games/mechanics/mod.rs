//! Card shapes, and the mechanics that have rules of their own.

mod archenemy;
mod casting;
mod chance;
mod combat;
mod costs;
mod designations;
mod face_down;
mod joint_combat;
mod mana;
mod parties;
mod planechase;
mod precons;
mod references;
mod results;
mod shapes;
mod turns;
