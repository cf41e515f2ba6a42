#include "server/rpc/job_messages.h"

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/time_util.h"

namespace transect {
namespace {

static_assert(static_cast<int>(JobState::kQueued) == v1::Job::STATE_QUEUED &&
              static_cast<int>(JobState::kRunning) == v1::Job::STATE_RUNNING &&
              static_cast<int>(JobState::kSucceeded) == v1::Job::STATE_SUCCEEDED &&
              static_cast<int>(JobState::kFailed) == v1::Job::STATE_FAILED);

google::protobuf::Timestamp ToTimestamp(WallTime time) {
  return google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(time.time_since_epoch().count());
}

}  // namespace

absl::StatusOr<v1::Job> ToMessage(const JobRecord& job) {
  v1::Job message;
  message.set_id(job.id);
  message.set_state(static_cast<v1::Job::State>(job.state));
  message.set_samples(job.submission.samples);
  message.set_attempts(job.attempts);
  message.set_error(job.error);
  *message.mutable_create_time() = ToTimestamp(job.create_time);
  if (job.start_time != WallTime()) *message.mutable_start_time() = ToTimestamp(job.start_time);
  if (job.end_time != WallTime()) *message.mutable_end_time() = ToTimestamp(job.end_time);
  if (job.progress.total_steps > 0) *message.mutable_progress() = ToMessage(job.progress);
  if (!message.mutable_settings()->ParseFromString(job.submission.settings) ||
      (job.state == JobState::kSucceeded &&
       !message.mutable_model()->ParseFromString(job.model_info))) {
    return absl::DataLossError(absl::StrCat("the record of job ", job.id, " is damaged"));
  }
  return message;
}

v1::Progress ToMessage(const LossReport& report) {
  v1::Progress progress;
  progress.set_step(report.step);
  progress.set_total_steps(report.total_steps);
  progress.set_data_loss(report.data_loss);
  progress.set_physics_loss(report.physics_loss);
  return progress;
}

LossReport FromMessage(const v1::Progress& progress) {
  return {progress.step(), progress.total_steps(), progress.data_loss(), progress.physics_loss()};
}

}  // namespace transect
