# The client links these three too, so they stay small.
transect_library(transect_time SOURCES time.cc time_syntax.cc PUBLIC transect_base)
transect_library(transect_columns SOURCES columns.cc)
transect_library(transect_input_error SOURCES input_error.cc
  PUBLIC transect_base transect_messages PRIVATE absl::cord)

find_library(UDUNITS_LIBRARY udunits2 REQUIRED)
find_path(UDUNITS_INCLUDE_DIR udunits2.h REQUIRED)
transect_library(transect_event
  SOURCES column_survey.cc coverage.cc description.cc geometry.cc instant.cc job_settings.cc
          resolve.cc scales.cc scaling.cc setting_checks.cc statistics.cc structure_frame.cc
          table_view.cc tracks.cc training_settings.cc units.cc validator.cc
  PUBLIC transect_columns transect_input_error transect_time transect_train
  PRIVATE transect_physics ${UDUNITS_LIBRARY})
target_include_directories(transect_event SYSTEM PRIVATE ${UDUNITS_INCLUDE_DIR})
