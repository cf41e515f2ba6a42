#include "client/formats/row_decoder.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "core/event/columns.h"
#include "core/event/input_error.h"
#include "core/event/time.h"
#include "core/status_macros.h"

namespace transect {
namespace {

bool MayHoldUnits(const TableReader& table) {
  for (int i = 0; i < table.header().headings.size(); ++i) {
    if (table.cell(i).find_first_of("0123456789") < 2) return false;
  }
  return table.at_first_row();
}

absl::Status CellError(const TableReader& table, int column, std::string_view reason) {
  return table.Error(absl::StrCat(
      "column ", table.header().headings[column].name, ": ", reason,
      MayHoldUnits(table) ? ". If this row holds units, put them in the header: x [km]" : ""));
}

}  // namespace

Units UnitsNamed(std::string_view setting) {
  return absl::EqualsIgnoreCase(setting, "code") ? Units::kCode : Units::kPhysical;
}

absl::StatusOr<RowDecoder> RowDecoder::Create(const TableReader& table,
                                              const std::vector<std::string>& columns, Units units,
                                              Content content) {
  RowDecoder decoder(table.header().separator, units, content);
  ASSIGN_OR_RETURN(decoder.time_column_, table.Find("t"));
  for (const std::string& name : columns) {
    ASSIGN_OR_RETURN(const int place, table.Find(name));
    if (place == decoder.time_column_ && units == Units::kPhysical) continue;
    const std::string& unit = table.header().headings[place].unit;
    if (!IsUtf8(unit)) {
      return CellError(table, place,
                       absl::StrCat("the unit ", Quoted(unit), " is not UTF-8; save it as that"));
    }
    decoder.number_columns_.push_back(place);
    v1::Column& column = *decoder.empty_table_.add_columns();
    column.set_name(name);
    column.set_unit(unit);
  }
  return decoder;
}

absl::Status RowDecoder::Append(const TableReader& table, v1::Table& rows) {
  if (units_ == Units::kPhysical) {
    const absl::StatusOr<Tt2000> time = ParseUtc(table.cell(time_column_));
    if (!time.ok()) return TimeError(table, time.status());
    rows.add_times(*time);
  }
  for (int i = 0; i < number_columns_.size(); ++i) {
    const int place = number_columns_[i];
    const absl::StatusOr<double> value = numbers_.Read(table.cell(place));
    if (place == time_column_ && (!value.ok() || std::isnan(*value))) {
      return TimeError(table, value.status());
    }
    if (!value.ok()) {
      const bool optional = !FindColumn(rows.columns(i).name())->is_coordinate();
      return CellError(table, place,
                       absl::StrCat(value.status().message(),
                                    optional ? " (an empty cell means not measured)" : ""));
    }
    if (content_ == kPoints && std::isnan(*value)) {
      return CellError(table, place, "no value; a point needs all its coordinates");
    }
    if (numbers_.ambiguous() && first_ambiguity_.ok()) {
      first_ambiguity_ = CellError(
          table, place,
          absl::StrCat(
              "the comma in ", Quoted(table.cell(place)),
              " may mark decimals or thousands; use a point, or semicolons between cells"));
    }
    rows.mutable_columns(i)->add_values(*value);
  }
  return absl::OkStatus();
}

absl::Status RowDecoder::TimeError(const TableReader& table, const absl::Status& cause) const {
  const std::string_view cell = table.cell(time_column_);
  const absl::StatusOr<double> number = NumberReader(';').Read(cell);
  std::string reason(cause.message());
  if (number.ok() && std::isnan(*number)) {
    reason = "no value; every row needs a time";
  } else if (units_ == Units::kPhysical && number.ok()) {
    reason =
        absl::StrCat(Quoted(cell), " is a number, but the job is in physical units, where t is ",
                     "a UTC time such as 2015-10-16T13:05:38Z",
                     content_ == kSamples ? "; for dimensionless data set units = \"code\"" : "");
  } else if (units_ == Units::kCode && ParseUtc(cell).ok()) {
    reason =
        absl::StrCat(Quoted(cell), " is a UTC time, but the job is in code units, where t is a ",
                     "number", content_ == kSamples ? "; set units = \"physical\"" : "");
  }
  return CellError(table, time_column_, reason);
}

}  // namespace transect
