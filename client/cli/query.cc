// The commands that evaluate a model: `query` and `grid`.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/job_report.h"
#include "client/cli/output.h"
#include "client/cli/ranges.h"
#include "client/formats/csv_writer.h"
#include "client/formats/key_names.h"
#include "client/formats/plain_table.h"
#include "core/event/input_error.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// Writes responses as CSV, and keeps count for the warning about the domain.
class ResultWriter {
 public:
  ResultWriter(const v1::Job& job, OutputFile& file)
      : csv_({job.model().variables().begin(), job.model().variables().end()}),
        file_(file),
        id_(job.id()) {}

  absl::Status Add(const v1::QueryResponse& response) {
    ++responses_;
    if (!response.rows().columns().empty()) rows_ += response.rows().columns(0).values_size();
    outside_ += response.outside_domain();
    ASSIGN_OR_RETURN(const std::string_view text, csv_.Format(response.rows()));
    return file_.Write(text);
  }

  absl::Status Finish() {
    RETURN_IF_ERROR(file_.Commit());
    if (outside_ > 0) {
      Warn(absl::StrCat(outside_, " of ", rows_, " points are outside the model's domain (see ",
                        "`transect show ", id_,
                        "`) and were left empty; --extrapolate fills them"));
    }
    return absl::OkStatus();
  }

  std::int64_t responses() const { return responses_; }

 private:
  CsvWriter csv_;
  OutputFile& file_;
  std::string id_;
  std::int64_t responses_ = 0;
  std::int64_t rows_ = 0;
  std::int64_t outside_ = 0;
};

absl::StatusOr<v1::Job> GetTrainedJob(Connection& connection, std::string_view name) {
  ASSIGN_OR_RETURN(v1::Job job, connection.GetJob(name));
  if (job.has_model()) return job;
  const bool pending =
      job.state() == v1::Job::STATE_QUEUED || job.state() == v1::Job::STATE_RUNNING;
  return absl::FailedPreconditionError(
      absl::StrCat("job ", job.id(), " has no model, as its state is ", StateWord(job),
                   pending ? absl::StrCat("; `transect wait ", job.id(), "` waits for it")
                           : absl::StrCat(job.error().empty() ? "" : ": ", job.error())));
}

// In code units a point is given along the model's own axes.
std::vector<std::string> Coordinates(const v1::ModelInfo& model) {
  if (UnitsNamed(model.units()) == Units::kPhysical) return {"t", "x", "y", "z"};
  std::vector<const google::protobuf::FieldDescriptor*> axes;
  v1::Domain::GetReflection()->ListFields(model.domain(), &axes);
  std::vector<std::string> names;
  names.reserve(axes.size());
  for (const auto* axis : axes) names.emplace_back(axis->name());
  return names;
}

absl::Status CheckFormat(const std::filesystem::path& output) {
  const std::string extension = output.extension();
  if (output == "-" || absl::EqualsIgnoreCase(extension, ".csv")) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "-o ", output.string(), ": ",
      extension.empty() ? "the name has no extension" : "cannot write " + extension + " files",
      "; end the name in .csv"));
}

}  // namespace

absl::Status Query(const std::string& server, const QueryOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const v1::Job job, GetTrainedJob(connection, options.job));
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OutputFile::Create("-"));
  ResultWriter results(job, *file);

  v1::QueryPointsRequest request;
  request.set_job(job.id());
  request.set_extrapolate(options.extrapolate);
  std::vector<Source> sources;  // Of each request. The producer's until the call is over.
  const auto produce = [&](Connection::Send<v1::QueryPointsRequest> send) {
    return ReadPoints(options.points, UnitsNamed(job.model().units()), Coordinates(job.model()),
                      [&](v1::Table points, Source source) {
                        sources.push_back(std::move(source));
                        *request.mutable_points() = std::move(points);
                        return send(request);
                      });
  };
  absl::Status status = connection.QueryPoints(
      produce, [&](const v1::QueryResponse& response) { return results.Add(response); });
  // The request that was refused is the first with no response.
  if (const auto error = FindInputError(status); error && results.responses() < sources.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat(sources[results.responses()].Locate(*error), ": ", error->reason()));
  }
  return status.ok() ? results.Finish() : status;
}

absl::Status Grid(const std::string& server, const GridOptions& options) {
  RETURN_IF_ERROR(CheckFormat(options.output));
  v1::QueryGridRequest request;
  request.set_extrapolate(options.extrapolate);
  for (const auto& [name, text] : options.axes) {
    if (text.empty()) continue;
    ASSIGN_OR_RETURN(*request.add_axes(), ParseGridAxis(name, text));
  }
  // First, since opening a named pipe can take any time, and an idle private server leaves.
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OutputFile::Create(options.output));
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const v1::Job job, GetTrainedJob(connection, options.job));
  request.set_job(job.id());
  ResultWriter results(job, *file);
  absl::Status status = connection.QueryGrid(
      request, [&](const v1::QueryResponse& response) { return results.Add(response); });
  if (const auto error = FindInputError(status); error && options.axes.contains(error->key())) {
    return absl::InvalidArgumentError(absl::StrCat("--", error->key(), ": ", error->reason()));
  }
  return status.ok() ? results.Finish() : status;
}

std::vector<std::string> GridAxisNames() { return DottedKeys(*v1::Domain::descriptor()); }

}  // namespace transect
