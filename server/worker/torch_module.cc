#include "server/worker/engines.h"

namespace transect {

extern "C" void TransectTorchEngine(EngineFactory* factory) { *factory = TorchEngineFactory(); }

}  // namespace transect
