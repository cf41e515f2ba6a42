#ifndef TRANSECT_CORE_EVENT_TRACKS_H_
#define TRANSECT_CORE_EVENT_TRACKS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/event/columns.h"
#include "core/event/instant.h"
#include "core/event/job_settings.h"
#include "core/event/table_view.h"
#include "core/event/vector3.h"
#include "transect/v1/series.pb.h"

namespace transect {

// All that one spacecraft measured at one time and place, in the default units.
struct Sample {
  int spacecraft = 0;  // The index of its track.
  Instant time;
  Vector3 position = {};
  // [ColumnId], for the variables; NaN where not measured. In either system of units the density
  // is at kRho, and a temperature has become a pressure.
  std::array<double, kColumns.size()> values = {};
};

// One spacecraft's rows, as an index into the job's series, ordered by time and then by depth.
struct TrackIndex {
  struct Row {
    double when;  // Time, from an arbitrary start.
    int series;
    int row;
  };
  struct Density {
    double when;
    double value;
  };

  std::string spacecraft;
  std::vector<Row> rows;
  std::vector<Density> densities;  // Kept only if some temperature has none in its row.
};

// The rows that a job uses, in an order that does not depend on how they were sent. It takes 16
// bytes a row. The settings and the series must outlive it.
struct Tracks {
  // The series must have passed a Validator.
  static absl::StatusOr<Tracks> Gather(const JobSettings& settings,
                                       std::span<const v1::Series> series);

  const JobSettings* settings = nullptr;
  std::vector<TableView> tables;   // [series]
  std::vector<TrackIndex> fitted;  // In order of name.
  std::vector<TrackIndex> withheld;
};

// Walks along tracks. Rows at one time and place make one sample, so a table may be split by
// columns as well as by rows; a variable given more than once there is averaged.
class SampleReader {
 public:
  explicit SampleReader(const Tracks& tracks) : SampleReader(tracks, tracks.fitted) {}
  SampleReader(const Tracks& tracks, std::span<const TrackIndex> chosen);

  // Returns null after the last sample. The result lasts until the next call.
  const Sample* Next();

  // Counts so far.
  std::int64_t repeated_values() const { return repeated_values_; }
  std::int64_t unused_temperatures() const { return unused_temperatures_; }

 private:
  void MergeRows(const TrackIndex& track);
  void DerivePressure(const TrackIndex& track, double when);

  const Tracks& tracks_;
  std::span<const TrackIndex> chosen_;
  std::size_t next_row_ = 0;
  Sample sample_;
  std::int64_t repeated_values_ = 0;
  std::int64_t unused_temperatures_ = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TRACKS_H_
