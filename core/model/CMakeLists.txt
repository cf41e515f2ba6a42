include(ensemble_codec.cmake)

find_package(OpenSSL REQUIRED)
transect_library(transect_model
  SOURCES evaluator.cc grid.cc input_hash.cc model.cc model_file.cc reconstruct.cc
  PUBLIC transect_event transect_train
  PRIVATE transect_engine transect_ensemble_codec transect_physics absl::crc32c OpenSSL::Crypto)
