#include "server/store/store.h"

#include <random>
#include <system_error>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace transect {
namespace {

using Row = Database::Row;

constexpr std::string_view kSelectJobs = R"sql(
    SELECT number, id, request_id, name, settings, samples, input, create_time, state, attempts,
           lost_attempts, start_time, end_time, step, total_steps, data_loss, physics_loss, error,
           model_info
    FROM jobs WHERE )sql";

std::int64_t Microseconds(WallTime time) { return time.time_since_epoch().count(); }

WallTime ToTime(const Row& row, int column) {
  return WallTime(std::chrono::microseconds(row.Integer(column)));
}

LossReport ToLossReport(const Row& row, int first_column) {
  return {.step = static_cast<int>(row.Integer(first_column)),
          .total_steps = static_cast<int>(row.Integer(first_column + 1)),
          .data_loss = row.Real(first_column + 2),
          .physics_loss = row.Real(first_column + 3)};
}

JobRecord ToJob(const Row& row) {
  return {.number = row.Integer(0),
          .id = row.Bytes(1),
          .submission = {.request_id = row.Bytes(2),
                         .name = row.Bytes(3),
                         .settings = row.Bytes(4),
                         .samples = row.Integer(5)},
          .input = row.Integer(6),
          .create_time = ToTime(row, 7),
          .state = static_cast<JobState>(row.Integer(8)),
          .attempts = static_cast<int>(row.Integer(9)),
          .lost_attempts = static_cast<int>(row.Integer(10)),
          .start_time = ToTime(row, 11),
          .end_time = ToTime(row, 12),
          .progress = ToLossReport(row, 13),
          .error = row.Bytes(17),
          .model_info = row.Bytes(18)};
}

template <typename T>
absl::StatusOr<std::vector<T>> Select(ConnectionPool& connections, std::string_view sql,
                                      Database::Values values, T (*convert)(const Row&)) {
  std::vector<T> results;
  RETURN_IF_ERROR(connections.Read([&](Database& database) {
    return database.Query(sql, values, [&](const Row& row) { results.push_back(convert(row)); });
  }));
  return results;
}

absl::StatusOr<std::vector<JobRecord>> SelectJobs(ConnectionPool& connections,
                                                  std::string_view condition,
                                                  Database::Values values) {
  return Select(connections, absl::StrCat(kSelectJobs, condition), values, ToJob);
}

// Reads a blob that `job` is known to have.
absl::StatusOr<std::string> SelectBlob(ConnectionPool& connections, const JobRecord& job,
                                       std::string_view sql, Database::Values values) {
  ASSIGN_OR_RETURN(
      std::vector<std::string> blobs,
      Select<std::string>(connections, sql, values, [](const Row& row) { return row.Bytes(0); }));
  if (blobs.empty()) {
    return absl::DataLossError(absl::StrCat("part of job ", job.id, " is missing"));
  }
  return std::move(blobs.front());
}

std::string NewJobId() {
  std::random_device entropy;
  return absl::StrFormat("%08x%08x", entropy(), entropy());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::filesystem::path& folder,
                                                   Journal journal) {
  const std::filesystem::path file = folder / "transect.db";
  ASSIGN_OR_RETURN(auto connections, ConnectionPool::Open(file, journal));
  // If there is no room to delete them now, stored models can still be served.
  Upload::DiscardIncomplete(*connections).IgnoreError();
  return std::unique_ptr<Store>(new Store(file, std::move(connections)));
}

absl::StatusOr<JobRecord> Store::AddJob(const Submission& submission, Upload& upload) {
  JobRecord job{.id = NewJobId(), .submission = submission, .create_time = WallNow()};
  RETURN_IF_ERROR(connections_->Write([&](Database& database) {
    ASSIGN_OR_RETURN(job.input, upload.WritePending(database));
    constexpr std::string_view kInsert = R"sql(
        INSERT INTO jobs (id, request_id, name, input, settings, samples, create_time, state)
        VALUES (?, nullif(?, ''), ?, ?, ?, ?, ?, ?) RETURNING number)sql";
    ASSIGN_OR_RETURN(job.number,
                     database.QueryInteger(
                         kInsert, {job.id, submission.request_id, submission.name, job.input,
                                   Database::Blob{submission.settings}, submission.samples,
                                   Microseconds(job.create_time), static_cast<int>(job.state)}));
    return database.Run("UPDATE inputs SET complete = 1 WHERE number = ?", {job.input});
  }));
  upload.input_ = 0;
  return job;
}

absl::Status Store::UpdateJob(const JobRecord& job, std::span<const LossReport> losses,
                              std::string_view model) {
  return connections_->Write([&](Database& database) {
    for (const LossReport& loss : losses) {
      RETURN_IF_ERROR(database.Run(
          "INSERT OR REPLACE INTO losses VALUES (?, ?, ?, ?, ?)",
          {job.number, loss.step, loss.total_steps, loss.data_loss, loss.physics_loss}));
    }
    if (!model.empty()) {
      RETURN_IF_ERROR(
          database.Run("INSERT INTO models VALUES (?, ?)", {job.number, Database::Blob{model}}));
    }
    constexpr std::string_view kUpdate = R"sql(
        UPDATE jobs SET state = ?, attempts = ?, lost_attempts = ?, start_time = ?, end_time = ?,
                        step = ?, total_steps = ?, data_loss = ?, physics_loss = ?, error = ?,
                        model_info = ?
        WHERE number = ?)sql";
    return database.Run(
        kUpdate, {static_cast<int>(job.state), job.attempts, job.lost_attempts,
                  Microseconds(job.start_time), Microseconds(job.end_time), job.progress.step,
                  job.progress.total_steps, job.progress.data_loss, job.progress.physics_loss,
                  job.error, Database::Blob{job.model_info}, job.number});
  });
}

absl::StatusOr<JobRecord> Store::FindJob(std::string_view reference) const {
  if (reference.empty()) {
    return absl::InvalidArgumentError(
        "no job given; give its id, the start of its id, or its name");
  }
  // Ids are hexadecimal, so 'g' comes after every way of continuing one.
  for (const std::string_view condition :
       {"id = ?", "name = ? ORDER BY number DESC LIMIT 1", "id >= ?1 AND id < ?1 || 'g' LIMIT 2"}) {
    ASSIGN_OR_RETURN(std::vector<JobRecord> jobs,
                     SelectJobs(*connections_, condition, {reference}));
    if (jobs.size() == 1) return std::move(jobs.front());
    if (jobs.size() > 1) {
      return absl::InvalidArgumentError(absl::StrCat(
          "\"", reference, "\" is ambiguous: it starts the ids of several jobs, such as ",
          jobs[0].id, " and ", jobs[1].id));
    }
  }
  return absl::NotFoundError(absl::StrCat("no job has the id, id prefix or name \"",
                                          absl::Utf8SafeCEscape(reference), "\""));
}

absl::StatusOr<std::optional<JobRecord>> Store::FindRequest(std::string_view request_id) const {
  ASSIGN_OR_RETURN(std::vector<JobRecord> jobs,
                   SelectJobs(*connections_, "request_id = ?", {request_id}));
  if (jobs.empty()) return std::nullopt;
  return std::move(jobs.front());
}

absl::StatusOr<std::vector<JobRecord>> Store::ListJobs(std::int64_t before, int limit) const {
  return SelectJobs(*connections_, "number < ? ORDER BY number DESC LIMIT ?", {before, limit});
}

absl::StatusOr<std::vector<JobRecord>> Store::UnfinishedJobs() const {
  return SelectJobs(*connections_, "state IN (?, ?)",
                    {static_cast<int>(JobState::kQueued), static_cast<int>(JobState::kRunning)});
}

absl::StatusOr<std::int64_t> Store::CountSeries(const JobRecord& job) const {
  ASSIGN_OR_RETURN(
      const std::vector<std::int64_t> counts,
      Select<std::int64_t>(*connections_, "SELECT count(*) FROM input_series WHERE input = ?",
                           {job.input}, [](const Row& row) { return row.Integer(0); }));
  return counts.front();
}

absl::StatusOr<std::string> Store::ReadSeries(const JobRecord& job, std::int64_t position) const {
  return SelectBlob(*connections_, job,
                    "SELECT series FROM input_series WHERE input = ? AND position = ?",
                    {job.input, position});
}

absl::StatusOr<std::vector<LossReport>> Store::ReadLosses(const JobRecord& job) const {
  return Select<LossReport>(
      *connections_,
      "SELECT step, total_steps, data_loss, physics_loss FROM losses WHERE job = ? ORDER BY step",
      {job.number}, [](const Row& row) { return ToLossReport(row, 0); });
}

absl::StatusOr<std::string> Store::ReadModel(const JobRecord& job) const {
  return SelectBlob(*connections_, job, "SELECT file FROM models WHERE job = ?", {job.number});
}

std::int64_t Store::BytesOnDisk() const {
  std::int64_t total = 0;
  for (const char* suffix : {"", "-wal"}) {
    std::error_code absent;
    const std::uintmax_t bytes = std::filesystem::file_size(file_.string() + suffix, absent);
    if (!absent) total += static_cast<std::int64_t>(bytes);
  }
  return total;
}

}  // namespace transect
