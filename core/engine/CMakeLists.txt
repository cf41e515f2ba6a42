find_package(hwy CONFIG REQUIRED)

transect_library(transect_engine
  SOURCES cpu/cpu_engine.cc cpu/kernels.cc cpu/network_pass.cc cpu/packed_network.cc cpu/program.cc
          cpu/tile_plan.cc cpu/tile_runner.cc predictor.cc streams.cc thread_pool.cc
  PUBLIC transect_network hwy::hwy Threads::Threads)
target_compile_options(transect_engine PRIVATE -O3)
# AVX-512, AVX2 and the compiler's baseline. The kernels need vectors of a fixed size.
set_source_files_properties(cpu/kernels.cc PROPERTIES COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE)")

# Linking just these two spares configuring LibTorch's own CMake package.
find_library(TORCH_LIBRARY torch_cpu REQUIRED)
find_library(C10_LIBRARY c10 REQUIRED)
transect_library(transect_torch_engine SOURCES torch/torch_engine.cc
  PUBLIC transect_network PRIVATE ${TORCH_LIBRARY} ${C10_LIBRARY})
target_compile_options(transect_torch_engine PRIVATE -O1)
