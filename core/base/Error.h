#pragma once

#include <QString>

#include <stdexcept>

namespace poolscope {

/// An exception with a user-facing message.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString getMessage() const { return QString::fromUtf8(what()); }
};

/// Invalid user input: exit status 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// A job failed on valid input: exit status 1.
class JobError : public Error {
public:
    using Error::Error;
};

/// Runs `action`, and prefixes the message of any InputError with `location` (an option, or a file and line).
template <class Action>
auto runWithErrorContext(const QString& location, const Action& action)
{
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(location + ": " + error.getMessage());
    }
}

} // namespace poolscope
