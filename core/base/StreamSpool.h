#pragma once

#include "core/base/JobControl.h"

#include <QString>

#include <cstdint>
#include <optional>

namespace poolscope {

inline constexpr std::int64_t maxSpoolByteCount = std::int64_t{16} << 30;

/// Whether `path` can be read only once: "-" for standard input, or a pipe.
bool isInputStream(const QString& path);

/// Copies the stream `path` to an unnamed temporary file that lasts until the process exits, so that
/// InputFile can read it any number of times. Throws InputError, JobError or CancelledError.
void spoolStream(const QString& path, const JobControl& jobControl,
                 std::int64_t maxByteCount = maxSpoolByteCount);

/// The file descriptor of the copy of `path`, if there is one. Thread-safe. Readers share it, so use pread().
std::optional<int> findSpoolDescriptor(const QString& path);

} // namespace poolscope
