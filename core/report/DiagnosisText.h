#pragma once

#include "core/analysis/Remedy.h"

#include <QString>

namespace poolscope {

/// A translated sentence that states the diagnosis and recommends a remedy.
QString describeDiagnosis(const Diagnosis& diagnosis);
/// A translated imperative phrase, for a button.
QString describeRemedy(const Remedy& remedy, const Settings& settings);

/// A class name that fits in a sentence or a legend: without control characters, and of limited length.
QString formatClassName(const QString& name);

} // namespace poolscope
