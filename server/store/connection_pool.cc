#include "server/store/connection_pool.h"

#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/status_macros.h"
#include "server/store/schema.h"

namespace transect {
namespace {

constexpr std::size_t kMaxIdleReaders = 16;

// Those with no name in <linux/magic.h>.
constexpr std::uint32_t kCephMagic = 0x00c36400;
constexpr std::uint32_t kCifsMagic = 0xff534d42;
constexpr std::uint32_t kSmb2Magic = 0xfe534d42;
constexpr std::uint32_t kGpfsMagic = 0x47504653;
constexpr std::uint32_t kLustreMagic = 0x0bd00bd0;
constexpr auto kNetworkFileSystems =
    std::to_array<std::uint32_t>({NFS_SUPER_MAGIC, AFS_SUPER_MAGIC, kCephMagic, kCifsMagic,
                                  kSmb2Magic, kGpfsMagic, kLustreMagic});

absl::Status Configure(Database& writer, Journal journal) {
  // auto_vacuum must come before the first write. Later, setting it again would be a write itself.
  ASSIGN_OR_RETURN(const std::int64_t pages, writer.QueryInteger("PRAGMA page_count"));
  if (pages == 0) RETURN_IF_ERROR(writer.RunScript("PRAGMA auto_vacuum = INCREMENTAL"));
  // Unlike the default rollback mode, TRUNCATE makes a commit durable with no sync of the folder.
  RETURN_IF_ERROR(writer.RunScript(journal == Journal::kWriteAhead
                                       ? "PRAGMA journal_mode = WAL"
                                       : "PRAGMA journal_mode = TRUNCATE"));
  return writer.RunScript(
      "PRAGMA synchronous = FULL;"
      "PRAGMA foreign_keys = ON;"
      "PRAGMA journal_size_limit = 16777216;");
}

}  // namespace

Journal JournalFor(const std::filesystem::path& folder) {
  struct statfs info{};
  const bool local = statfs(folder.c_str(), &info) == 0 &&
                     std::ranges::count(kNetworkFileSystems, info.f_type) == 0;
  return local ? Journal::kWriteAhead : Journal::kRollback;
}

absl::StatusOr<std::unique_ptr<ConnectionPool>> ConnectionPool::Open(
    const std::filesystem::path& file, Journal journal) {
  ASSIGN_OR_RETURN(std::unique_ptr<Database> writer,
                   Database::Open(file, Database::Access::kWrite));
  RETURN_IF_ERROR(Configure(*writer, journal));
  RETURN_IF_ERROR(MigrateSchema(*writer));
  return std::unique_ptr<ConnectionPool>(new ConnectionPool(file, std::move(writer)));
}

absl::Status ConnectionPool::Write(Use use) {
  const std::lock_guard lock(writer_mutex_);
  return writer_->Transaction([&] { return use(*writer_); });
}

absl::Status ConnectionPool::Read(Use use) {
  ASSIGN_OR_RETURN(std::unique_ptr<Database> reader, TakeReader());
  absl::Status status = use(*reader);
  const std::lock_guard lock(readers_mutex_);
  if (idle_readers_.size() < kMaxIdleReaders) idle_readers_.push_back(std::move(reader));
  return status;
}

absl::StatusOr<std::unique_ptr<Database>> ConnectionPool::TakeReader() {
  if (const std::lock_guard lock(readers_mutex_); !idle_readers_.empty()) {
    std::unique_ptr<Database> reader = std::move(idle_readers_.back());
    idle_readers_.pop_back();
    return reader;
  }
  return Database::Open(file_, Database::Access::kRead);
}

}  // namespace transect
