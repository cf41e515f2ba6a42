#include "core/event/coverage.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "core/event/scales.h"

namespace transect {
namespace {

void Include(double value, Interval& interval) {
  interval = {std::min(interval.low, value), std::max(interval.high, value)};
}

}  // namespace

Coverage Coverage::Of(const Tracks& tracks, const StructureFrame& frame, double flow_speed) {
  std::optional<Period> period;
  Interval x = {INFINITY, -INFINITY};
  Interval carried = x;  // To the time of the first sample.
  Instant reference;
  for (const std::vector<TrackIndex>* chosen : {&tracks.fitted, &tracks.withheld}) {
    SampleReader reader(tracks, *chosen);
    while (const Sample* sample = reader.Next()) {
      if (!period) {
        reference = sample->time;
        period = {reference, reference};
      }
      period->Include(sample->time);
      const double here = frame.X(frame.T(sample->time), sample->position);
      Include(here, x);
      Include(here - flow_speed * Elapsed(reference, sample->time), carried);
    }
  }
  const double to_middle = Elapsed(reference, period->first) + period->duration() / 2;
  Interval swept = x;
  Include(carried.low + flow_speed * to_middle, swept);
  Include(carried.high + flow_speed * to_middle, swept);
  return {.samples = {*period, x}, .swept = swept};
}

Box ChooseDomain(const DomainBounds& bounds, const Coverage& coverage, double speed) {
  const Period& period = coverage.samples.t;
  const double width = std::max(coverage.swept.length(), kLeastWidth * speed * period.duration());
  const double reach = (0.5 + kDomainMargin) * width;
  const double margin = period.duration() > 0 ? kDomainMargin * period.duration()
                                              : kSnapshotDuration / 2 * width / speed;
  return {.t = bounds.t.value_or(Period{Later(period.first, -margin), Later(period.last, margin)}),
          .x = bounds.x.value_or(
              Interval{coverage.swept.center() - reach, coverage.swept.center() + reach})};
}

Box Hull(const Box& a, const Box& b) {
  return {.t = {std::min(a.t.first, b.t.first), std::max(a.t.last, b.t.last)},
          .x = {std::min(a.x.low, b.x.low), std::max(a.x.high, b.x.high)}};
}

}  // namespace transect
