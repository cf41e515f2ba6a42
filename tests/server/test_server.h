#ifndef TRANSECT_TESTS_SERVER_TEST_SERVER_H_
#define TRANSECT_TESTS_SERVER_TEST_SERVER_H_

// A real transectd, and clients for it. gRPC's headers, which are slow to compile, stay out of the
// tests themselves.

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tests/support/process.h"
#include "transect/v1/service.pb.h"
#include "transect/v1/worker.pb.h"

namespace grpc {
class Channel;
}

namespace transect {

inline constexpr const char* kTransectd = TRANSECT_BIN_DIR "/transectd";
// More than any test waits for.
inline constexpr int kEndlessSteps = 1'000'000;

// The density of a wave that is carried along at unit speed, which solves Euler's equations.
double WaveDensity(double t, double x);

// Three spacecraft's samples of that wave, for t and x from 0 to 1, to train a small network on.
v1::SubmitJobRequest WaveJob(int steps = 20);

v1::QueryPointsRequest PointsAt(const std::string& job, double t, const std::vector<double>& x);

// The values of a column, which must exist.
std::vector<double> ValuesOf(const v1::Table& table, const std::string& column);

class TestClient {
 public:
  explicit TestClient(const std::string& address);

  absl::StatusOr<v1::Job> Submit(const std::vector<v1::SubmitJobRequest>& messages) const;
  // Sends the messages, calls `meanwhile`, and hangs up without ending the stream.
  void SubmitAndVanish(const std::vector<v1::SubmitJobRequest>& messages,
                       const std::function<void()>& meanwhile) const;
  absl::StatusOr<v1::Job> Get(const std::string& job) const;
  absl::StatusOr<v1::ListJobsResponse> List(int page_size = 0, const std::string& token = "") const;
  absl::StatusOr<v1::LossHistory> Losses(const std::string& job) const;
  // Hangs up when `enough` says so. Returns the last message.
  absl::StatusOr<v1::Job> Watch(const std::string& job,
                                const std::function<bool(const v1::Job&)>& enough = nullptr) const;
  absl::StatusOr<std::vector<v1::QueryResponse>> Query(
      const std::vector<v1::QueryPointsRequest>& messages) const;
  absl::StatusOr<std::vector<v1::QueryResponse>> Grid(const v1::QueryGridRequest& request) const;

  // Submits a job, and watches it to its end.
  v1::Job Train(const v1::SubmitJobRequest& job) const;

  // Plays a worker: says hello, takes an assignment, and sends `messages`.
  absl::Status Work(std::string_view version, const std::vector<v1::RunJobRequest>& messages) const;

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

class TestServer {
 public:
  // Returns once it is ready. It serves no metrics unless the flags ask for them.
  explicit TestServer(const std::filesystem::path& data_dir,
                      const std::vector<std::string>& flags = {},
                      const std::string& program = kTransectd);

  Process& process() { return process_; }
  const std::string& address() const { return address_; }
  const TestClient& client() const { return client_; }

  // Waits for a line of the log that has `words`, and returns the rest of the line.
  std::string AwaitLog(const std::string& words) const;
  // The process of the nth worker to be started, from 1.
  pid_t AwaitWorker(int nth) const;

 private:
  Process process_;
  std::string address_;
  TestClient client_;
};

}  // namespace transect

#endif  // TRANSECT_TESTS_SERVER_TEST_SERVER_H_
