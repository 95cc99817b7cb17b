add_executable(poolscope)
add_source_directory(poolscope .
    CheckCommand.cpp
    CommandLine.h CommandLine.cpp
    Commands.h
    Console.h Console.cpp
    ExperimentOptions.h ExperimentOptions.cpp
    Help.h Help.cpp
    ImageExport.h ImageExport.cpp
    RunCommand.cpp
    SizeCommand.cpp
    SweepCommand.cpp
    WindowCommand.cpp
    main.cpp
)
target_link_libraries(poolscope PRIVATE poolscope_ui)
target_precompile_headers(poolscope REUSE_FROM poolscope_ui)
