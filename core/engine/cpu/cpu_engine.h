#ifndef TRANSECT_CORE_ENGINE_CPU_CPU_ENGINE_H_
#define TRANSECT_CORE_ENGINE_CPU_CPU_ENGINE_H_

#include <memory>

#include "core/engine/cpu/kernels.h"
#include "core/engine/engine.h"

namespace transect::cpu {

// The fused engine on a chosen instruction set. Its results do not depend on `threads`.
std::unique_ptr<Engine> NewEngine(const Objective& objective, int threads, const Kernels& kernels);

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_CPU_ENGINE_H_
