#include "server/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "absl/strings/ascii.h"

namespace transect {
namespace {

void Log(spdlog::level::level_enum level, std::string_view message) {
  static spdlog::logger* const logger = [] {
    auto* created = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    created->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return created;
  }();
  std::string line(message);
  for (char& byte : line) {
    if (absl::ascii_iscntrl(byte)) byte = ' ';
  }
  logger->log(level, spdlog::string_view_t(line));
}

}  // namespace

void LogInfo(std::string_view message) { Log(spdlog::level::info, message); }

void LogWarning(std::string_view message) { Log(spdlog::level::warn, message); }

void LogError(std::string_view message) { Log(spdlog::level::err, message); }

std::string QuoteForLog(std::string_view text) { return fmt::format("{:?}", text); }

}  // namespace transect
