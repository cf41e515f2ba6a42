find_package(CLI11 CONFIG REQUIRED)
find_package(indicators CONFIG REQUIRED)

transect_library(transect_commands
  SOURCES connection.cc interrupt.cc job_report.cc output.cc private_server.cc progress_bar.cc
          query.cc ranges.cc show.cc submit.cc
  PUBLIC transect_api transect_base
  PRIVATE transect_formats transect_input_error transect_paths transect_rpc_status transect_time
          absl::cleanup absl::cord absl::time indicators::indicators)

transect_program(transect SOURCES main.cc LINK transect_commands CLI11::CLI11)
# Reading arguments takes no time, and optimising CLI11 takes a lot.
target_compile_options(transect PRIVATE -O1)
