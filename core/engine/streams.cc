#include "core/engine/streams.h"

#include <set>

namespace transect {

std::vector<Stream> StreamsOf(const Graph& graph, const std::vector<int>& formulas) {
  std::set<int> codes = {Stream().code()};
  for (int index : graph.Dependencies(formulas)) {
    if (graph[index].op != Op::kOutput) continue;
    const Stream stream(graph[index].b);
    codes.insert(stream.code());
    if (stream.order() == 2) {
      codes.insert(Stream().Along(stream.first_axis()).code());
      codes.insert(Stream().Along(stream.second_axis()).code());
    }
  }
  std::vector<Stream> streams(codes.begin(), codes.end());
  return streams;
}

}  // namespace transect
