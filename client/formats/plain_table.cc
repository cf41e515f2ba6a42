#include "client/formats/plain_table.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/table_reader.h"
#include "client/formats/text.h"
#include "core/event/columns.h"
#include "core/event/input_error.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// Past either of these, all waiting rows are sent, however short their series.
constexpr std::int64_t kMaxWaitingRows = 16 * kRowsPerMessage;
constexpr std::size_t kMaxWaitingSpacecraft = 4096;

absl::Status CheckSpacecraft(const TableReader& table, std::string_view name) {
  if (name.empty()) {
    return table.Error("column spacecraft: no value; name the spacecraft in every row");
  }
  if (!IsUtf8(name)) {
    return table.Error(
        absl::StrCat("column spacecraft: ", Quoted(name), " is not UTF-8; save the file as UTF-8"));
  }
  // In code units, the sums under a spreadsheet would pass for one more sample.
  for (const std::string_view summary : {"total", "totals", "sum", "average"}) {
    if (!absl::EqualsIgnoreCase(name, summary)) continue;
    return table.Error(absl::StrCat("the row ", Quoted(name),
                                    " looks like a summary of the others; ",
                                    "remove it, or rename the spacecraft"));
  }
  return absl::OkStatus();
}

// Sorts rows into a series for each spacecraft, and sends each when it is full.
class SeriesBuilder {
 public:
  SeriesBuilder(const TableReader& table, RowDecoder decoder, SeriesSink sink)
      : table_(table),
        decoder_(std::move(decoder)),
        sink_(sink),
        no_rows_{.file = table.name(), .header_line = table.line()} {}

  absl::Status AddRow(std::string_view spacecraft) {
    const std::size_t known = waiting_.size();
    if (known == 0 || waiting_[current_].spacecraft != spacecraft) SwitchTo(spacecraft);
    Waiting& waiting = waiting_[current_];
    RETURN_IF_ERROR(decoder_.Append(table_, waiting.rows));
    if (current_ == known) RETURN_IF_ERROR(CheckSpacecraft(table_, spacecraft));
    waiting.source.lines.Add(table_.line());
    if (++waiting_rows_ == kMaxWaitingRows || waiting_.size() == kMaxWaitingSpacecraft) {
      return SendAll();
    }
    return waiting.source.lines.size() == kRowsPerMessage ? Send(waiting) : absl::OkStatus();
  }

  absl::Status Finish() {
    RETURN_IF_ERROR(decoder_.Finish());
    return SendAll();
  }

 private:
  struct Waiting {
    std::string spacecraft;
    v1::Table rows;
    Source source;
  };

  void SwitchTo(std::string_view spacecraft) {
    const auto [entry, is_new] = places_.try_emplace(spacecraft, waiting_.size());
    current_ = entry->second;
    if (is_new) waiting_.push_back({std::string(spacecraft), decoder_.empty_table(), no_rows_});
  }

  absl::Status Send(Waiting& waiting) {
    if (waiting.source.lines.size() == 0) return absl::OkStatus();
    waiting_rows_ -= waiting.source.lines.size();
    v1::Series series;
    series.set_spacecraft(waiting.spacecraft);
    series.set_source(AsUtf8(std::filesystem::path(table_.name()).filename().string()));
    *series.mutable_samples() = std::exchange(waiting.rows, decoder_.empty_table());
    return sink_(std::move(series), std::exchange(waiting.source, no_rows_));
  }

  absl::Status SendAll() {
    for (Waiting& waiting : waiting_) RETURN_IF_ERROR(Send(waiting));
    waiting_.clear();
    places_.clear();
    return absl::OkStatus();
  }

  const TableReader& table_;
  RowDecoder decoder_;
  SeriesSink sink_;
  Source no_rows_;
  std::vector<Waiting> waiting_;  // In order of first appearance.
  absl::flat_hash_map<std::string, std::size_t> places_;
  std::size_t current_ = 0;
  std::int64_t waiting_rows_ = 0;
};

struct SampleLayout {
  std::optional<int> spacecraft;
  std::vector<std::string> numbers;
  std::vector<int> unnamed;  // These must stay empty.
};

absl::StatusOr<SampleLayout> FindLayout(const TableReader& table) {
  SampleLayout layout;
  for (int i = 0; i < table.header().headings.size(); ++i) {
    const Heading& heading = table.header().headings[i];
    if (heading.name.empty()) {
      layout.unnamed.push_back(i);
    } else if (!heading.known) {
      return table.Error(absl::StrCat("unknown column ", Quoted(heading.name), "; ",
                                      UnknownColumnAdvice(heading.name)));
    } else if (heading.name == kSpacecraftColumn) {
      ASSIGN_OR_RETURN(layout.spacecraft, table.Find(kSpacecraftColumn));
    } else {
      layout.numbers.push_back(heading.name);
    }
  }
  // So that the order of the file's columns changes nothing, not even the input's hash.
  std::ranges::sort(layout.numbers, {}, [](const auto& name) { return FindColumn(name)->id; });
  return layout;
}

}  // namespace

absl::Status ReadSamples(const std::filesystem::path& path, Units units,
                         std::string_view default_spacecraft, SeriesSink sink) {
  ASSIGN_OR_RETURN(TableReader table, TableReader::Open(path));
  ASSIGN_OR_RETURN(const SampleLayout layout, FindLayout(table));
  ASSIGN_OR_RETURN(RowDecoder decoder,
                   RowDecoder::Create(table, layout.numbers, units, RowDecoder::kSamples));
  SeriesBuilder builder(table, std::move(decoder), sink);
  while (true) {
    ASSIGN_OR_RETURN(const bool more, table.Next());
    if (!more) return builder.Finish();
    for (const int column : layout.unnamed) {
      if (table.cell(column).empty()) continue;
      return table.Error(absl::StrCat("column ", column + 1, " holds ", Quoted(table.cell(column)),
                                      " but has no name in the header; name it or remove it"));
    }
    RETURN_IF_ERROR(
        builder.AddRow(layout.spacecraft ? table.cell(*layout.spacecraft) : default_spacecraft));
  }
}

absl::Status ReadPoints(const std::filesystem::path& path, Units units,
                        const std::vector<std::string>& coordinates, PointsSink sink) {
  ASSIGN_OR_RETURN(TableReader table, TableReader::Open(path));
  ASSIGN_OR_RETURN(RowDecoder decoder,
                   RowDecoder::Create(table, coordinates, units, RowDecoder::kPoints));
  if (std::ranges::count(coordinates, table.header().headings[0].name) == 0) {
    table.AllowHashLabels();
  }
  const Source no_rows{.file = table.name(), .header_line = table.line()};
  v1::Table points = decoder.empty_table();
  Source source = no_rows;
  while (true) {
    ASSIGN_OR_RETURN(const bool more, table.Next());
    if (!more) break;
    if (source.lines.size() == kRowsPerMessage) {
      RETURN_IF_ERROR(
          sink(std::exchange(points, decoder.empty_table()), std::exchange(source, no_rows)));
    }
    RETURN_IF_ERROR(decoder.Append(table, points));
    source.lines.Add(table.line());
  }
  RETURN_IF_ERROR(decoder.Finish());
  return sink(std::move(points), std::move(source));
}

}  // namespace transect
