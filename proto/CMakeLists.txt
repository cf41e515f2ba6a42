# Messages alone, for core; the services are apart so that core never links gRPC.
transect_library(transect_messages
  SOURCES transect/v1/model.proto transect/v1/network.proto transect/v1/series.proto
          transect/v1/settings.proto
  PUBLIC protobuf::libprotobuf)
transect_library(transect_api
  SOURCES transect/v1/job.proto transect/v1/service.proto transect/v1/worker.proto
  PUBLIC transect_messages gRPC::grpc++)

protobuf_generate(TARGET transect_messages OUT_VAR messages)
protobuf_generate(TARGET transect_api OUT_VAR api_messages)
protobuf_generate(PROTOS transect/v1/service.proto transect/v1/worker.proto OUT_VAR api_services
  IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR}
  LANGUAGE grpc GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
  PLUGIN "protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
target_sources(transect_api PRIVATE ${api_services})
target_include_directories(transect_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(transect_api PRIVATE -Wno-unused-parameter)

# All that the linter needs built.
add_custom_target(transect_generated DEPENDS ${messages} ${api_messages} ${api_services})
add_dependencies(transect_messages transect_generated)
