#include "server/worker/engines.h"

#include <dlfcn.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "server/paths.h"

namespace transect {

absl::StatusOr<EngineFactory> LoadEngine(std::string_view name) {
  if (name != "torch") return CpuEngineFactory();  // The server has refused any other name.

  // It stays loaded: LibTorch's threads and registries cannot be unloaded safely.
  const std::filesystem::path file = SiblingProgram("../lib/transect/torch_engine.so");
  void* const module = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = module == nullptr ? nullptr : dlsym(module, "TransectTorchEngine");
  if (entry == nullptr) {
    return absl::FailedPreconditionError(absl::StrCat("cannot load the torch engine: ", dlerror()));
  }
  EngineFactory factory;
  reinterpret_cast<decltype(&TransectTorchEngine)>(entry)(&factory);
  return factory;
}

}  // namespace transect
