find_package(prometheus-cpp CONFIG REQUIRED GLOBAL)

transect_library(transect_metrics SOURCES metrics.cc
  PUBLIC transect_base
  PRIVATE prometheus-cpp::pull)
