#ifndef TRANSECT_SERVER_METRICS_METRICS_H_
#define TRANSECT_SERVER_METRICS_METRICS_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/store/job_record.h"

namespace prometheus {
class Collectable;
class Exposer;
}  // namespace prometheus

namespace transect {

// What the server counts. No label holds anything that a client chose. Thread-safe.
class Metrics {
 public:
  // Values that are read at each scrape.
  struct Levels {
    int queued_jobs = 0;
    int busy_workers = 0;
    int local_workers = 0;
    std::int64_t cache_bytes = 0;
    std::int64_t store_bytes = 0;
  };

  Metrics();
  ~Metrics();

  // `job` has just entered its state.
  void RecordTransition(const JobRecord& job);
  void RecordTrainingSteps(int steps);
  void RecordQueriedPoints(int points);
  void RecordCall(const char* method, absl::StatusCode code, std::chrono::duration<double> time);

 private:
  friend class MetricsEndpoint;
  struct Instruments;

  std::shared_ptr<Instruments> instruments_;
};

// Serves /metrics to Prometheus, until destruction.
class MetricsEndpoint {
 public:
  // `address` is HOST:PORT, and port 0 picks a free one. `levels` is called on other threads.
  static absl::StatusOr<std::unique_ptr<MetricsEndpoint>> Start(
      const std::string& address, const Metrics& metrics, std::function<Metrics::Levels()> levels);
  ~MetricsEndpoint();

  int port() const;

 private:
  MetricsEndpoint() = default;

  std::shared_ptr<prometheus::Collectable> levels_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_METRICS_METRICS_H_
