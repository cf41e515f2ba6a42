transect_library(transect_cases
  SOURCES cases/exact_riemann.cc cases/finite_volume.cc cases/generated_case.cc
  PUBLIC transect_base)
target_compile_options(transect_cases PRIVATE -O3 -fno-math-errno)

transect_program(bench-case SOURCES cases/main.cc LINK transect_cases)
transect_program(bench-kernel SOURCES fma_peak.cc kernel_bench.cc LINK transect_train)
transect_program(bench-service SOURCES service_bench.cc
  LINK transect_api transect_model transect_paths transect_store)
