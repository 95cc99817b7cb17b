#pragma once

#include "app/CommandLine.h"

namespace poolscope {

/// The command's own options, and those of the parameters if it takes a scenario.
std::vector<Command::Option> getAllOptions(const Command& command);

/// The bash completion parses this text: an option starts a line, and its choices are joined by "|".
QString formatHelp(const Command& command);

} // namespace poolscope
