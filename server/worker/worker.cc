#include "server/worker/worker.h"

#include <cstddef>
#include <exception>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/model/reconstruct.h"
#include "core/status_macros.h"
#include "core/version.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "server/rpc/status.h"
#include "server/worker/engines.h"
#include "server/worker/progress_relay.h"
#include "transect/v1/worker.grpc.pb.h"

namespace transect {
namespace {

// Once a read or write on this fails, so do all later ones, and Finish says why.
using Stream = grpc::ClientReaderWriter<v1::RunJobRequest, v1::RunJobResponse>;
using Assignment = v1::RunJobResponse::Assignment;

constexpr std::size_t kModelChunkBytes = 1 << 20;

absl::Status LeaseEndedError() { return absl::AbortedError("the lease has ended"); }

absl::StatusOr<std::vector<v1::Series>> ReceiveInput(Stream& stream, const Assignment& assignment) {
  std::vector<v1::Series> input(assignment.series());
  v1::RunJobResponse response;
  for (v1::Series& series : input) {
    if (!stream.Read(&response)) return LeaseEndedError();
    if (!series.ParseFromString(response.series())) {
      return absl::DataLossError("the job's stored input is damaged; submit it again");
    }
  }
  return input;
}

bool SendProgress(Stream& stream, const std::vector<TrainProgress>& batch) {
  v1::RunJobRequest request;
  for (const TrainProgress& progress : batch) {
    v1::Progress& entry = *request.mutable_progress()->add_entries();
    entry.set_step(progress.step);
    entry.set_total_steps(progress.total_steps);
    entry.set_data_loss(progress.data_loss);
    entry.set_physics_loss(progress.physics_loss);
  }
  return stream.Write(request);
}

absl::StatusOr<std::string> TrainModel(Stream& stream, const Assignment& assignment, int threads) {
  ASSIGN_OR_RETURN(const std::vector<v1::Series> input, ReceiveInput(stream, assignment));
  ASSIGN_OR_RETURN(EngineFactory engine, LoadEngine(assignment.settings().training().engine()));
  ProgressRelay relay([&](const auto& batch) { return SendProgress(stream, batch); });
  const auto report = [&](const TrainProgress& progress) {
    return relay.Post(progress) ? absl::OkStatus() : LeaseEndedError();
  };
  try {
    return Reconstruct(assignment.settings(), input,
                       {.engine = std::move(engine), .threads = threads, .on_progress = report});
  } catch (const std::exception& error) {  // From LibTorch, or for want of memory.
    return absl::InternalError(absl::StrCat("training stopped: ", error.what()));
  }
}

void SendOutcome(Stream& stream, const absl::StatusOr<std::string>& model) {
  v1::RunJobRequest request;
  if (model.ok()) {
    for (std::size_t sent = 0; sent < model->size(); sent += kModelChunkBytes) {
      request.set_model_chunk(std::string_view(*model).substr(sent, kModelChunkBytes));
      if (!stream.Write(request)) return;
    }
    request.mutable_done();
  } else {
    request.set_failure(model.status().message());
  }
  stream.WriteLast(request, {});
}

absl::Status RunJob(v1::WorkerService::Stub& server, const WorkerOptions& options) {
  grpc::ClientContext context;
  const std::unique_ptr<Stream> stream = server.RunJob(&context);
  v1::RunJobRequest request;
  request.mutable_hello()->set_version(Version());
  request.mutable_hello()->set_worker(options.name);
  if (v1::RunJobResponse response; stream->Write(request) && stream->Read(&response)) {
    SendOutcome(*stream, TrainModel(*stream, response.assignment(), options.threads));
    while (stream->Read(&response)) continue;  // Finish waits for any input that was left unread.
  }
  return FromGrpcStatus(stream->Finish(), context);
}

}  // namespace

absl::Status TrainJobs(const WorkerOptions& options) {
  grpc::ChannelArguments arguments;
  // A series that just fitted in a submission may not fit once it is wrapped again.
  arguments.SetMaxReceiveMessageSize(-1);
  v1::WorkerService::Stub server(grpc::CreateCustomChannel(
      options.server_address, grpc::InsecureChannelCredentials(), arguments));
  while (true) {
    absl::Status status = RunJob(server, options);
    if (!status.ok() && !absl::IsAborted(status)) return status;
  }
}

}  // namespace transect
