cmake_minimum_required(VERSION 3.28)
project(transect VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # The LibTorch engine is a loadable module.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)

# The packaged Abseil was built with both, and its ABI depends on them.
add_compile_definitions(NDEBUG NDEBUG_SANITIZER)
add_compile_options(-Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)

enable_testing()
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(core)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tests)
add_subdirectory(bench)
