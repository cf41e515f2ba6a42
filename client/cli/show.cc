// The commands that describe jobs: `list` and `show`.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/job_report.h"
#include "client/cli/output.h"
#include "core/status_macros.h"

namespace transect {

absl::Status List(const std::string& server, const ListOptions& options) {
  constexpr std::int64_t kPageSize = 500;
  if (options.limit < 0) return absl::InvalidArgumentError("--limit is a count, or 0 for all");
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  std::vector<v1::Job> jobs;
  v1::ListJobsRequest request;
  std::int64_t wanted = options.limit == 0 ? INT64_MAX : options.limit;
  do {
    request.set_page_size(std::min(wanted, kPageSize));
    ASSIGN_OR_RETURN(const v1::ListJobsResponse page, connection.ListJobs(request));
    jobs.insert(jobs.end(), page.jobs().begin(), page.jobs().end());
    wanted -= page.jobs_size();
    request.set_page_token(page.next_page_token());
  } while (wanted > 0 && !request.page_token().empty());

  const auto job_json = [](std::string* out, const v1::Job& job) { *out += JobJson(job, nullptr); };
  RETURN_IF_ERROR(Print(options.json
                            ? absl::StrCat("[", absl::StrJoin(jobs, ",\n", job_json), "]\n")
                            : JobTable(jobs)));
  if (!request.page_token().empty()) Tell("", "There are older jobs; --limit 0 lists them all.");
  return absl::OkStatus();
}

absl::Status Show(const std::string& server, const ShowOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const v1::Job job, connection.GetJob(options.job));
  if (!options.json) return Print(JobText(job));
  ASSIGN_OR_RETURN(const v1::LossHistory history, connection.GetLossHistory(job.id()));
  return Print(JobJson(job, &history) + "\n");
}

}  // namespace transect
