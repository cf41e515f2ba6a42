#ifndef TRANSECT_SERVER_STORE_DATABASE_H_
#define TRANSECT_SERVER_STORE_DATABASE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"

struct sqlite3;
struct sqlite3_stmt;

namespace transect {

// One SQLite connection, which keeps its statements prepared. For one thread at a time.
class Database {
 public:
  enum class Access { kRead, kWrite };

  struct Blob {
    std::string_view bytes;
  };
  using Value = std::variant<std::nullptr_t, std::int64_t, double, std::string_view, Blob>;
  using Values = std::initializer_list<Value>;

  // A row of a result, valid during the callback that gets it.
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    std::int64_t Integer(int column) const;
    double Real(int column) const;  // SQLite stores NaN as NULL, so NULL reads as NaN.
    std::string Bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  // Writing creates a missing file.
  static absl::StatusOr<std::unique_ptr<Database>> Open(const std::filesystem::path& file,
                                                        Access access);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // Runs any number of statements that have no parameters.
  absl::Status RunScript(const std::string& sql);

  // Runs one statement. Users' text belongs in `values`, never in `sql`.
  absl::Status Run(std::string_view sql, Values values = {});
  absl::Status Query(std::string_view sql, Values values,
                     absl::FunctionRef<void(const Row&)> on_row);
  // The first column of the last row, or 0 if there is no row.
  absl::StatusOr<std::int64_t> QueryInteger(std::string_view sql, Values values = {});

  // Commits all that `body` writes, or none of it.
  absl::Status Transaction(absl::FunctionRef<absl::Status()> body);

 private:
  explicit Database(std::filesystem::path file) : file_(std::move(file)) {}

  absl::StatusOr<sqlite3_stmt*> Prepare(std::string_view sql);
  absl::Status ToStatus(int code) const;

  std::filesystem::path file_;
  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_DATABASE_H_
