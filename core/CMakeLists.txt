find_package(Boost 1.74 REQUIRED CONFIG)
find_package(tomlplusplus 3 REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(poolscope_core STATIC)
add_source_directory(poolscope_core base
    Duration.h
    EnumArray.h
    Error.h
    EventQueue.h
    Files.h Files.cpp
    Formatting.h Formatting.cpp
    InputFile.h InputFile.cpp
    JobControl.h
    LineReader.h LineReader.cpp
    Parallel.h
    ProgressEstimator.h ProgressEstimator.cpp
    RandomEngine.h
    StreamSpool.h StreamSpool.cpp
    StringUtils.h StringUtils.cpp
    Tr.h
)
add_source_directory(poolscope_core stats
    ConfidenceInterval.h ConfidenceInterval.cpp
    Gauge.h
    Histogram.h Histogram.cpp
    Metric.h Metric.cpp
    PooledStatistics.h PooledStatistics.cpp
    Report.h
    Statistics.h Statistics.cpp
    TimeSeries.h TimeSeries.cpp
)
add_source_directory(poolscope_core config
    Distribution.h Distribution.cpp
    Parameter.h Parameter.cpp
    ParameterEffect.h ParameterEffect.cpp
    Scenario.h Scenario.cpp
    SchemeCompiler.h SchemeCompiler.cpp
    SchemeProgram.h SchemeProgram.cpp
    Settings.h Settings.cpp
    SettingsValidation.h SettingsValidation.cpp
    System.h System.cpp
    Slowdown.h
    TimelineEvent.h TimelineEvent.cpp
    Trace.h
    TraceOptions.h
    TrafficClass.h TrafficClass.cpp
    ValueCodecs.h ValueCodecs.cpp
)
add_source_directory(poolscope_core policy
    AutoscalePolicy.h
    FixedPolicy.h
    GrowFirstPolicy.h
    PoolPolicy.h
    QueueFirstPolicy.h
    Scheme.h
)
add_source_directory(poolscope_core model
    ActivityRecorder.h ActivityRecorder.cpp
    AdmissionQueue.h AdmissionQueue.cpp
    Buffer.h
    ClassQueues.h ClassQueues.cpp
    ClassSampler.h
    ConnectionQueue.h
    Features.h
    Item.h
    OutcomeTracker.h OutcomeTracker.cpp
    Producer.h Producer.cpp
    QueueingModel.h QueueingModel.cpp
    RecoveryTracker.h
    RetryTracker.h RetryTracker.cpp
    RunState.h RunState.cpp
    SampleBuffer.h
    SharedResources.h SharedResources.cpp
    Snapshot.h
    TimeSeriesRecorder.h TimeSeriesRecorder.cpp
    WorkClock.h
    WorkerPool.h WorkerPool.cpp
)
add_source_directory(poolscope_core engine
    CheckedThreadPool.h CheckedThreadPool.cpp
    Engine.h Engine.cpp
    PausableClock.h
    ResizableSemaphore.h
    SchemeInterpreter.h SchemeInterpreter.cpp
    Simulation.h Simulation.cpp
    ThreadedEngine.h ThreadedEngine.cpp
    VirtualEngine.h VirtualEngine.cpp
)
add_source_directory(poolscope_core checker
    Exercise.h Exercise.cpp
    State.h State.cpp
    StateSearch.h StateSearch.cpp
    Stepper.h Stepper.cpp
)
add_source_directory(poolscope_core analysis
    AnalyticModels.h AnalyticModels.cpp
    Asymptotics.h Asymptotics.cpp
    BirthDeathChain.h BirthDeathChain.cpp
    Bottleneck.h Bottleneck.cpp
    ClassLoad.h ClassLoad.cpp
    Diagnosis.h Diagnosis.cpp
    ErlangModels.h ErlangModels.cpp
    FifoDelays.h FifoDelays.cpp
    InverseCdf.h InverseCdf.cpp
    Remedy.h Remedy.cpp
    SingleServerModels.h SingleServerModels.cpp
    StandardQueue.h StandardQueue.cpp
    SteadyStateFormulas.h SteadyStateFormulas.cpp
    TruncatedGeometric.h
)
add_source_directory(poolscope_core experiment
    Collapse.h Collapse.cpp
    Comparison.h Comparison.cpp
    Evaluation.h Evaluation.cpp
    JobEstimate.h JobEstimate.cpp
    MetricScope.h MetricScope.cpp
    PairSearch.h PairSearch.cpp
    ReplayEvaluation.h ReplayEvaluation.cpp
    Replications.h Replications.cpp
    RunVerdict.h RunVerdict.cpp
    SchemeCheck.h SchemeCheck.cpp
    SearchDomain.h SearchDomain.cpp
    SizeSearch.h SizeSearch.cpp
    Sizing.h Sizing.cpp
    SteadyStateEvaluation.h SteadyStateEvaluation.cpp
    Sweep.h Sweep.cpp
    TimeBudget.h TimeBudget.cpp
)
add_source_directory(poolscope_core io
    Presets.h Presets.cpp
    ScenarioFile.h ScenarioFile.cpp
    SchemeFile.h SchemeFile.cpp
)
add_source_directory(poolscope_core io/trace
    CellText.h CellText.cpp
    ColumnMapping.h ColumnMapping.cpp
    CsvReader.cpp
    DateTimeParser.h DateTimeParser.cpp
    DecimalParser.h DecimalParser.cpp
    InferredFormat.h
    JsonReader.cpp
    LabeledFieldReaders.cpp
    LabelTable.h LabelTable.cpp
    LatencyFit.h LatencyFit.cpp
    LinePattern.h LinePattern.cpp
    LocalTimeResolver.h LocalTimeResolver.cpp
    LogFileReader.h LogFileReader.cpp
    LogFormat.h LogFormat.cpp
    PatternReader.cpp
    RateTrace.h RateTrace.cpp
    RecordClassifier.h RecordClassifier.cpp
    RequestLog.h
    RowFilter.h RowFilter.cpp
    RowParser.h RowParser.cpp
    TableReader.h TableReader.cpp
    TimeRangeFilter.h TimeRangeFilter.cpp
    TraceBuilder.h TraceBuilder.cpp
    TraceFormat.h TraceFormat.cpp
    TraceReader.h TraceReader.cpp
    WorkRecovery.h WorkRecovery.cpp
    XmlReader.cpp
)
add_source_directory(poolscope_core report
    DiagnosisText.h DiagnosisText.cpp
    EvaluationCsv.h EvaluationCsv.cpp
    EvaluationMethodText.h EvaluationMethodText.cpp
    PropertyResults.h PropertyResults.cpp
    RunReport.h RunReport.cpp
    SizingFailureText.h SizingFailureText.cpp
    SizingReport.h SizingReport.cpp
    SystemConfiguration.h SystemConfiguration.cpp
    TextTable.h TextTable.cpp
    TimeSeriesCsv.h TimeSeriesCsv.cpp
    TraceReport.h TraceReport.cpp
)

target_include_directories(poolscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(poolscope_core PUBLIC POOLSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(poolscope_core 
    PUBLIC Qt6::Core Boost::headers Threads::Threads
    PRIVATE  tomlplusplus::tomlplusplus simdjson::simdjson ZLIB::ZLIB ${CSV_LIBRARY})
target_include_directories(poolscope_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_precompile_headers(poolscope_core PRIVATE <QCoreApplication> <QStringList> <chrono> <algorithm> <deque>)
# The event loop reloads values that it has just stored, and a wide load of narrow stores defeats store forwarding.
target_compile_options(poolscope_core PRIVATE -fno-tree-slp-vectorize)
# Qt requires -fPIC, under which no function that another library could replace is inlined.
target_compile_options(poolscope_core PRIVATE -fno-semantic-interposition)
# Its inner loops run about three times, so alignment padding costs more than it saves.
target_compile_options(poolscope_core PRIVATE -fno-align-loops)

set(presets
    01-original-demo.toml
    02-buffer-overflows.toml
    03-remedy-drop.toml
    04-remedy-throttle.toml
    05-remedy-more-consumers.toml
    06-stale-items.toml
    07-slow-polls.toml
    08-beyond-the-bound.toml
    09-stall.toml
    10-retry-storm.toml
    11-cure-newest-first.toml
    12-cure-short-buffer.toml
    13-cure-retry-budget.toml
    14-executor-never-grows.toml
    15-cold-connection-pool.toml
    16-late-autoscaler.toml
    17-more-threads-slower.toml
    18-threads-or-connections.toml
    19-slow-endpoint.toml
    20-cure-priority.toml
    21-cure-bulkhead.toml
    22-closed-loop.toml
)
list(TRANSFORM presets PREPEND ${PROJECT_SOURCE_DIR}/resources/presets/)
qt_add_resources(poolscope_core presets PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${presets})
