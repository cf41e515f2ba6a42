#ifndef TRANSECT_SERVER_STORE_JOB_RECORD_H_
#define TRANSECT_SERVER_STORE_JOB_RECORD_H_

#include <chrono>
#include <cstdint>
#include <string>

namespace transect {

//   queued -> running     a worker leases the job
//   running -> queued     the worker was lost, or the server stopped
//   running -> succeeded  the model is stored
//   running -> failed     training failed, or too many workers were lost
//
// The numbers are stored, and are those of the API's Job.State.
enum class JobState { kQueued = 1, kRunning = 2, kSucceeded = 3, kFailed = 4 };

// The epoch means "not yet".
using WallTime = std::chrono::sys_time<std::chrono::microseconds>;

inline WallTime WallNow() {
  return std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
}

struct LossReport {
  int step = 0;
  int total_steps = 0;
  double data_loss = 0;
  double physics_loss = 0;

  bool operator==(const LossReport&) const = default;
};

// What is known of a job when it is submitted. The store and the queue carry Protobuf messages as
// bytes, and never look inside.
struct Submission {
  std::string request_id;  // Optional.
  std::string name;
  std::string settings;  // A v1::Settings.
  std::int64_t samples = 0;

  bool operator==(const Submission&) const = default;
};

struct JobRecord {
  bool ended() const { return state != JobState::kQueued && state != JobState::kRunning; }
  bool operator==(const JobRecord&) const = default;

  std::int64_t number = 0;  // In order of submission, and never reused.
  std::string id;
  Submission submission;
  std::int64_t input = 0;
  WallTime create_time;

  JobState state = JobState::kQueued;
  int attempts = 0;       // Leases granted.
  int lost_attempts = 0;  // Those whose worker was lost while the server ran.
  WallTime start_time;    // Of the latest attempt.
  WallTime end_time;
  LossReport progress;
  std::string error;
  std::string model_info;  // A v1::ModelInfo.
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_JOB_RECORD_H_
