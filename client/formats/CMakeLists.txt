find_package(tomlplusplus CONFIG REQUIRED)

transect_library(transect_formats
  SOURCES cell_splitter.cc csv_writer.cc job_file.cc key_names.cc line_reader.cc number.cc
          plain_table.cc row_decoder.cc source.cc table_header.cc table_reader.cc text.cc
          toml_keys.cc
  PUBLIC transect_base transect_messages
  PRIVATE transect_columns transect_input_error transect_time absl::flat_hash_map
          tomlplusplus::tomlplusplus utf8_range::utf8_validity)
