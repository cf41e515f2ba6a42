transect_program(bench-kernel SOURCES fma_peak.cc kernel_bench.cc LINK transect_train)
