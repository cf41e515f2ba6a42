#ifndef TRANSECT_SERVER_STORE_STORE_H_
#define TRANSECT_SERVER_STORE_STORE_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/store/connection_pool.h"
#include "server/store/job_record.h"
#include "server/store/upload.h"

namespace transect {

// Jobs, with their inputs, loss histories and models, in one SQLite file. A write that returns OK
// is on disk. The store records; which changes are legal is the JobQueue's business. Thread-safe.
class Store {
 public:
  // The caller holds the FolderLock, since this deletes uploads that are in progress.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::filesystem::path& folder,
                                                     Journal journal);

  // The store must outlive the upload.
  Upload BeginUpload() { return Upload(*connections_); }

  // Stores a queued job that claims `upload`. A request id that is already stored is an error.
  absl::StatusOr<JobRecord> AddJob(const Submission& submission, Upload& upload);

  // Writes the fields of `job` from `state` on, and in the same transaction, any losses and model.
  absl::Status UpdateJob(const JobRecord& job, std::span<const LossReport> losses = {},
                         std::string_view model = {});

  // `reference` is an id; failing that, a name, for the newest job of that name; failing that, the
  // start of one id. Gives NotFound, or InvalidArgument if it is empty or starts several ids.
  absl::StatusOr<JobRecord> FindJob(std::string_view reference) const;
  absl::StatusOr<std::optional<JobRecord>> FindRequest(std::string_view request_id) const;

  // The newest jobs whose numbers are below `before`, newest first.
  absl::StatusOr<std::vector<JobRecord>> ListJobs(std::int64_t before, int limit) const;
  absl::StatusOr<std::vector<JobRecord>> UnfinishedJobs() const;

  // An input is read a series at a time, so that a slow worker holds no transaction open.
  absl::StatusOr<std::int64_t> CountSeries(const JobRecord& job) const;
  absl::StatusOr<std::string> ReadSeries(const JobRecord& job, std::int64_t position) const;

  absl::StatusOr<std::vector<LossReport>> ReadLosses(const JobRecord& job) const;
  absl::StatusOr<std::string> ReadModel(const JobRecord& job) const;

  // The database and its write-ahead log.
  std::int64_t BytesOnDisk() const;

 private:
  Store(std::filesystem::path file, std::unique_ptr<ConnectionPool> connections)
      : file_(std::move(file)), connections_(std::move(connections)) {}

  const std::filesystem::path file_;
  const std::unique_ptr<ConnectionPool> connections_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_STORE_H_
