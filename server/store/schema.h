#ifndef TRANSECT_SERVER_STORE_SCHEMA_H_
#define TRANSECT_SERVER_STORE_SCHEMA_H_

#include "absl/status/status.h"
#include "server/store/database.h"

namespace transect {

// Brings a new or older database to this version's schema. One that a newer version wrote is
// refused with FailedPrecondition.
absl::Status MigrateSchema(Database& database);

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_SCHEMA_H_
