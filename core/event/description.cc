#include "core/event/description.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/event/columns.h"
#include "core/event/job_settings.h"

namespace transect {
namespace {

// A domain this many times larger than the samples' extent leaves them too small to fit well.
constexpr double kOversized = 100;

void ListVariables(const JobSettings& settings, const Statistics& statistics, v1::ModelInfo& info) {
  const auto& measured = statistics.measured;
  std::vector<std::string_view> missing;
  for (const ColumnId variable : kVariables) {
    const bool foreign = settings.units == UnitSystem::kCode
                             ? variable == kN || variable == kTemperature
                             : variable == kRho;
    if (foreign || !settings.Uses(variable)) continue;
    if (variable == kTemperature ? measured[kN] && measured[kP] : measured[variable]) {
      info.add_variables(kColumns[variable].name);
    } else {
      missing.push_back(kColumns[variable].name);
    }
  }
  if (missing.empty()) return;
  info.add_warnings(absl::StrCat("not measured, so not reported: ", absl::StrJoin(missing, ", ")));
}

void WarnOfSamples(const Tracks& tracks, const Statistics& statistics, v1::ModelInfo& info) {
  const auto has_field = [](const TableView& table) {
    return table.has(kBx) || table.has(kBy) || table.has(kBz);
  };
  if (tracks.settings->ignores_field && std::ranges::any_of(tracks.tables, has_field)) {
    info.add_warnings(absl::StrCat("the magnetic field is not used by physics \"",
                                   tracks.settings->message.physics(), "\""));
  }
  const auto& measured = statistics.measured;
  if (!measured[kVx] && !measured[kVy] && !measured[kVz]) {
    info.add_warnings(
        "no velocity was measured, so nothing says how the structure moves; trust the result only "
        "along the tracks");
  }
  if (statistics.unused_temperatures > 0) {
    info.add_warnings(absl::StrCat("temperatures not used, for want of a density near their time: ",
                                   statistics.unused_temperatures));
  }
  if (statistics.repeated_values > 0) {
    info.add_warnings(absl::StrCat("values averaged with another at the same time and place: ",
                                   statistics.repeated_values));
  }
}

void WarnOfDomain(const Coverage& coverage, const Box& domain, const DomainBounds& given,
                  v1::ModelInfo& info) {
  const Box& samples = coverage.samples;
  const auto check = [&](std::string_view axis, bool apart, double size, double sampled) {
    if (apart) {
      info.add_warnings(absl::StrCat("no sample lies within domain.", axis));
    } else if (sampled > 0 && size > kOversized * sampled) {
      info.add_warnings(absl::StrCat("domain.", axis, " is over ", kOversized,
                                     " times the samples' extent, so they may be fitted poorly"));
    }
  };
  if (given.t) {
    check("t", domain.t.last < samples.t.first || domain.t.first > samples.t.last,
          domain.t.duration(), samples.t.duration());
  }
  if (given.x) {
    check("x", domain.x.high < samples.x.low || domain.x.low > samples.x.high, domain.x.length(),
          coverage.swept.length());
  }
}

}  // namespace

void DescribeEvent(const Tracks& tracks, const Statistics& statistics, const Coverage& coverage,
                   const Box& domain, v1::ModelInfo& info) {
  const JobSettings& settings = *tracks.settings;
  info.set_units(settings.message.units());
  *info.mutable_domain() = WriteDomain(domain.t, domain.x);
  for (const TrackIndex& track : tracks.fitted) info.add_spacecraft(track.spacecraft);
  ListVariables(settings, statistics, info);
  WarnOfSamples(tracks, statistics, info);
  WarnOfDomain(coverage, domain, settings.domain, info);
}

}  // namespace transect
