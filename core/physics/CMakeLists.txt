transect_library(transect_physics SOURCES euler.cc mhd.cc physics.cc PUBLIC transect_symbolic)
