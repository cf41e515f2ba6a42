#ifndef TRANSECT_SERVER_LOG_H_
#define TRANSECT_SERVER_LOG_H_

// The log of the server and its workers, on standard error. A message is always one line, and never
// holds a control character, whatever text it is given. Thread-safe.

#include <string>
#include <string_view>

namespace transect {

void LogInfo(std::string_view message);
void LogWarning(std::string_view message);
void LogError(std::string_view message);

// Users' text in quotes, so that a reader can see where it ends.
std::string QuoteForLog(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_SERVER_LOG_H_
