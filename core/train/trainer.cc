#include "core/train/trainer.h"

#include <algorithm>

#include "core/engine/thread_pool.h"
#include "core/status_macros.h"
#include "core/train/member.h"
#include "core/train/paper_method.h"
#include "core/train/robust_method.h"

namespace transect {
namespace {

// A round is what a method plans at once, and what a recovery repeats.
constexpr int kStepsPerRound = 50;
// Members meet between rounds for a progress report, about this many times in a long run.
constexpr int kReports = 100;
constexpr int kMostRoundsPerReport = 10;
constexpr int kPolishStepsPerReport = 20;

TrainProgress Summarize(const std::vector<Member>& members, int step, int total_steps) {
  TrainProgress progress = {.step = step, .total_steps = total_steps};
  for (const Member& member : members) {
    progress.data_loss += member.losses()[kDataTerm] / members.size();
    if (member.losses().size() > kPhysicsTerm) {
      progress.physics_loss += member.losses()[kPhysicsTerm] / members.size();
    }
  }
  return progress;
}

}  // namespace

absl::StatusOr<Ensemble> Train(const Problem& problem, const TrainOptions& options,
                               const TrainContext& context) {
  const std::unique_ptr<const Method> method = options.method == TrainOptions::Method::kPaper
                                                   ? PaperMethod(problem, options)
                                                   : RobustMethod(problem, options);
  const int steps = method->traits().steps;

  // Threads go to members first, since those need no meeting within a step.
  ThreadPool pool(std::min(context.threads, options.members));
  std::vector<Member> members;
  members.reserve(options.members);
  for (int i = 0; i < options.members; ++i) {
    const int threads = (context.threads + options.members - 1 - i) / options.members;
    members.emplace_back(*method, options.optimizer, Random(options.seed).Branch(i),
                         context.engine(method->objective(), std::max(threads, 1)));
  }

  const int steps_per_report =
      kStepsPerRound * std::clamp(steps / kStepsPerRound / kReports, 1, kMostRoundsPerReport);
  std::vector<absl::Status> outcomes(members.size());
  const int total_steps = steps + options.polish_steps;
  for (int begin = 0, end = 0; begin < total_steps; begin = end) {
    const bool polishing = begin >= steps;
    end = polishing ? std::min(total_steps, begin + kPolishStepsPerReport)
                    : std::min(steps, begin + steps_per_report);
    pool.ForEach(options.members, [&](int i, int) {
      if (polishing) return members[i].Polish(end - begin);
      for (int step = begin; step < end && outcomes[i].ok(); step += kStepsPerRound) {
        outcomes[i] = members[i].Advance(step, std::min(end, step + kStepsPerRound));
      }
    });
    for (const absl::Status& outcome : outcomes) RETURN_IF_ERROR(outcome);
    if (context.on_progress) {
      RETURN_IF_ERROR(context.on_progress(Summarize(members, end, total_steps)));
    }
  }

  Ensemble ensemble = {.ansatz = method->objective().ansatz};
  for (const Member& member : members) ensemble.members.push_back(member.result());
  return ensemble;
}

}  // namespace transect
