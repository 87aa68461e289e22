//! Rebuilds a run's dependences from the few records that Python logs.

mod calls;
mod containers;
mod control;
mod failure;
mod fold;
mod follow;
mod frame;
mod freeze;
mod graph;
mod handover;
mod heap;
mod library;
mod library_values;
mod near_miss;
mod node;
mod observed;
mod output;
mod plan;
mod secrets;
mod shortcuts;
mod sightings;
mod stack;
mod state;
mod sweep;
mod switching;
mod taint;
mod transcript;
mod values;
mod variables;

pub(crate) use failure::Crash;
pub(crate) use freeze::End;
pub(crate) use observed::{Object, Observed};
pub(crate) use plan::{Key, Probe, Template};
pub(crate) use state::Replay;

use state::Flow;
