#include "core/event/tracks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/event/constants.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// How far from the nearest measured density one may be inferred, in mean spacings of those.
constexpr double kDensityReach = 3;

double DepthOf(const Tracks& tracks, const TrackIndex::Row& row) {
  return tracks.settings->Depth(tracks.tables[row.series].position(row.row));
}

void Sort(const Tracks& tracks, TrackIndex& track) {
  const auto before = [&](const TrackIndex::Row& a, const TrackIndex::Row& b) {
    return a.when != b.when ? a.when < b.when : DepthOf(tracks, a) < DepthOf(tracks, b);
  };
  if (!std::ranges::is_sorted(track.rows, before)) std::ranges::sort(track.rows, before);
}

void KeepDensitiesIfNeeded(const Tracks& tracks, TrackIndex& track) {
  const bool needed = std::ranges::any_of(track.rows, [&](const TrackIndex::Row& row) {
    const TableView& table = tracks.tables[row.series];
    return !std::isnan(table.value(kTemperature, row.row)) && std::isnan(table.value(kN, row.row));
  });
  if (!needed) return;
  int repeats = 0;
  for (const TrackIndex::Row& row : track.rows) {
    const double density = tracks.tables[row.series].value(kN, row.row);
    if (std::isnan(density)) continue;
    if (track.densities.empty() || track.densities.back().when != row.when) {
      track.densities.push_back({row.when, 0});
      repeats = 0;
    }
    double& mean = track.densities.back().value;
    mean += (density - mean) / ++repeats;
  }
}

// Linear between measurements and constant beyond them; NaN where none is near.
double DensityAt(std::span<const TrackIndex::Density> densities, double when) {
  if (densities.empty()) return NAN;
  const auto next = std::ranges::lower_bound(densities, when, {}, &TrackIndex::Density::when);
  const TrackIndex::Density& after = next == densities.end() ? densities.back() : *next;
  const TrackIndex::Density& before = next == densities.begin() ? densities.front() : *(next - 1);
  const double spacing = (densities.back().when - densities.front().when) /
                         static_cast<double>(std::max<std::size_t>(densities.size() - 1, 1));
  if (std::min(std::abs(when - before.when), std::abs(after.when - when)) >
      kDensityReach * spacing) {
    return NAN;
  }
  if (before.when == after.when) return before.value;
  return std::lerp(before.value, after.value, (when - before.when) / (after.when - before.when));
}

}  // namespace

absl::StatusOr<Tracks> Tracks::Gather(const JobSettings& settings,
                                      std::span<const v1::Series> series) {
  Tracks tracks = {.settings = &settings};
  std::map<std::string, TrackIndex> by_name;
  std::optional<Instant> start;
  if (settings.units == UnitSystem::kCode) start = 0.0;
  for (int index = 0; index < series.size(); ++index) {
    ASSIGN_OR_RETURN(const TableView table,
                     TableView::OfSamples(series[index].samples(), settings.units));
    tracks.tables.push_back(table);
    std::vector<TrackIndex::Row>& rows = by_name[series[index].spacecraft()].rows;
    for (int row = 0; row < table.rows(); ++row) {
      if (!settings.Selects(table, row)) continue;
      if (!start) start = table.time(row);
      rows.push_back({Elapsed(*start, table.time(row)), index, row});
    }
  }
  for (auto& [name, track] : by_name) {
    if (track.rows.empty()) continue;
    track.spacecraft = name;
    Sort(tracks, track);
    KeepDensitiesIfNeeded(tracks, track);
    (settings.Withholds(name) ? tracks.withheld : tracks.fitted).push_back(std::move(track));
  }
  return tracks;
}

SampleReader::SampleReader(const Tracks& tracks, std::span<const TrackIndex> chosen)
    : tracks_(tracks), chosen_(chosen) {}

const Sample* SampleReader::Next() {
  for (; sample_.spacecraft < chosen_.size(); ++sample_.spacecraft, next_row_ = 0) {
    const TrackIndex& track = chosen_[sample_.spacecraft];
    if (next_row_ == track.rows.size()) continue;
    const double when = track.rows[next_row_].when;
    MergeRows(track);
    if (tracks_.settings->units == UnitSystem::kPhysical) DerivePressure(track, when);
    return &sample_;
  }
  return nullptr;
}

void SampleReader::MergeRows(const TrackIndex& track) {
  const TrackIndex::Row& first = track.rows[next_row_];
  sample_.time = tracks_.tables[first.series].time(first.row);
  sample_.position = tracks_.tables[first.series].position(first.row);
  sample_.values.fill(NAN);
  std::array<int, kColumns.size()> counts = {};
  do {
    const TrackIndex::Row& row = track.rows[next_row_++];
    const TableView& table = tracks_.tables[row.series];
    for (const ColumnId variable : kVariables) {
      const double value = table.value(variable, row.row);
      if (std::isnan(value) || !tracks_.settings->Uses(variable)) continue;
      double& mean = sample_.values[variable];
      if (++counts[variable] == 1) {
        mean = value;
      } else {
        mean += (value - mean) / counts[variable];
        ++repeated_values_;
      }
    }
  } while (next_row_ < track.rows.size() && track.rows[next_row_].when == first.when &&
           DepthOf(tracks_, track.rows[next_row_]) == DepthOf(tracks_, first));
}

void SampleReader::DerivePressure(const TrackIndex& track, double when) {
  auto& values = sample_.values;
  values[kRho] = values[kN];
  if (!std::isnan(values[kP]) || std::isnan(values[kTemperature])) return;
  const double density = std::isnan(values[kN]) ? DensityAt(track.densities, when) : values[kN];
  values[kP] = kUnitThermalPressure * density * values[kTemperature];
  if (std::isnan(density)) ++unused_temperatures_;
}

}  // namespace transect
