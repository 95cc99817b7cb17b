find_package(benchmark REQUIRED)

foreach(name simulation threads jobs)
    add_executable(bench_${name} bench_${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE poolscope_core benchmark::benchmark)
endforeach()

if(POOLSCOPE_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_executable(bench_window bench_window.cpp)
    target_link_libraries(bench_window PRIVATE poolscope_ui Qt6::Test benchmark::benchmark)
endif()
