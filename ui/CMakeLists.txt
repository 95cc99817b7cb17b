add_library(poolscope_ui STATIC)
add_source_directory(poolscope_ui render
    Axis.h Axis.cpp
    ChartData.h ChartData.cpp
    ChartRenderer.h ChartRenderer.cpp
    ExportPage.h ExportPage.cpp
    HeatMap.h HeatMap.cpp
    Legend.h Legend.cpp
    QtChartsBackend.h QtChartsBackend.cpp
    RenderStyle.h RenderStyle.cpp
    RenderedImage.h RenderedImage.cpp
    RunCharts.h RunCharts.cpp
    SizingPage.h SizingPage.cpp
    SweepCharts.h SweepCharts.cpp
    TraceCharts.h TraceCharts.cpp
    TextLayout.h TextLayout.cpp
)
add_source_directory(poolscope_ui session
    EditHistory.h EditHistory.cpp
    FileVersion.h FileVersion.cpp
    ParameterChange.h ParameterChange.cpp
    PinnedRun.h PinnedRun.cpp
    Preferences.h Preferences.cpp
    Session.h Session.cpp
)
add_source_directory(poolscope_ui widgets
    Canvas.h
    ChartWidget.h ChartWidget.cpp
    Dialogs.h Dialogs.cpp
    ExportableView.h
    FitPanel.h FitPanel.cpp
    JobProgressBar.h JobProgressBar.cpp
    JobRunner.h JobRunner.cpp
    ParameterControl.h ParameterControl.cpp
    ParameterSlider.h ParameterSlider.cpp
    RangeChart.h RangeChart.cpp
    Tables.h Tables.cpp
    TimeCharts.h TimeCharts.cpp
    Widgets.h Widgets.cpp
)
add_source_directory(poolscope_ui views/compare
    CompareView.h CompareView.cpp
    ComparisonCharts.h ComparisonCharts.cpp
)
add_source_directory(poolscope_ui views/live
    ActivityHistory.h ActivityHistory.cpp
    ActivityTimeline.h ActivityTimeline.cpp
    ClassViews.h ClassViews.cpp
    DiagnosisBar.h DiagnosisBar.cpp
    DiagramLayout.h DiagramLayout.cpp
    DiagramScene.h DiagramScene.cpp
    DiagramWidget.h DiagramWidget.cpp
    LiveView.h LiveView.cpp
    PoolDiagram.h PoolDiagram.cpp
)
add_source_directory(poolscope_ui views/sizing
    HeatMapWidget.h HeatMapWidget.cpp
    SizePanel.h SizePanel.cpp
    SizeView.h SizeView.cpp
    StaleResultLabel.h StaleResultLabel.cpp
    SweepPanel.h SweepPanel.cpp
    TargetsEditor.h TargetsEditor.cpp
)
add_source_directory(poolscope_ui views/stepper
    CheckPanel.h CheckPanel.cpp
    ExerciseBar.h ExerciseBar.cpp
    PseudocodeView.h PseudocodeView.cpp
    SchemeEditor.h SchemeEditor.cpp
    SchemeEdits.h SchemeEdits.cpp
    SequenceDiagram.h SequenceDiagram.cpp
    StepperView.h StepperView.cpp
)
add_source_directory(poolscope_ui views/timeline
    TimelineTrack.h TimelineTrack.cpp
    TimelineView.h TimelineView.cpp
    TrafficCurve.h TrafficCurve.cpp
)
add_source_directory(poolscope_ui views/trace
    TraceView.h TraceView.cpp
)
add_source_directory(poolscope_ui window
    ActionIcon.h ActionIcon.cpp
    ClassEditor.h ClassEditor.cpp
    ControlPanel.h ControlPanel.cpp
    DocumentController.h DocumentController.cpp
    ExportDialog.h ExportDialog.cpp
    Exporter.h Exporter.cpp
    GuiApplication.h GuiApplication.cpp
    ImportDialog.h ImportDialog.cpp
    ImportedScenario.h ImportedScenario.cpp
    MainWindow.h MainWindow.cpp
    NotesCard.h NotesCard.cpp
    PausedBadge.h PausedBadge.cpp
    PlaybackToolBar.h PlaybackToolBar.cpp
    PresetMenu.h PresetMenu.cpp
    RunStatusLabel.h RunStatusLabel.cpp
    ShortcutOverrideFilter.h
    Theme.h Theme.cpp
    TraceOptionsForm.h TraceOptionsForm.cpp
    TraceSelectionPanel.h TraceSelectionPanel.cpp
    TranslationManager.h TranslationManager.cpp
)

set_target_properties(poolscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(poolscope_ui PUBLIC poolscope_core Qt6::Widgets Qt6::Charts Qt6::Svg)
target_precompile_headers(poolscope_ui PRIVATE <QtWidgets> <chrono> <deque>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB action_icons CONFIGURE_DEPENDS ${resources}/icons/actions/*.svg)
qt_add_resources(poolscope_ui icons PREFIX / BASE ${resources} FILES ${resources}/icons/poolscope.svg ${action_icons})

# The presets' texts have a file of their own, because lupdate does not read TOML and would drop them.
set(chinese ${resources}/translations/poolscope_zh_CN.ts ${resources}/translations/presets_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/poolscope_zh_CN.qm)
add_custom_command(OUTPUT ${compiled} COMMAND Qt6::lrelease -silent ${chinese} -qm ${compiled} DEPENDS ${chinese})
qt_add_resources(poolscope_ui translations PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
