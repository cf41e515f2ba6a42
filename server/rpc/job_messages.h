#ifndef TRANSECT_SERVER_RPC_JOB_MESSAGES_H_
#define TRANSECT_SERVER_RPC_JOB_MESSAGES_H_

// Between the store's records and the API's messages.

#include "absl/status/statusor.h"
#include "server/store/job_record.h"
#include "transect/v1/job.pb.h"

namespace transect {

// Gives DataLoss if a stored message is damaged.
absl::StatusOr<v1::Job> ToMessage(const JobRecord& job);

v1::Progress ToMessage(const LossReport& report);
LossReport FromMessage(const v1::Progress& progress);

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_JOB_MESSAGES_H_
