#ifndef TRANSECT_CORE_NETWORK_ENSEMBLE_H_
#define TRANSECT_CORE_NETWORK_ENSEMBLE_H_

#include <vector>

#include "core/network/architecture.h"
#include "core/symbolic/graph.h"

namespace transect {

// A network with the formulas on either side of it: all that maps a point to fields, but the
// numbers that training finds.
struct Ansatz {
  Architecture architecture;
  int outputs = 0;           // Of the network.
  int outer_parameters = 0;  // Trainable numbers outside the network.
  Graph graph;
  std::vector<int> features;  // The network's inputs, as nodes.
  std::vector<int> fields;    // The physics' fields, as nodes.
};

// The result of training.
struct Ensemble {
  Ansatz ansatz;
  std::vector<std::vector<float>> members;  // Each one's parameters, as in ParameterLayout.
};

}  // namespace transect

#endif  // TRANSECT_CORE_NETWORK_ENSEMBLE_H_
