#ifndef TRANSECT_CORE_EVENT_COVERAGE_H_
#define TRANSECT_CORE_EVENT_COVERAGE_H_

#include "core/event/instant.h"
#include "core/event/structure_frame.h"
#include "core/event/tracks.h"
#include "core/train/problem.h"

namespace transect {

// A box in the structure's frame.
struct Box {
  Period t;
  Interval x;
};

// Where the samples lie, withheld ones included, since the model is to predict them.
struct Coverage {
  // `flow_speed` is how fast the plasma moves along x in `frame`.
  static Coverage Of(const Tracks& tracks, const StructureFrame& frame, double flow_speed);

  Box samples;
  // The samples' x together with where the plasma that they saw was at the middle time, so that a
  // spacecraft at rest in a flow has an extent too.
  Interval swept;
};

// The user's bounds, and on the other axes a margin around the samples. `speed` is the speed scale.
Box ChooseDomain(const DomainBounds& bounds, const Coverage& coverage, double speed);

// The smallest box that holds both.
Box Hull(const Box& a, const Box& b);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_COVERAGE_H_
