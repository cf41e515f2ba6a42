#include "server/rpc/worker_service.h"

#include <chrono>
#include <cstdint>
#include <future>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/model/model.h"
#include "core/status_macros.h"
#include "core/version.h"
#include "server/log.h"
#include "server/rpc/job_messages.h"
#include "server/rpc/status.h"
#include "transect/v1/worker.grpc.pb.h"

namespace transect {
namespace {

using Stream = grpc::ServerReaderWriter<v1::RunJobResponse, v1::RunJobRequest>;

// A dying process drops its connection just before it can be reaped.
constexpr std::chrono::seconds kReapTimeout(2);

// The server's side of one lease, from the assignment to the outcome.
class Attempt {
 public:
  Attempt(const Backend& backend, Stream& stream, Lease lease, const std::string& worker)
      : backend_(backend),
        stream_(stream),
        lease_(std::move(lease)),
        fate_(backend.pool.NoteLease(worker)) {
    LogInfo(absl::StrCat("job ", lease_.job.id, ": leased to worker ", QuoteForLog(worker)));
  }

  absl::Status Run() {
    if (const absl::Status sent = SendInput(); !sent.ok()) {
      RETURN_IF_ERROR(backend_.queue.Fail(lease_, std::string(sent.message())));
      return absl::AbortedError(sent.message());
    }
    std::string model;
    for (v1::RunJobRequest request; stream_.Read(&request);) {
      switch (request.message_case()) {
        case v1::RunJobRequest::kProgress:
          RETURN_IF_ERROR(Report(request.progress()));
          break;
        case v1::RunJobRequest::kModelChunk:
          model += request.model_chunk();
          break;
        case v1::RunJobRequest::kDone:
          return Accept(model);
        case v1::RunJobRequest::kFailure:
          return backend_.queue.Fail(lease_, request.failure());
        default:
          return Abandon("the worker sent a message out of turn");
      }
    }
    const bool reaped = fate_.valid() && fate_.wait_for(kReapTimeout) == std::future_status::ready;
    return Abandon(reaped ? fate_.get() : "the connection to the worker was lost");
  }

 private:
  // An error is the store's. A broken stream only stops the sending, and shows at the next read.
  absl::Status SendInput() {
    ASSIGN_OR_RETURN(const v1::Job job, ToMessage(lease_.job));
    ASSIGN_OR_RETURN(const std::int64_t count, backend_.store.CountSeries(lease_.job));
    v1::RunJobResponse response;
    response.mutable_assignment()->set_job_id(job.id());
    *response.mutable_assignment()->mutable_settings() = job.settings();
    response.mutable_assignment()->set_series(count);
    for (std::int64_t next = 0; stream_.Write(response) && next < count; ++next) {
      ASSIGN_OR_RETURN(*response.mutable_series(), backend_.store.ReadSeries(lease_.job, next));
    }
    return absl::OkStatus();
  }

  absl::Status Report(const v1::LossHistory& reports) {
    for (const v1::Progress& progress : reports.entries()) {
      RETURN_IF_ERROR(backend_.queue.Report(lease_, FromMessage(progress)));
      backend_.metrics.RecordTrainingSteps(progress.step() - std::exchange(step_, progress.step()));
    }
    return absl::OkStatus();
  }

  absl::Status Accept(const std::string& file) {
    const absl::StatusOr<std::shared_ptr<const Model>> model = Model::Load(file);
    if (!model.ok()) {
      return Abandon(absl::StrCat("the worker's model does not load: ", model.status().message()));
    }
    RETURN_IF_ERROR(backend_.queue.Succeed(lease_, file, (*model)->info().SerializeAsString()));
    backend_.models.Insert(lease_.job.id, *model, ModelCache::Footprint(std::ssize(file)));
    return absl::OkStatus();
  }

  absl::Status Abandon(const std::string& reason) {
    RETURN_IF_ERROR(backend_.queue.Abandon(lease_, reason));
    LogWarning(
        absl::StrCat("job ", lease_.job.id, ": lost attempt ", lease_.job.attempts, ": ", reason));
    return absl::AbortedError(reason);
  }

  const Backend& backend_;
  Stream& stream_;
  const Lease lease_;
  const std::shared_future<std::string> fate_;
  int step_ = 0;
};

absl::Status ServeWorker(const Backend& backend, grpc::ServerContext& context, Stream& stream) {
  v1::RunJobRequest request;
  if (!stream.Read(&request) || !request.has_hello()) {
    return absl::InvalidArgumentError("a worker's first message is its hello");
  }
  const v1::RunJobRequest::Hello& hello = request.hello();
  if (hello.version() != Version()) {
    const std::string refusal = absl::StrCat("worker ", QuoteForLog(hello.worker()), " is version ",
                                             QuoteForLog(hello.version()), " and the server is ",
                                             Version(), "; run the same version of both");
    LogWarning(refusal);
    return absl::FailedPreconditionError(refusal);
  }
  ASSIGN_OR_RETURN(Lease lease, backend.queue.AwaitLease([&] { return context.IsCancelled(); }));
  return Attempt(backend, stream, std::move(lease), hello.worker()).Run();
}

class WorkerService final : public v1::WorkerService::Service {
 public:
  explicit WorkerService(const Backend& backend) : backend_(backend) {}

  grpc::Status RunJob(grpc::ServerContext* context, Stream* stream) override {
    return ToGrpcStatus(ServeWorker(backend_, *context, *stream), *context);
  }

 private:
  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorkerService(const Backend& backend) {
  return std::make_unique<WorkerService>(backend);
}

}  // namespace transect
