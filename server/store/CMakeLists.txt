pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3)

# The store and the queue use no gRPC, Protobuf or absl::Mutex, so that they link under TSan.
transect_library(transect_store
  SOURCES connection_pool.cc database.cc folder_lock.cc schema.cc store.cc upload.cc
  PUBLIC transect_base Threads::Threads
  PRIVATE PkgConfig::sqlite)
