transect_library(transect_paths SOURCES paths.cc PUBLIC transect_base)

add_subdirectory(rpc)
