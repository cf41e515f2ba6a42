transect_library(transect_rpc_status SOURCES status.cc
  PUBLIC transect_base transect_messages gRPC::grpc++)

# An object library, since nothing refers to the descriptor and the linker would drop it.
add_library(transect_health_descriptor OBJECT grpc/health/v1/health.proto)
target_link_libraries(transect_health_descriptor PUBLIC protobuf::libprotobuf)
target_include_directories(transect_health_descriptor PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET transect_health_descriptor)

transect_library(transect_rpc
  SOURCES address.cc call_gate.cc job_messages.cc listener.cc model_cache.cc transect_service.cc
          worker_service.cc
  PUBLIC transect_metrics transect_queue transect_worker_pool
  PRIVATE transect_api transect_event transect_log transect_model transect_rpc_status
          gRPC::grpc++_reflection)
