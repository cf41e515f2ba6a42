#ifndef TRANSECT_CORE_EVENT_DESCRIPTION_H_
#define TRANSECT_CORE_EVENT_DESCRIPTION_H_

#include "core/event/coverage.h"
#include "core/event/statistics.h"
#include "core/event/tracks.h"
#include "transect/v1/model.pb.h"

namespace transect {

// Fills in what a user is told of an event, besides its geometry and frame: the domain, the
// spacecraft, the variables that the data determine, and warnings about how the data were used.
void DescribeEvent(const Tracks& tracks, const Statistics& statistics, const Coverage& coverage,
                   const Box& domain, v1::ModelInfo& info);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_DESCRIPTION_H_
