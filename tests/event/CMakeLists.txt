transect_test(event_test
  SOURCES made_up_events.cc model_test.cc resolve_test.cc time_test.cc validator_test.cc
  LINK transect_model absl::crc32c absl::log_globals absl::time)
