#include "server/store/database.h"

#include <sqlite3.h>

#include <limits>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// Only a rollback journal, or another program, makes a connection wait.
constexpr int kBusyTimeoutMs = 30'000;

// Binds without copying: the values outlive the statement's run.
struct Binder {
  int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, NeverNull(text), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  int operator()(Database::Blob blob) const {
    return sqlite3_bind_blob64(statement, index, NeverNull(blob.bytes), blob.bytes.size(),
                               SQLITE_STATIC);
  }

  // A null pointer would bind NULL.
  static const char* NeverNull(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

  sqlite3_stmt* statement;
  int index;
};

absl::StatusCode StatusCodeOf(int sqlite_code) {
  switch (sqlite_code) {
    case SQLITE_FULL:
    case SQLITE_NOMEM:
    case SQLITE_TOOBIG:
      return absl::StatusCode::kResourceExhausted;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return absl::StatusCode::kDataLoss;
    default:
      return absl::StatusCode::kInternal;
  }
}

}  // namespace

std::int64_t Database::Row::Integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Database::Row::Real(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL
             ? std::numeric_limits<double>::quiet_NaN()
             : sqlite3_column_double(statement_, column);
}

std::string Database::Row::Bytes(int column) const {
  const char* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(const std::filesystem::path& file,
                                                         Access access) {
  std::unique_ptr<Database> database(new Database(file));
  const int flags =
      access == Access::kWrite ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
  RETURN_IF_ERROR(database->ToStatus(
      sqlite3_open_v2(file.c_str(), &database->connection_, flags | SQLITE_OPEN_NOMUTEX, nullptr)));
  sqlite3_busy_timeout(database->connection_, kBusyTimeoutMs);
  return database;
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

absl::Status Database::RunScript(const std::string& sql) {
  return ToStatus(sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr));
}

absl::Status Database::Run(std::string_view sql, Values values) {
  return Query(sql, values, [](const Row&) {});
}

absl::Status Database::Query(std::string_view sql, Values values,
                             absl::FunctionRef<void(const Row&)> on_row) {
  ASSIGN_OR_RETURN(sqlite3_stmt* const statement, Prepare(sql));
  const absl::Cleanup reset = [statement] {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
  };
  int index = 0;
  for (const Value& value : values) {
    RETURN_IF_ERROR(ToStatus(std::visit(Binder{statement, ++index}, value)));
  }
  int code = sqlite3_step(statement);
  for (; code == SQLITE_ROW; code = sqlite3_step(statement)) on_row(Row(statement));
  return ToStatus(code);
}

absl::StatusOr<std::int64_t> Database::QueryInteger(std::string_view sql, Values values) {
  std::int64_t result = 0;
  RETURN_IF_ERROR(Query(sql, values, [&](const Row& row) { result = row.Integer(0); }));
  return result;
}

absl::Status Database::Transaction(absl::FunctionRef<absl::Status()> body) {
  RETURN_IF_ERROR(Run("BEGIN IMMEDIATE"));
  absl::Status status = body();
  if (status.ok()) status = Run("COMMIT");
  // After some errors, such as a full disk, SQLite has rolled back already.
  if (sqlite3_get_autocommit(connection_) == 0) status.Update(Run("ROLLBACK"));
  return status;
}

absl::StatusOr<sqlite3_stmt*> Database::Prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  sqlite3_stmt* statement = nullptr;
  RETURN_IF_ERROR(ToStatus(sqlite3_prepare_v3(connection_, sql.data(), sql.size(),
                                              SQLITE_PREPARE_PERSISTENT, &statement, nullptr)));
  statements_.emplace(sql, statement);
  return statement;
}

absl::Status Database::ToStatus(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
  return {StatusCodeOf(code), absl::StrCat(file_.string(), ": ", sqlite3_errmsg(connection_))};
}

}  // namespace transect
