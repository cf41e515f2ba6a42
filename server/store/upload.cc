#include "server/store/upload.h"

#include <string_view>
#include <utility>

#include "core/status_macros.h"

namespace transect {
namespace {

// The most that one transaction writes or deletes, give or take a series.
constexpr std::int64_t kBatchBytes = 4 << 20;
constexpr std::int64_t kBatchSeries = 4096;

// Returns whether the input is now gone. The last series go first: they lie at the end of the file,
// which can then shrink with no pages being moved.
absl::StatusOr<bool> DeleteBatch(Database& database, std::int64_t input) {
  constexpr std::string_view kFirstOfBatch = R"sql(
      SELECT coalesce(min(position), -1) FROM (
        SELECT position, sum(bytes) OVER (ORDER BY position DESC) - bytes AS bytes_after FROM (
          SELECT position, length(series) AS bytes FROM input_series
          WHERE input = ? ORDER BY position DESC LIMIT ?))
      WHERE bytes_after < ?)sql";
  ASSIGN_OR_RETURN(const std::int64_t first,
                   database.QueryInteger(kFirstOfBatch, {input, kBatchSeries, kBatchBytes}));
  RETURN_IF_ERROR(first < 0
                      ? database.Run("DELETE FROM inputs WHERE number = ?", {input})
                      : database.Run("DELETE FROM input_series WHERE input = ? AND position >= ?",
                                     {input, first}));
  RETURN_IF_ERROR(database.RunScript("PRAGMA incremental_vacuum"));
  return first < 0;
}

absl::Status Discard(ConnectionPool& connections, std::int64_t input) {
  for (bool gone = false; !gone;) {
    RETURN_IF_ERROR(connections.Write([&](Database& database) {
      ASSIGN_OR_RETURN(gone, DeleteBatch(database, input));
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

}  // namespace

Upload::~Upload() {
  // If this fails, the next start tries again.
  if (input_ != 0) Discard(connections_, input_).IgnoreError();
}

absl::Status Upload::Add(std::string series) {
  pending_bytes_ += series.size();
  pending_.push_back(std::move(series));
  if (pending_bytes_ < kBatchBytes && pending_.size() < kBatchSeries) return absl::OkStatus();

  std::int64_t input = 0;
  RETURN_IF_ERROR(connections_.Write([&](Database& database) {
    ASSIGN_OR_RETURN(input, WritePending(database));
    return absl::OkStatus();
  }));
  input_ = input;  // Only now: the number from a failed transaction goes to another upload.
  written_ += std::ssize(pending_);
  pending_.clear();
  pending_bytes_ = 0;
  return absl::OkStatus();
}

absl::Status Upload::DiscardIncomplete(ConnectionPool& connections) {
  std::vector<std::int64_t> inputs;
  RETURN_IF_ERROR(connections.Read([&](Database& database) {
    return database.Query("SELECT number FROM inputs WHERE NOT complete", {},
                          [&](const Database::Row& row) { inputs.push_back(row.Integer(0)); });
  }));
  for (const std::int64_t input : inputs) RETURN_IF_ERROR(Discard(connections, input));
  return absl::OkStatus();
}

absl::StatusOr<std::int64_t> Upload::WritePending(Database& database) const {
  std::int64_t input = input_;
  if (input == 0) {
    ASSIGN_OR_RETURN(input,
                     database.QueryInteger("INSERT INTO inputs DEFAULT VALUES RETURNING number"));
  }
  std::int64_t position = written_;
  for (const std::string& series : pending_) {
    RETURN_IF_ERROR(database.Run("INSERT INTO input_series VALUES (?, ?, ?)",
                                 {input, position++, Database::Blob{series}}));
  }
  return input;
}

}  // namespace transect
