cmake_minimum_required(VERSION 4.4)
project(Poolscope VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Watch and size a bounded consumer pool")

option(POOLSCOPE_WINDOW "Build the program and its window, not only core/" ON)
option(POOLSCOPE_TESTS "Build the tests" ON)
option(POOLSCOPE_BENCHMARKS "Build the benchmarks" OFF)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Poolscope requires GCC 16 or later, but the compiler is ${CMAKE_CXX_COMPILER_ID} "
                        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to the path of g++ 16.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Fused multiply-adds round differently, and one seed must give one result on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
# False positives: it reports every lookup in a static table by a temporary key.
add_compile_options(-Wno-dangling-reference)

# Adds files of one directory to a target, as one unity translation unit.
function(add_source_directory target directory)
    list(TRANSFORM ARGN PREPEND ${directory}/ OUTPUT_VARIABLE sources)
    string(MAKE_C_IDENTIFIER ${directory} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(Threads REQUIRED)
add_subdirectory(core)

if(POOLSCOPE_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Widgets Charts Svg LinguistTools)
    add_subdirectory(ui)
    add_subdirectory(app)
    add_subdirectory(resources)
endif()

if(POOLSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(POOLSCOPE_BENCHMARKS)
    add_subdirectory(tests/bench)
endif()
