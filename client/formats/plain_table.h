#ifndef TRANSECT_CLIENT_FORMATS_PLAIN_TABLE_H_
#define TRANSECT_CLIENT_FORMATS_PLAIN_TABLE_H_

// The two kinds of plain table that users write: samples, and the points of a query. docs/tables.md
// describes both. Each is read in pieces, so memory does not grow with the file.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/formats/row_decoder.h"
#include "client/formats/source.h"
#include "transect/v1/series.pb.h"

namespace transect {

// With every column present, this many rows make a message of under 2 MiB.
inline constexpr int kRowsPerMessage = 16'384;

// What every reader of data files delivers to. An error stops the reading, and is passed on.
using SeriesSink = absl::FunctionRef<absl::Status(v1::Series, Source)>;
using PointsSink = absl::FunctionRef<absl::Status(v1::Table, Source)>;

// Each spacecraft's rows keep their order. With no spacecraft column, all are `default_spacecraft`.
absl::Status ReadSamples(const std::filesystem::path& path, Units units,
                         std::string_view default_spacecraft, SeriesSink sink);

// Reads the columns in `coordinates`, and never looks at the others' cells.
absl::Status ReadPoints(const std::filesystem::path& path, Units units,
                        const std::vector<std::string>& coordinates, PointsSink sink);

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_PLAIN_TABLE_H_
