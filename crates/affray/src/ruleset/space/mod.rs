//! Where things are: fixed-point geometry, the ground of a battle, and regions.

pub(crate) mod aura;
pub(crate) mod geometry;
pub(crate) mod ground;
pub(crate) mod region;
pub(crate) mod tiles;
