// The cost of one frame at 1400x900, compared with four plain Qt Charts.

#include "core/base/RandomEngine.h"
#include "tests/support/Scenarios.h"
#include "ui/render/RenderedImage.h"
#include "ui/views/live/LiveView.h"
#include "ui/views/sizing/HeatMapWidget.h"
#include "ui/window/GuiApplication.h"

#include <QApplication>
#include <QChartView>
#include <QElapsedTimer>
#include <QGridLayout>
#include <QLineEdit>
#include <QLineSeries>
#include <QSettings>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QValueAxis>

#include <benchmark/benchmark.h>

using namespace poolscope;

namespace {

void processPaintEvents()
{
    // A scene emits its changes in one event loop iteration and is painted in the next.
    QApplication::processEvents();
    QApplication::processEvents();
}

/// Two series of 2,000 points in each chart, replaced in every frame, on a moving axis.
void paintPlainQtCharts(benchmark::State& state)
{
    QWidget window;
    auto* grid = new QGridLayout(&window);
    std::vector<QLineSeries*> series;
    for (int i = 0; i < 4; ++i) {
        auto* chart = new QChart;
        for (int j = 0; j < 2; ++j)
            chart->addSeries(series.emplace_back(new QLineSeries));
        chart->createDefaultAxes();
        chart->axes(Qt::Vertical).front()->setRange(0, 32);
        grid->addWidget(new QChartView(chart), i / 2, i % 2);
    }
    window.resize(1400, 900);
    window.show();
    std::ignore = QTest::qWaitForWindowExposed(&window);

    RandomEngine random(1, RandomStreamId::Work);
    QList<QPointF> points{{0, 16}};
    const auto appendPoint = [&] {
        points << QPointF(points.back().x() + 1,
                          std::clamp(points.back().y() + 4 * random.drawUniform() - 2, 0.0, 32.0));
    };
    while (points.size() < 2000)
        appendPoint();
    for ([[maybe_unused]] auto iteration : state) {
        appendPoint();
        points.removeFirst();
        for (QLineSeries* lineSeries : series) {
            lineSeries->replace(points);
            lineSeries->attachedAxes().front()->setRange(points.front().x(), points.back().x());
        }
        processPaintEvents();
    }
}
BENCHMARK(paintPlainQtCharts)->UseRealTime()->Unit(benchmark::kMillisecond);

class WindowHarness {
public:
    WindowHarness(const QString& options, Duration warmUpDuration) : application(parseScenario(options))
    {
        application.getWindow().resize(1400, 900);
        std::ignore = QTest::qWaitForWindowExposed(&application.getWindow());
        application.getSession().skip(warmUpDuration);
        std::ignore =
            QTest::qWaitFor([&] { return !application.getSession().getSnapshot().skipProgress; }, 600'000);
        QTest::qWait(200);
    }

    GuiApplication application;
};

/// Measures reading a snapshot and repainting all changed regions of the window.
void paintFrame(benchmark::State& state, const char* options, Duration warmUpDuration, int spanIndex = 1,
                double speed = 1)
{
    QSettings().setValue("span", spanIndex);
    WindowHarness window(options, warmUpDuration);
    // The warm-up has widened the span.
    window.application.getWindow().findChild<LiveView*>()->findChild<TimeCharts*>()->followEnd(
        TimeCharts::spans.at(spanIndex));
    Session& session = window.application.getSession();
    session.setSpeed(speed);
    // The benchmark triggers each frame, so the session's timer must not emit any.
    session.setObserved(false);
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        QTest::qSleep(20);
        state.ResumeTiming();
        session.refresh();
        emit session.frameReady();
        processPaintEvents();
    }
}

#define FRAME(name, ...)                                                                                     \
    BENCHMARK_CAPTURE(paintFrame, name, __VA_ARGS__)                                                         \
        ->Iterations(120)                                                                                    \
        ->UseRealTime()                                                                                      \
        ->Unit(benchmark::kMillisecond)
FRAME(defaults, "", 1min);
FRAME(overload, "rate=40 ttl=1.2s max-wait=3", 1min);
FRAME(throttled, "rate=32 overflow=block", 1min);
// Lines move by more than half a pixel, so that no frame defers the charts.
FRAME(speed5, "", 1min, 1, 5);
FRAME(rate100k, "rate=100000 work=exp:10ms max-work=1024", 1min);
FRAME(connections, "pool=grow-first rate=120 work=exp:100ms max-work=24 connections=12 cores=10", 1min);
FRAME(classes16,
      "pool=fixed rate=100 work=exp:100ms max-work=12 class=a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn\no\np",
      1min);
FRAME(wholeRunOf1000h, "rate=24", 1000h, 7);
FRAME(fullSpeed, "rate=24", 1000h, 7, Engine::fullSpeed);

/// Counts the frames that the session's timer emits in 3 s.
void measureFrameRate(benchmark::State& state, Session& session)
{
    const std::int64_t initialItemCount = session.getSnapshot().totals.produced;
    double frameCount = 0;
    qint64 maxFrameInterval = 0;
    QElapsedTimer frameTimer;
    QEventLoop loop;
    QObject::connect(&session, &Session::frameReady, &loop, [&] {
        ++frameCount;
        maxFrameInterval = std::max(maxFrameInterval, frameTimer.restart());
    });
    for ([[maybe_unused]] auto iteration : state) {
        frameTimer.start();
        QTimer::singleShot(3s, &loop, &QEventLoop::quit);
        loop.exec();
    }
    state.counters["frames"] = {frameCount, benchmark::Counter::kIsRate};
    state.counters["longest_gap_ms"] = static_cast<double>(maxFrameInterval);
    state.SetItemsProcessed(session.getSnapshot().totals.produced - initialItemCount);
}

void measureAtFullSpeed(benchmark::State& state)
{
    WindowHarness window("rate=7.6 work=exp:1s max-work=8 buffer=64", 0s);
    window.application.getSession().setSpeed(Engine::fullSpeed);
    measureFrameRate(state, window.application.getSession());
}
BENCHMARK(measureAtFullSpeed)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Measures during a sweep that runs longer than the measurement, with its heat map visible.
void measureDuringSweep(benchmark::State& state)
{
    WindowHarness window("", 0s);
    const MainWindow& main = window.application.getWindow();
    for (QTabWidget* tabs : main.findChildren<QTabWidget*>()) {
        for (int page = 0; page < tabs->count(); ++page) {
            if (tabs->widget(page)->isAncestorOf(main.findChild<HeatMapWidget*>()))
                tabs->setCurrentIndex(page);
        }
    }
    main.findChild<QLineEdit*>("vary1")->setText("1..64");
    main.findChild<QLineEdit*>("vary2")->setText("0..63");
    QTest::keyClick(main.findChild<QLineEdit*>("vary2"), Qt::Key_Return);
    if (!main.findChild<HeatMapWidget*>()->isVisible())
        return state.SkipWithError("the sweep did not start");
    measureFrameRate(state, window.application.getSession());
}
BENCHMARK(measureDuringSweep)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void measureSliderLatency(benchmark::State& state)
{
    WindowHarness window("clock=real rate=100000 work=exp:1ms max-work=64", 0s);
    auto* slider = window.application.getWindow().findChild<QSlider*>("max-work");
    for (int step = 1; [[maybe_unused]] auto iteration : state) {
        slider->setValue(slider->value() + (step = -step));
        processPaintEvents();
    }
}
BENCHMARK(measureSliderLatency)->Iterations(50)->UseRealTime()->Unit(benchmark::kMillisecond);

void exportImage(benchmark::State& state, ImageFormat format)
{
    WindowHarness window("rate=24", 1h);
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(
            RenderedImage(window.application.getWindow().findChild<LiveView*>()->createExportPage(), format)
                .getBytes());
}
BENCHMARK_CAPTURE(exportImage, png, ImageFormat::Png)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(exportImage, svg, ImageFormat::Svg)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(exportImage, pdf, ImageFormat::Pdf)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    const QTemporaryDir settingsDirectory;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settingsDirectory.path());
    QApplication::setOrganizationName("poolscope");
    QApplication::setApplicationName("poolscope");
    benchmark::RunSpecifiedBenchmarks();
}
