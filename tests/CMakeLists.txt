find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(ZLIB REQUIRED)

# The time limits are for a hang, and allow for a sanitizer on a busy machine.
set(environment QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8 LANGUAGE=en QTEST_FUNCTION_TIMEOUT=900000
    POOLSCOPE=${PROJECT_BINARY_DIR}/poolscope SOURCES=${PROJECT_SOURCE_DIR}
    TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/tsan.supp)

# One executable for each directory, and one CTest test for each tst_NAME.cpp in it: `test_core NAME [FUNCTION]`.
function(add_test_directory directory library)
    set(target test_${directory})
    add_executable(${target} support/main.cpp)
    set_target_properties(${target} PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 4
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE ${library} Qt6::Test)
    target_precompile_headers(${target} PRIVATE <QtTest>)
    # Test code is not on any hot path, and -O3 would double its compile time.
    target_compile_options(${target} PRIVATE -O1)
    foreach(name ${ARGN})
        target_sources(${target} PRIVATE ${directory}/tst_${name}.cpp)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT "${environment}")
    endforeach()
endfunction()

add_test_directory(core poolscope_core
    calibration
    checker
    conformance
    diagnosis
    formulas
    pools
    poolsizing
    progress
    ramps
    scenario
    scheme
    simulation
    sizing
    sizingreport
    statistics
    systems
    threads
    trace
    traceformats
    workrecovery
    traceinput
)
target_link_libraries(test_core PRIVATE ZLIB::ZLIB)
if(POOLSCOPE_WINDOW)
    add_test_directory(ui poolscope_ui
        accessibility
        charts
        controls
        diagram
        document
        export
        import
        jobrunner
        live
        poolcontrols
        preferences
        sizeview
        slides
        soak
        stepper
        timeline
    )
    add_test_directory(app poolscope_core
        commands
        docs
        gate
        json
        options
        output
        regression
        traceoptions
    )
    add_dependencies(test_app poolscope)
endif()

# ThreadSanitizer cannot see into Qt. This shows that it still sees a race on threads of Qt's pool.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
    add_executable(tsan_canary core/tsan_canary.cpp)
    target_link_libraries(tsan_canary PRIVATE poolscope_core)
    add_test(NAME tsan_canary COMMAND tsan_canary)
    set_tests_properties(tsan_canary PROPERTIES ENVIRONMENT "${environment}"
                         PASS_REGULAR_EXPRESSION "data race.*tsan_canary.cpp")
endif()
