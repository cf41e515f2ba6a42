#ifndef TRANSECT_CORE_ENGINE_ENGINE_FACTORY_H_
#define TRANSECT_CORE_ENGINE_ENGINE_FACTORY_H_

#include <functional>
#include <memory>

namespace transect {

class Engine;
struct Objective;

// Makes an engine that may use `threads` threads. The objective must outlive it.
using EngineFactory = std::function<std::unique_ptr<Engine>(const Objective&, int threads)>;

// The fused SIMD engine (target transect_engine).
EngineFactory CpuEngineFactory();

// LibTorch's autograd on the CPU (target transect_torch_engine).
enum class Precision { kFloat32, kFloat64 };
EngineFactory TorchEngineFactory(Precision precision = Precision::kFloat32);

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_ENGINE_FACTORY_H_
