#include "server/store/schema.h"

#include <array>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/version.h"

namespace transect {
namespace {

// Entry N takes the schema from version N to N + 1. A released entry is never edited.
constexpr std::array kMigrations = {
    R"sql(
CREATE TABLE inputs (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  complete INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX incomplete_inputs ON inputs (number) WHERE NOT complete;

CREATE TABLE input_series (
  input INTEGER NOT NULL REFERENCES inputs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  series BLOB NOT NULL,
  PRIMARY KEY (input, position)
) STRICT;

CREATE TABLE jobs (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  request_id TEXT,
  name TEXT NOT NULL,
  input INTEGER NOT NULL REFERENCES inputs,
  settings BLOB NOT NULL,
  samples INTEGER NOT NULL,
  create_time INTEGER NOT NULL,
  state INTEGER NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  lost_attempts INTEGER NOT NULL DEFAULT 0,
  start_time INTEGER NOT NULL DEFAULT 0,
  end_time INTEGER NOT NULL DEFAULT 0,
  step INTEGER NOT NULL DEFAULT 0,
  total_steps INTEGER NOT NULL DEFAULT 0,
  data_loss REAL DEFAULT 0,
  physics_loss REAL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '',
  model_info BLOB NOT NULL DEFAULT x''
) STRICT;
CREATE UNIQUE INDEX jobs_by_request ON jobs (request_id);
CREATE INDEX jobs_by_name ON jobs (name);
CREATE INDEX jobs_by_state ON jobs (state);
CREATE INDEX jobs_by_input ON jobs (input);

CREATE TABLE losses (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  step INTEGER NOT NULL,
  total_steps INTEGER NOT NULL,
  data_loss REAL,
  physics_loss REAL,
  PRIMARY KEY (job, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE models (
  job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
  file BLOB NOT NULL
) STRICT;
)sql",
};

}  // namespace

absl::Status MigrateSchema(Database& database) {
  ASSIGN_OR_RETURN(const std::int64_t found, database.QueryInteger("PRAGMA user_version"));
  if (found < 0 || found > std::ssize(kMigrations)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the data folder has schema version ", found, ", and Transect ", Version(),
        " reads up to version ", kMigrations.size(), "; use the newer Transect that wrote it"));
  }
  for (std::int64_t version = found; version < std::ssize(kMigrations); ++version) {
    RETURN_IF_ERROR(database.Transaction([&] {
      return database.RunScript(
          absl::StrCat(kMigrations[version], "PRAGMA user_version = ", version + 1));
    }));
  }
  return absl::OkStatus();
}

}  // namespace transect
