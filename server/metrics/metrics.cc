#include "server/metrics/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/registry.h>

#include <exception>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace transect {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;

Histogram::BucketBoundaries PowersOfFour(double first, int count) {
  Histogram::BucketBoundaries bounds = {first};
  while (std::ssize(bounds) < count) bounds.push_back(4 * bounds.back());
  return bounds;
}

double Seconds(std::chrono::duration<double> time) { return time.count(); }

class LevelCollector : public prometheus::Collectable {
 public:
  explicit LevelCollector(std::function<Metrics::Levels()> levels) : levels_(std::move(levels)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    const Metrics::Levels now = levels_();
    return {Gauge("transect_queued_jobs", "Jobs waiting for a worker.", now.queued_jobs),
            Gauge("transect_busy_workers", "Workers that hold a job.", now.busy_workers),
            Gauge("transect_local_workers", "Worker processes in the pool.", now.local_workers),
            Gauge("transect_model_cache_bytes", "File size of the loaded models.", now.cache_bytes),
            Gauge("transect_store_bytes", "Size of the database on disk.", now.store_bytes)};
  }

 private:
  static prometheus::MetricFamily Gauge(const char* name, const char* help, double value) {
    prometheus::ClientMetric metric;
    metric.gauge.value = value;
    return {.name = name, .help = help, .type = prometheus::MetricType::Gauge, .metric = {metric}};
  }

  std::function<Metrics::Levels()> levels_;
};

}  // namespace

struct Metrics::Instruments {
  Family<Counter>& Counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Family<Histogram>& Histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }

  const Histogram::BucketBoundaries job_buckets = PowersOfFour(1.0 / 64, 11);     // To 4.5 hours.
  const Histogram::BucketBoundaries call_buckets = PowersOfFour(1.0 / 16e3, 11);  // To a minute.

  prometheus::Registry registry;
  Family<Counter>& outcomes = Counters("transect_jobs_ended_total", "Jobs that have ended.");
  Counter& succeeded = outcomes.Add({{"outcome", "succeeded"}});
  Counter& failed = outcomes.Add({{"outcome", "failed"}});
  Counter& retries = Counters("transect_retries_total", "Attempts after a job's first.").Add({});
  Counter& training_steps =
      Counters("transect_training_steps_total", "Optimiser steps that workers reported.").Add({});
  Counter& queried_points =
      Counters("transect_queried_points_total", "Points evaluated for queries and grids.").Add({});
  Histogram& wait_time =
      Histograms("transect_job_wait_seconds", "Time from submission to the first attempt.")
          .Add({}, job_buckets);
  Histogram& run_time =
      Histograms("transect_job_run_seconds", "Duration of the attempt that ended a job.")
          .Add({}, job_buckets);
  Family<Counter>& calls = Counters("transect_rpcs_total", "Finished calls to the API.");
  Family<Histogram>& call_time =
      Histograms("transect_rpc_seconds", "Duration of calls to the API.");
};

Metrics::Metrics() : instruments_(std::make_shared<Instruments>()) {}

Metrics::~Metrics() = default;

void Metrics::RecordTransition(const JobRecord& job) {
  if (job.state == JobState::kRunning && job.attempts == 1) {
    instruments_->wait_time.Observe(Seconds(job.start_time - job.create_time));
  }
  if (job.state == JobState::kRunning && job.attempts > 1) instruments_->retries.Increment();
  if (!job.ended()) return;
  (job.state == JobState::kSucceeded ? instruments_->succeeded : instruments_->failed).Increment();
  if (job.start_time != WallTime()) {
    instruments_->run_time.Observe(Seconds(job.end_time - job.start_time));
  }
}

void Metrics::RecordTrainingSteps(int steps) { instruments_->training_steps.Increment(steps); }

void Metrics::RecordQueriedPoints(int points) { instruments_->queried_points.Increment(points); }

void Metrics::RecordCall(const char* method, absl::StatusCode code,
                         std::chrono::duration<double> time) {
  instruments_->calls.Add({{"method", method}, {"code", absl::StatusCodeToString(code)}})
      .Increment();
  instruments_->call_time.Add({{"method", method}}, instruments_->call_buckets)
      .Observe(time.count());
}

absl::StatusOr<std::unique_ptr<MetricsEndpoint>> MetricsEndpoint::Start(
    const std::string& address, const Metrics& metrics, std::function<Metrics::Levels()> levels) {
  std::unique_ptr<MetricsEndpoint> endpoint(new MetricsEndpoint);
  try {
    endpoint->exposer_ = std::make_unique<prometheus::Exposer>(address);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", address,
                     "; give --metrics-listen a free HOST:PORT on this machine, or `off`"));
  }
  endpoint->levels_ = std::make_shared<LevelCollector>(std::move(levels));
  endpoint->exposer_->RegisterCollectable(endpoint->levels_);
  endpoint->exposer_->RegisterCollectable(std::shared_ptr<prometheus::Collectable>(
      metrics.instruments_, &metrics.instruments_->registry));
  return endpoint;
}

MetricsEndpoint::~MetricsEndpoint() = default;

int MetricsEndpoint::port() const { return exposer_->GetListeningPorts().front(); }

}  // namespace transect
