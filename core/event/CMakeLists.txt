# The client links these three too, so they stay small.
transect_library(transect_time SOURCES time.cc time_syntax.cc PUBLIC transect_base)
transect_library(transect_columns SOURCES columns.cc)
transect_library(transect_input_error SOURCES input_error.cc
  PUBLIC transect_base transect_messages PRIVATE absl::cord)
