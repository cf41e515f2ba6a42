transect_library(transect_rpc_status SOURCES status.cc
  PUBLIC transect_base transect_messages gRPC::grpc++)
