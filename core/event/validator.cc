#include "core/event/validator.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/setting_checks.h"
#include "core/status_macros.h"

namespace transect {
namespace {

constexpr std::size_t kLongestSource = 4096;

absl::Status JobError(std::string_view reason) { return TableError("", std::nullopt, reason); }

std::string SomeOf(const std::set<std::string>& names) {
  constexpr int kMostShown = 12;
  std::string list;
  int shown = 0;
  for (const std::string& name : names) {
    if (shown == kMostShown) return list + ", ...";
    absl::StrAppend(&list, shown++ == 0 ? "" : ", ", Quoted(name));
  }
  return list;
}

}  // namespace

absl::StatusOr<Validator> Validator::Create(const v1::Settings& settings) {
  ASSIGN_OR_RETURN(JobSettings checked, JobSettings::Read(settings));
  if (settings.withhold_size() > kMaxSpacecraft) {
    return SettingError("withhold",
                        absl::StrCat("may name at most ", kMaxSpacecraft, " spacecraft"));
  }
  return Validator(std::move(checked));
}

Validator::Validator(JobSettings settings) : settings_(std::move(settings)) {
  for (const KnownColumn& column : kColumns) {
    surveys_.emplace_back(column.id, settings_.units);
    if (column.is_coordinate()) withheld_surveys_.emplace_back(column.id, settings_.units);
  }
}

absl::Status Validator::Add(const v1::Series& series) {
  RETURN_IF_ERROR(InSeries(series_, CheckSeries(series)));
  ++series_;
  return absl::OkStatus();
}

absl::Status Validator::CheckSeries(const v1::Series& series) {
  RETURN_IF_ERROR(CheckLabels(series));
  ASSIGN_OR_RETURN(const TableView table, TableView::OfSamples(series.samples(), settings_.units));
  // Only now, since a table in code units has better advice coming: to say that it is one.
  if (settings_.units == UnitSystem::kPhysical && !settings_.normal) {
    return SettingError("normal",
                        "a job in physical units needs the direction along which the plasma "
                        "varies; give it in the samples' frame, as in normal = [1, 0, 0]");
  }
  rows_ += table.rows();
  if (rows_ > kMaxRows) {
    return JobError(absl::StrCat("a job may have at most ", kMaxRows, " rows; send fewer"));
  }
  const bool withheld = settings_.Withholds(series.spacecraft());
  for (int row = 0; row < table.rows(); ++row) RETURN_IF_ERROR(CheckRow(table, row, withheld));
  return absl::OkStatus();
}

absl::Status Validator::CheckLabels(const v1::Series& series) {
  if (const auto problem = NameProblem(series.spacecraft())) {
    return TableError("spacecraft", 0, *problem);
  }
  if (const auto problem = NameProblem(series.source(), kLongestSource)) {
    return JobError(absl::StrCat("the source ", *problem));
  }
  if (const auto problem = NameProblem(series.frame())) {
    return JobError(absl::StrCat("the frame ", *problem));
  }
  const std::string frame = FrameOf(series);
  if (frame_.empty()) frame_ = frame;
  if (frame != frame_) {
    return JobError(absl::StrCat("the frame is ", Quoted(frame), ", but earlier samples are in ",
                                 Quoted(frame_), "; give all in one frame"));
  }
  spacecraft_.insert(series.spacecraft());
  if (spacecraft_.size() > kMaxSpacecraft) {
    return TableError("spacecraft", 0,
                      absl::StrCat("a job may have at most ", kMaxSpacecraft,
                                   " spacecraft; give all samples of one track the same name"));
  }
  return absl::OkStatus();
}

absl::Status Validator::CheckRow(const TableView& table, int row, bool withheld) {
  RETURN_IF_ERROR(table.CheckTime(row));
  const Instant time = table.time(row);
  if (!span_) span_ = {time, time};
  span_->Include(time);
  if (!settings_.Selects(table, row)) return absl::OkStatus();

  RETURN_IF_ERROR(table.CheckPosition(row));
  if (withheld) {
    for (ColumnSurvey& survey : withheld_surveys_) RETURN_IF_ERROR(survey.Add(table, series_, row));
    return absl::OkStatus();
  }
  for (const KnownColumn& column : kColumns) {
    if (!table.has(column.id) || !settings_.Uses(column.id)) continue;
    RETURN_IF_ERROR(surveys_[column.id].Add(table, series_, row));
  }
  const std::pair point(time, settings_.Depth(table.position(row)));
  if (samples_++ == 0) first_point_ = point;
  several_points_ = several_points_ || point != first_point_;
  return absl::OkStatus();
}

absl::Status Validator::CheckWithheld() const {
  for (const std::string& name : settings_.message.withhold()) {
    if (spacecraft_.contains(name)) continue;
    return SettingError("withhold", absl::StrCat("there is no spacecraft ", Quoted(name),
                                                 "; the samples have ", SomeOf(spacecraft_)));
  }
  return absl::OkStatus();
}

absl::Status Validator::CheckEnoughSamples() const {
  if (samples_ > 0) {
    if (several_points_) return absl::OkStatus();
    return JobError("all samples are at one time and place; a reconstruction needs a track");
  }
  if (withheld_surveys_[kX].count() > 0) {
    return SettingError("withhold", "leaves no samples to fit; keep at least one spacecraft");
  }
  if (settings_.window) {
    return SettingError(
        "window", absl::StrCat("holds no measurements; the data run from ",
                               FormatInstant(span_->first), " to ", FormatInstant(span_->last)));
  }
  return JobError(absl::StrCat("no samples: no row has a density, velocity, pressure",
                               settings_.ignores_field ? " or temperature, which this physics needs"
                                                       : ", temperature or magnetic field"));
}

absl::StatusOr<ValidatedJob> Validator::Finish() const {
  if (rows_ == 0) return JobError("no samples: the data have no rows");
  RETURN_IF_ERROR(CheckWithheld());
  RETURN_IF_ERROR(CheckEnoughSamples());
  for (const ColumnSurvey& survey : surveys_) RETURN_IF_ERROR(survey.CheckNines());
  for (const ColumnSurvey& survey : withheld_surveys_) RETURN_IF_ERROR(survey.CheckNines());

  const auto measured = [&](ColumnId column) { return surveys_[column].count() > 0; };
  for (const ColumnId density : {kRho, kN}) {
    if (!measured(density) || surveys_[density].sum() > 0) continue;
    return TableError(kColumns[density].name, std::nullopt,
                      "the mean density is not positive; noise may take single values to zero or "
                      "below, but leave a cell empty where nothing was measured");
  }
  if (std::ranges::count_if(kVariables, measured) == 1 && measured(kTemperature)) {
    return JobError("a temperature alone cannot be fitted; add the density n, to give a pressure");
  }
  const bool has_field = measured(kBx) || measured(kBy) || measured(kBz);
  ValidatedJob job = {.settings = settings_.message, .samples = samples_};
  if (job.settings.physics().empty()) {
    job.settings.set_physics(has_field ? "mhd" : "euler");
  } else if (!settings_.ignores_field && !has_field) {
    return SettingError("physics",
                        absl::StrCat(Quoted(job.settings.physics()),
                                     " needs a measured magnetic field, in the columns bx, by and "
                                     "bz; without one, use \"euler\""));
  }
  return job;
}

}  // namespace transect
