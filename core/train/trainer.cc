#include "core/train/trainer.h"

#include <algorithm>

#include "core/engine/thread_pool.h"
#include "core/status_macros.h"
#include "core/train/member.h"
#include "core/train/objective.h"

namespace transect {
namespace {

constexpr int kSamplesPerStep = 320;

// Members meet between rounds, for the progress report. A round is also what a recovery repeats.
int StepsPerRound(int steps) { return std::clamp(steps / 100, 25, 500); }

TrainProgress Summarize(const std::vector<Member>& members, int step, int total_steps) {
  TrainProgress progress = {.step = step, .total_steps = total_steps};
  for (const Member& member : members) {
    progress.data_loss += member.losses()[kDataTerm] / members.size();
    if (member.losses().size() > kPhysicsTerm)
      progress.physics_loss += member.losses()[kPhysicsTerm] / members.size();
  }
  return progress;
}

}  // namespace

absl::StatusOr<Ensemble> Train(const Problem& problem, const TrainOptions& options,
                               const TrainContext& context) {
  const std::vector<FieldStatistics> statistics = DescribeFields(problem);
  const Objective objective = BuildObjective(problem, statistics, options);
  const MeasurementSampler measurements(problem, statistics, kSamplesPerStep);
  const TrainingTask task = {problem, options, objective, measurements};

  // Threads go to members first, since those need no meeting within a step.
  ThreadPool pool(std::min(context.threads, options.members));
  std::vector<Member> members;
  members.reserve(options.members);
  for (int i = 0; i < options.members; ++i) {
    const int threads = (context.threads + options.members - 1 - i) / options.members;
    members.emplace_back(task, i, context.engine(objective, std::max(threads, 1)));
  }

  std::vector<absl::Status> outcomes(members.size());
  for (int begin = 0; begin < options.steps;) {
    const int end = std::min(options.steps, begin + StepsPerRound(options.steps));
    pool.ForEach(options.members,
                 [&](int i, int) { outcomes[i] = members[i].Advance(begin, end); });
    for (const absl::Status& outcome : outcomes) RETURN_IF_ERROR(outcome);
    if (context.on_progress)
      RETURN_IF_ERROR(context.on_progress(Summarize(members, end, options.steps)));
    begin = end;
  }

  Ensemble ensemble = {.ansatz = objective.ansatz};
  for (const Member& member : members) ensemble.members.push_back(member.parameters());
  return ensemble;
}

}  // namespace transect
