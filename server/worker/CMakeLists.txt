transect_library(transect_cores SOURCES cores.cc)

transect_library(transect_worker_pool SOURCES worker_pool.cc
  PUBLIC transect_queue
  PRIVATE transect_log)

transect_library(transect_progress_relay SOURCES progress_relay.cc
  PUBLIC transect_base Threads::Threads)

add_library(transect_torch_module MODULE torch_module.cc)
target_link_libraries(transect_torch_module PRIVATE transect_torch_engine)
set_target_properties(transect_torch_module PROPERTIES
  PREFIX "" OUTPUT_NAME torch_engine LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/transect)

transect_program(transect-worker SOURCES engines.cc main.cc worker.cc
  LINK transect_api transect_cores transect_engine transect_log transect_model transect_paths
       transect_progress_relay transect_rpc_status absl::flags absl::flags_parse ${CMAKE_DL_LIBS})
add_dependencies(transect-worker transect_torch_module)
