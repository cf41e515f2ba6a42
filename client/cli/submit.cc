// The commands that see a job through: `submit` and `wait`.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/interrupt.h"
#include "client/cli/job_report.h"
#include "client/cli/output.h"
#include "client/cli/progress_bar.h"
#include "client/cli/ranges.h"
#include "client/formats/job_file.h"
#include "client/formats/plain_table.h"
#include "client/formats/text.h"
#include "core/event/input_error.h"
#include "core/status_macros.h"

namespace transect {
namespace {

absl::StatusOr<JobDescription> Describe(const SubmitOptions& options) {
  ASSIGN_OR_RETURN(JobDescription job, JobDescription::FromInputs(options.inputs));
  if (!options.window.empty()) {
    ASSIGN_OR_RETURN(const std::string window, WindowAsToml(options.window));
    RETURN_IF_ERROR(job.Set("window", window, "--window " + options.window));
  }
  for (const auto& [key, value] :
       {std::pair("physics", options.physics), std::pair("preset", options.preset)}) {
    if (!value.empty()) RETURN_IF_ERROR(job.Set(key, value, absl::StrCat("--", key, " ", value)));
  }
  for (const std::string& assignment : options.assignments) {
    const std::string origin = "--set " + assignment;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      return absl::InvalidArgumentError(origin + ": expected KEY=VALUE, as in training.steps=500");
    }
    RETURN_IF_ERROR(job.Set(absl::StripAsciiWhitespace(assignment.substr(0, equals)),
                            assignment.substr(equals + 1), origin));
  }
  RETURN_IF_ERROR(job.CheckData());
  return job;
}

// Rewrites the server's "series 3, row 17" as the user's file and line.
absl::Status InUsersTerms(const absl::Status& status, const JobDescription& job,
                          const std::vector<Source>& sources) {
  const std::optional<v1::InputError> error = FindInputError(status);
  if (!error) return status;
  std::string place;
  if (error->has_series() && error->series() >= 0 && error->series() < sources.size()) {
    place = sources[error->series()].Locate(*error);
  } else if (!error->key().empty()) {
    place = job.Locate(error->key());
  } else {
    place = absl::StrCat(job.data()[0], job.data().size() > 1 ? " and the other files" : "",
                         error->column().empty() ? "" : ": column ", error->column());
  }
  return absl::InvalidArgumentError(absl::StrCat(place, ": ", error->reason()));
}

absl::StatusOr<v1::Job> Upload(const JobDescription& job, Connection& connection) {
  std::random_device random;
  v1::SubmitJobRequest first;
  first.set_request_id(absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random()));
  *first.mutable_settings() = job.settings();

  std::vector<Source> sources;  // Of each series, in the order sent.
  const auto produce = [&](Connection::Send<v1::SubmitJobRequest> send) {
    sources.clear();
    RETURN_IF_ERROR(send(first));
    for (const std::string& file : job.data()) {
      RETURN_IF_ERROR(ReadSamples(file, UnitsNamed(job.settings().units()),
                                  job.DefaultSpacecraft(file),
                                  [&](v1::Series series, Source source) {
                                    sources.push_back(std::move(source));
                                    v1::SubmitJobRequest request;
                                    *request.add_series() = std::move(series);
                                    return send(request);
                                  }));
    }
    return absl::OkStatus();
  };
  const bool can_read_again = std::ranges::all_of(job.data(), [](const std::string& file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored);
  });
  absl::StatusOr<v1::Job> queued = connection.SubmitJob(produce, can_read_again);
  if (!queued.ok()) return InUsersTerms(queued.status(), job, sources);
  return queued;
}

std::string HowToReturn(const Connection& connection, const std::string& job) {
  return absl::StrCat("to follow the job again: transect wait ", job,
                      connection.server().empty() ? "" : " --server ", connection.server());
}

absl::StatusOr<v1::Job> Watch(Connection& connection, const std::string& id) {
  const ProgressBar bar;
  return connection.WatchJob(id, [&](const v1::Job& job) {
    const v1::Progress& progress = job.progress();
    if (progress.step() <= 0 || progress.total_steps() <= 0) {
      bar.Draw(StateWord(job), 0, "");
      return;
    }
    bar.Draw(
        "training", static_cast<double>(progress.step()) / progress.total_steps(),
        absl::StrFormat("%d/%d  data %.1e  physics %.1e", progress.step(), progress.total_steps(),
                        progress.data_loss(), progress.physics_loss()));
  });
}

// Prints the id if asked to, and then waits. From the moment that the id shows, Ctrl-C has its say.
absl::Status Follow(Connection& connection, const std::string& id, bool print_id) {
  const std::string how_to_return = HowToReturn(connection, id);
  const OnInterrupt explain(
      {.message = absl::StrCat("\nTraining goes on; ", Printable(how_to_return), "\n")});
  // With nobody reading the id, the exit code must still be the job's.
  if (const absl::Status printed = print_id ? Print(id + "\n") : absl::OkStatus();
      !printed.ok() && !IsClosedPipe(printed)) {
    return {printed.code(), absl::StrCat(printed.message(), "; ", how_to_return)};
  }
  const absl::StatusOr<v1::Job> job = Watch(connection, id);
  if (!job.ok()) {
    return {job.status().code(), absl::StrCat(job.status().message(), "; ", how_to_return)};
  }
  if (job->state() != v1::Job::STATE_SUCCEEDED) {
    return absl::AbortedError(absl::StrCat("job ", id, " ", StateWord(*job),
                                           job->error().empty() ? "" : ": ", job->error()));
  }
  for (const std::string& warning : job->model().warnings()) Warn(warning);
  Tell("", JobSummary(*job));
  return absl::OkStatus();
}

}  // namespace

absl::Status Submit(const std::string& server, const SubmitOptions& options) {
  ASSIGN_OR_RETURN(const JobDescription description, Describe(options));
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const v1::Job job, Upload(description, connection));
  return options.no_wait ? Print(job.id() + "\n") : Follow(connection, job.id(), /*print_id=*/true);
}

absl::Status Wait(const std::string& server, const std::string& job) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const v1::Job found, connection.GetJob(job));
  return Follow(connection, found.id(), /*print_id=*/false);
}

}  // namespace transect
