#include "core/event/resolve.h"

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/event/columns.h"
#include "core/event/coverage.h"
#include "core/event/description.h"
#include "core/event/geometry.h"
#include "core/event/job_settings.h"
#include "core/event/scales.h"
#include "core/event/scaling.h"
#include "core/event/statistics.h"
#include "core/event/structure_frame.h"
#include "core/event/tracks.h"
#include "core/physics/physics.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// In code units, a tangential component is zero unless a measurement of either vector has a part
// along it: planar MHD then keeps it zero.
std::vector<bool> SolvedFields(const Physics& physics, const Statistics& statistics,
                               const StructureFrame& frame, UnitSystem units) {
  const auto is_seen = [&](const Vector3& axis) {
    for (int i = 0; i < 3; ++i) {
      const bool measured = statistics.measured[kVx + i] || statistics.measured[kBx + i];
      if (measured && std::abs(axis[i]) > 1e-9) return true;
    }
    return false;
  };
  std::vector<bool> solved;
  solved.reserve(physics.fields.size());
  for (const Field& field : physics.fields) {
    solved.push_back(units == UnitSystem::kPhysical || field.component < 1 ||
                     is_seen(frame.axes()[field.component]));
  }
  return solved;
}

absl::Status AddSamples(const Tracks& tracks, const Statistics& statistics, const Physics& physics,
                        const StructureFrame& frame, const Scaling& scaling, Problem& problem) {
  problem.spacecraft.resize(statistics.samples);
  problem.coordinates.resize(2);
  for (std::vector<float>& axis : problem.coordinates) axis.resize(statistics.samples);
  std::vector<ColumnId> columns;
  for (const Field& field : physics.fields) {
    columns.push_back(FindColumn(field.name)->id);
    problem.measurements.emplace_back(statistics.measured[columns.back()] ? statistics.samples : 0);
  }

  bool overflowed = false;
  const auto narrow = [&](double value) {
    overflowed = overflowed || std::abs(value) >= kLargestNumber;
    return static_cast<float>(value);
  };
  SampleReader reader(tracks);
  for (std::size_t i = 0; const Sample* sample = reader.Next(); ++i) {
    const double t = frame.T(sample->time);
    problem.spacecraft[i] = sample->spacecraft;
    problem.coordinates[0][i] = narrow(scaling.T(t));
    problem.coordinates[1][i] = narrow(scaling.X(t, frame.X(t, sample->position)));
    for (std::size_t field = 0; field < columns.size(); ++field) {
      if (problem.measurements[field].empty()) continue;
      problem.measurements[field][i] =
          narrow(scaling.Scale(columns[field], sample->values[columns[field]]));
    }
  }
  if (!overflowed) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "some samples are too far from the rest to compute with; look for fill values");
}

}  // namespace

absl::StatusOr<ResolvedEvent> Resolve(const v1::Settings& settings,
                                      std::span<const v1::Series> series) {
  ASSIGN_OR_RETURN(const JobSettings job, JobSettings::Read(settings));
  const Physics* physics = FindPhysics(job.message.physics());
  const bool physical = job.units == UnitSystem::kPhysical;
  absl::Status unvalidated = absl::FailedPreconditionError("the job was not validated");
  if (physics == nullptr || (physical && !job.normal)) return unvalidated;
  ASSIGN_OR_RETURN(const Tracks tracks, Tracks::Gather(job, series));
  if (tracks.fitted.empty()) return unvalidated;
  const Statistics statistics = Statistics::Of(tracks);

  ResolvedEvent event;
  *event.info.mutable_geometry() = FindGeometry(tracks, statistics);
  if (physical) event.info.set_frame(FrameOf(series.front()));
  ASSIGN_OR_RETURN(const StructureFrame frame,
                   StructureFrame::Read(event.info.geometry(), job.units));

  // The paper trains on dimensionless data as they come.
  const bool unscaled = !physical && job.message.preset() == "paper";
  // A physical job's frame already moves with the flow.
  const double flow_speed =
      physical || unscaled ? 0 : Dot(frame.axes()[0], statistics.velocity.mean);
  const Coverage coverage = Coverage::Of(tracks, frame, flow_speed);
  const double duration = coverage.samples.t.duration();
  v1::Scales& scales = event.scales;
  scales = ChoosePlasmaScales(statistics, job.message.gamma(), job.units,
                              duration > 0 ? coverage.swept.length() / duration : 0);
  const Box domain = ChooseDomain(job.domain, coverage, scales.speed());
  DescribeEvent(tracks, statistics, coverage, domain, event.info);

  const Box region = Hull(domain, coverage.samples);
  const Interval region_t = {frame.T(region.t.first), frame.T(region.t.last)};
  scales.set_length(region.x.length());
  scales.set_center_t(region_t.center());
  scales.set_center_x(region.x.center());
  scales.set_frame_speed(flow_speed);
  if (unscaled) scales = UnitScales();
  ASSIGN_OR_RETURN(const Scaling scaling, Scaling::Read(scales));

  Problem& problem = event.problem;
  problem.physics = physics->name;
  problem.gamma = job.message.gamma();
  problem.region = {
      {scaling.T(region_t.low), scaling.T(region_t.high)},
      {scaling.X(region_t.center(), region.x.low), scaling.X(region_t.center(), region.x.high)}};
  if (domain.t.duration() <= 0 || domain.x.length() <= 0) {
    return absl::InvalidArgumentError("the samples are too close together; give a [domain]");
  }
  problem.drift = {0, -flow_speed / scales.speed()};
  problem.solved = SolvedFields(*physics, statistics, frame, job.units);
  for (int i = 0; i < 3; ++i) {
    for (int axis = 0; axis < 3; ++axis) problem.measurement_axes[i][axis] = frame.axes()[axis][i];
  }
  RETURN_IF_ERROR(AddSamples(tracks, statistics, *physics, frame, scaling, problem));
  return event;
}

}  // namespace transect
