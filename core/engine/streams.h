#ifndef TRANSECT_CORE_ENGINE_STREAMS_H_
#define TRANSECT_CORE_ENGINE_STREAMS_H_

#include <vector>

#include "core/symbolic/graph.h"

namespace transect {

// The derivatives of the network that `formulas` need, and those that computing them needs in turn:
// the value first, then by order.
std::vector<Stream> StreamsOf(const Graph& graph, const std::vector<int>& formulas);

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_STREAMS_H_
