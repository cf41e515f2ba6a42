transect_library(transect_symbolic SOURCES expr.cc graph.cc PUBLIC transect_base)
