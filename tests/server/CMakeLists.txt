# No gRPC, so that this one can run under TSan.
transect_test(store_test
  SOURCES job_queue_test.cc paths_test.cc progress_relay_test.cc store_test.cc
  LINK transect_paths transect_progress_relay transect_queue transect_test_support)

transect_test(server_test
  SOURCES api_test.cc daemon_test.cc rpc_parts_test.cc test_server.cc worker_test.cc
  LINK transect_api transect_input_error transect_paths transect_rpc transect_rpc_status
       transect_test_support
  PROGRAMS transectd)
