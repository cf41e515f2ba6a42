#ifndef TRANSECT_SERVER_STORE_UPLOAD_H_
#define TRANSECT_SERVER_STORE_UPLOAD_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/store/connection_pool.h"

namespace transect {

// A job's input on its way into the store. Series are written a few megabytes at a time, so a large
// upload neither fills memory nor keeps other writers waiting, and a small one shares its job's
// transaction. An upload that no job claims is deleted on destruction. For one thread at a time.
class Upload {
 public:
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;
  ~Upload();

  // `series` is a v1::Series.
  absl::Status Add(std::string series);

 private:
  friend class Store;

  explicit Upload(ConnectionPool& connections) : connections_(connections) {}

  // Deletes the uploads that a crash left behind.
  static absl::Status DiscardIncomplete(ConnectionPool& connections);

  // Writes the pending series in the caller's transaction, and returns the input's number.
  absl::StatusOr<std::int64_t> WritePending(Database& database) const;

  ConnectionPool& connections_;
  std::int64_t input_ = 0;  // Nonzero while the store has rows that no job has claimed.
  std::int64_t written_ = 0;
  std::vector<std::string> pending_;
  std::size_t pending_bytes_ = 0;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_UPLOAD_H_
