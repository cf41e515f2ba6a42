#ifndef TRANSECT_CLIENT_CLI_JOB_REPORT_H_
#define TRANSECT_CLIENT_CLI_JOB_REPORT_H_

// Jobs as the user sees them. Settings and the model's description are written by reflection, so
// fields that the API gains appear with no change here. Text is safe to show on a terminal.

#include <string>
#include <vector>

#include "transect/v1/job.pb.h"
#include "transect/v1/service.pb.h"

namespace transect {

// Such as "succeeded".
std::string StateWord(const v1::Job& job);

// One line, with no ending, about a job that has succeeded.
std::string JobSummary(const v1::Job& job);

// A line for each fact.
std::string JobText(const v1::Job& job);

// A heading, and a line for each job.
std::string JobTable(const std::vector<v1::Job>& jobs);

// One object on one line, with `loss_history` unless `history` is null. See docs/cli.md.
std::string JobJson(const v1::Job& job, const v1::LossHistory* history);

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_JOB_REPORT_H_
