transect_test(formats_test
  SOURCES csv_writer_test.cc job_file_test.cc plain_table_test.cc ranges_test.cc
  LINK transect_commands transect_formats transect_test_support transect_time)

transect_test(cli_test
  SOURCES cli_fixture.cc commands_test.cc servers_test.cc
  LINK transect_paths transect_test_support protobuf::libprotobuf
  PROGRAMS transect transectd transect-worker)
