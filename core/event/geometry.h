#ifndef TRANSECT_CORE_EVENT_GEOMETRY_H_
#define TRANSECT_CORE_EVENT_GEOMETRY_H_

#include "core/event/statistics.h"
#include "core/event/tracks.h"
#include "transect/v1/model.pb.h"

namespace transect {

// The structure's frame. Its y axis is the direction across the normal in which the magnetic field
// varies most, or else the velocity, so the axes turn with the data if the input's frame is turned.
// In code units without a normal they are the input's.
v1::Geometry FindGeometry(const Tracks& tracks, const Statistics& statistics);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_GEOMETRY_H_
