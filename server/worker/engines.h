#ifndef TRANSECT_SERVER_WORKER_ENGINES_H_
#define TRANSECT_SERVER_WORKER_ENGINES_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "core/engine/engine_factory.h"

namespace transect {

// The engine that `training.engine` names. LibTorch takes longer to load than a small job takes to
// train, so its engine is a module that is loaded when a job first asks for it.
absl::StatusOr<EngineFactory> LoadEngine(std::string_view name);

// What the module exports.
extern "C" void TransectTorchEngine(EngineFactory* factory);

}  // namespace transect

#endif  // TRANSECT_SERVER_WORKER_ENGINES_H_
