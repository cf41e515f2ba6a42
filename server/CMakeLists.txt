find_package(CLI11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

transect_library(transect_paths SOURCES paths.cc PUBLIC transect_base)
transect_library(transect_log SOURCES log.cc PRIVATE absl::strings spdlog::spdlog)

add_subdirectory(store)
add_subdirectory(queue)
add_subdirectory(metrics)
add_subdirectory(worker)
add_subdirectory(rpc)

transect_program(transectd SOURCES main.cc server.cc
  LINK transect_cores transect_health_descriptor transect_log transect_paths transect_rpc
       CLI11::CLI11)
# Parsing flags is not worth the time that optimising CLI11 takes.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")
add_dependencies(transectd transect-worker)
