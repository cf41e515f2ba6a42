#ifndef TRANSECT_SERVER_STORE_CONNECTION_POOL_H_
#define TRANSECT_SERVER_STORE_CONNECTION_POOL_H_

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/store/database.h"

namespace transect {

enum class Journal {
  kWriteAhead,  // Readers never wait for the writer.
  kRollback,    // Needs no shared memory, which a network file system cannot keep coherent.
};

// The journal that is safe on the file system of `folder`.
Journal JournalFor(const std::filesystem::path& folder);

// The one writing connection to a database, and a connection for each concurrent reader.
// Thread-safe.
class ConnectionPool {
 public:
  using Use = absl::FunctionRef<absl::Status(Database&)>;

  // Creates or migrates the database.
  static absl::StatusOr<std::unique_ptr<ConnectionPool>> Open(const std::filesystem::path& file,
                                                              Journal journal);

  // Runs `use` in a transaction, which is on disk when this returns OK.
  absl::Status Write(Use use);

  absl::Status Read(Use use);

 private:
  ConnectionPool(std::filesystem::path file, std::unique_ptr<Database> writer)
      : file_(std::move(file)), writer_(std::move(writer)) {}

  absl::StatusOr<std::unique_ptr<Database>> TakeReader();

  const std::filesystem::path file_;
  std::mutex writer_mutex_;
  std::unique_ptr<Database> writer_;  // Guarded by writer_mutex_. Closes last, and checkpoints.
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<Database>> idle_readers_;  // Guarded by readers_mutex_.
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_CONNECTION_POOL_H_
