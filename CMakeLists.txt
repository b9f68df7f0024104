cmake_minimum_required(VERSION 3.21)

# The version is written in the specification alone, which is served as it stands.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.json)
file(READ ${CMAKE_CURRENT_SOURCE_DIR}/api/openapi.json specification)
string(JSON version GET "${specification}" info version)
project(mazed VERSION ${version} DESCRIPTION "An HTTP JSON service that solves maze problems" LANGUAGES C)

option(MAZED_TESTS "Build the tests and benchmarks" OFF)
option(MAZED_WERROR "Treat warnings as errors" OFF)
set(MAZED_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(MAZED_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(scripts/cmake/flags.cmake)
include(scripts/cmake/embed.cmake)

add_subdirectory(core)
add_subdirectory(api)
add_subdirectory(server)
add_subdirectory(scripts/packaging)

if(MAZED_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
