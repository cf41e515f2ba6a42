transect_library(transect_queue SOURCES job_queue.cc PUBLIC transect_store)
