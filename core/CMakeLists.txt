transect_library(transect_base SOURCES version.cc
  PUBLIC absl::absl_check absl::check absl::status absl::statusor absl::str_format absl::strings)
target_compile_definitions(transect_base PRIVATE TRANSECT_VERSION="${PROJECT_VERSION}")

# In order of dependence. Only the last two know Protobuf.
add_subdirectory(symbolic)
add_subdirectory(physics)
add_subdirectory(network)
add_subdirectory(engine)
add_subdirectory(train)
add_subdirectory(event)
add_subdirectory(model)
