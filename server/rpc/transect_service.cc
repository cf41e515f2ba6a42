#include "server/rpc/transect_service.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/event/validator.h"
#include "core/model/model.h"
#include "core/status_macros.h"
#include "core/version.h"
#include "server/log.h"
#include "server/rpc/job_messages.h"
#include "server/rpc/status.h"
#include "transect/v1/service.grpc.pb.h"

namespace transect {
namespace {

using grpc::ServerContext;
using SubmitStream = grpc::ServerReader<v1::SubmitJobRequest>;
using QueryStream = grpc::ServerReaderWriter<v1::QueryResponse, v1::QueryPointsRequest>;

constexpr std::size_t kMaxRequestIdBytes = 128;
constexpr int kDefaultPageSize = 50;
constexpr int kMaxPageSize = 1000;
constexpr std::size_t kMaxPageBytes = 3 << 20;  // A default client receives at most 4 MiB.
constexpr std::chrono::seconds kHeartbeat(2);

absl::Status ClientGoneError() { return absl::CancelledError("the client has gone"); }

template <typename Stream, typename Message>
absl::Status Send(Stream& stream, const Message& message) {
  return stream.Write(message) ? absl::OkStatus() : ClientGoneError();
}

absl::StatusOr<JobRecord> FindJob(const Backend& backend, const std::string& reference) {
  ASSIGN_OR_RETURN(JobRecord job, backend.store.FindJob(reference));
  return backend.queue.Refresh(std::move(job));
}

absl::StatusOr<JobRecord> Submit(const Backend& backend, ServerContext& context,
                                 SubmitStream& stream) {
  v1::SubmitJobRequest request;
  if (!stream.Read(&request)) {
    return absl::InvalidArgumentError("the submission is empty; send settings and series");
  }
  const std::string request_id = request.request_id();
  if (request_id.size() > kMaxRequestIdBytes) {
    return absl::InvalidArgumentError(absl::StrCat("request_id has ", request_id.size(),
                                                   " bytes; the limit is ", kMaxRequestIdBytes));
  }
  // The queue checks this too; here it spares the upload.
  ASSIGN_OR_RETURN(std::optional<JobRecord> earlier, backend.store.FindRequest(request_id));
  if (earlier) return backend.queue.Refresh(*std::move(earlier));

  ASSIGN_OR_RETURN(Validator validator, Validator::Create(request.settings()));
  request.clear_settings();
  Upload upload = backend.store.BeginUpload();
  do {
    if (request.has_settings()) {
      return absl::InvalidArgumentError("only the first message of a submission may have settings");
    }
    for (const v1::Series& series : request.series()) {
      RETURN_IF_ERROR(validator.Add(series));
      RETURN_IF_ERROR(upload.Add(series.SerializeAsString()));
    }
  } while (stream.Read(&request));
  // A broken stream ends the loop just as a complete one does.
  if (context.IsCancelled()) return ClientGoneError();

  ASSIGN_OR_RETURN(const ValidatedJob job, validator.Finish());
  return backend.queue.Submit({.request_id = request_id,
                               .name = job.settings.name(),
                               .settings = job.settings.SerializeAsString(),
                               .samples = job.samples},
                              upload);
}

// A page token is the number of the last job of the page before.
absl::Status List(const Backend& backend, const v1::ListJobsRequest& request,
                  v1::ListJobsResponse& page) {
  if (request.page_size() < 0) return absl::InvalidArgumentError("page_size must not be negative");
  const int size =
      request.page_size() == 0 ? kDefaultPageSize : std::min(request.page_size(), kMaxPageSize);
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  if (!request.page_token().empty() && !absl::SimpleAtoi(request.page_token(), &before)) {
    return absl::InvalidArgumentError("page_token is not the next_page_token of a page");
  }
  ASSIGN_OR_RETURN(std::vector<JobRecord> jobs, backend.store.ListJobs(before, size + 1));
  std::size_t bytes = 0;
  for (JobRecord& job : jobs) {
    const std::int64_t number = job.number;
    ASSIGN_OR_RETURN(v1::Job message, ToMessage(backend.queue.Refresh(std::move(job))));
    bytes += message.ByteSizeLong();
    if (page.jobs_size() == size || (bytes > kMaxPageBytes && !page.jobs().empty())) {
      page.set_next_page_token(absl::StrCat(before));
      break;
    }
    *page.add_jobs() = std::move(message);
    before = number;
  }
  return absl::OkStatus();
}

// The heartbeat is also how a client that has vanished is noticed.
absl::Status Watch(const Backend& backend, const std::string& reference,
                   grpc::ServerWriter<v1::Job>& stream) {
  ASSIGN_OR_RETURN(JobRecord job, FindJob(backend, reference));
  while (true) {
    ASSIGN_OR_RETURN(const v1::Job message, ToMessage(job));
    RETURN_IF_ERROR(Send(stream, message));
    if (job.ended()) return absl::OkStatus();
    ASSIGN_OR_RETURN(job, backend.queue.AwaitChange(job, kHeartbeat));
  }
}

absl::StatusOr<std::shared_ptr<const Model>> FindModel(const Backend& backend,
                                                       const std::string& reference) {
  if (auto model = backend.models.Find(reference)) return model;  // A whole id needs no lookup.
  ASSIGN_OR_RETURN(const JobRecord job, FindJob(backend, reference));
  if (job.state != JobState::kSucceeded) {
    return absl::FailedPreconditionError(
        job.ended() ? absl::StrCat("job ", job.id, " has no model, since it failed: ", job.error)
                    : absl::StrCat("job ", job.id, " has no model yet; wait for it to finish"));
  }
  if (auto model = backend.models.Find(job.id)) return model;
  ASSIGN_OR_RETURN(const std::string file, backend.store.ReadModel(job));
  absl::StatusOr<std::shared_ptr<const Model>> model = Model::Load(file);
  if (!model.ok()) {
    return absl::Status(model.status().code(),
                        absl::StrCat("job ", job.id, ": ", model.status().message()));
  }
  backend.models.Insert(job.id, *model, ModelCache::Footprint(std::ssize(file)));
  return model;
}

template <typename Stream>
absl::Status SendRows(const Backend& backend, Stream& stream, Evaluation evaluation) {
  v1::QueryResponse response;
  response.set_outside_domain(evaluation.outside_domain);
  *response.mutable_rows() = std::move(evaluation.rows);
  if (const auto& columns = response.rows().columns(); !columns.empty()) {
    backend.metrics.RecordQueriedPoints(columns[0].values_size());
  }
  return Send(stream, response);
}

absl::Status AnswerPoints(const Backend& backend, QueryStream& stream) {
  v1::QueryPointsRequest request;
  if (!stream.Read(&request)) {
    return absl::InvalidArgumentError("the query is empty; send a job and points");
  }
  ASSIGN_OR_RETURN(const std::shared_ptr<const Model> model, FindModel(backend, request.job()));
  const bool extrapolate = request.extrapolate();
  do {
    ASSIGN_OR_RETURN(Evaluation evaluation, model->EvaluatePoints(request.points(), extrapolate));
    RETURN_IF_ERROR(SendRows(backend, stream, std::move(evaluation)));
  } while (stream.Read(&request));
  return absl::OkStatus();
}

class TransectService final : public v1::TransectService::Service {
 public:
  explicit TransectService(const Backend& backend) : backend_(backend) {}

  grpc::Status GetServerInfo(ServerContext* context, const v1::GetServerInfoRequest*,
                             v1::ServerInfo* info) override {
    return Serve(__func__, *context, [&] {
      info->set_version(Version());
      return absl::OkStatus();
    });
  }

  grpc::Status SubmitJob(ServerContext* context, SubmitStream* stream, v1::Job* response) override {
    return Serve(__func__, *context, [&] {
      ASSIGN_OR_RETURN(const JobRecord job, Submit(backend_, *context, *stream));
      ASSIGN_OR_RETURN(*response, ToMessage(job));
      return absl::OkStatus();
    });
  }

  grpc::Status GetJob(ServerContext* context, const v1::GetJobRequest* request,
                      v1::Job* response) override {
    return Serve(__func__, *context, [&] {
      ASSIGN_OR_RETURN(const JobRecord job, FindJob(backend_, request->job()));
      ASSIGN_OR_RETURN(*response, ToMessage(job));
      return absl::OkStatus();
    });
  }

  grpc::Status ListJobs(ServerContext* context, const v1::ListJobsRequest* request,
                        v1::ListJobsResponse* page) override {
    return Serve(__func__, *context, [&] { return List(backend_, *request, *page); });
  }

  grpc::Status WatchJob(ServerContext* context, const v1::WatchJobRequest* request,
                        grpc::ServerWriter<v1::Job>* stream) override {
    return Serve(__func__, *context, [&] { return Watch(backend_, request->job(), *stream); });
  }

  grpc::Status GetLossHistory(ServerContext* context, const v1::GetLossHistoryRequest* request,
                              v1::LossHistory* history) override {
    return Serve(__func__, *context, [&] {
      ASSIGN_OR_RETURN(const JobRecord job, FindJob(backend_, request->job()));
      ASSIGN_OR_RETURN(const std::vector<LossReport> losses, backend_.queue.Losses(job));
      for (const LossReport& loss : losses) *history->add_entries() = ToMessage(loss);
      return absl::OkStatus();
    });
  }

  grpc::Status QueryPoints(ServerContext* context, QueryStream* stream) override {
    return Serve(__func__, *context, [&] { return AnswerPoints(backend_, *stream); });
  }

  grpc::Status QueryGrid(ServerContext* context, const v1::QueryGridRequest* request,
                         grpc::ServerWriter<v1::QueryResponse>* stream) override {
    return Serve(__func__, *context, [&] {
      ASSIGN_OR_RETURN(const auto model, FindModel(backend_, request->job()));
      return model->EvaluateGrid(request->axes(), request->extrapolate(), [&](Evaluation chunk) {
        return SendRows(backend_, *stream, std::move(chunk));
      });
    });
  }

 private:
  // Every call passes through here.
  grpc::Status Serve(const char* method, ServerContext& context,
                     absl::FunctionRef<absl::Status()> handler) const {
    if (!backend_.gate.Enter()) return ToGrpcStatus(ServerStoppingError(), context);
    const auto start = std::chrono::steady_clock::now();
    const absl::Status status = handler();
    backend_.metrics.RecordCall(method, status.code(), std::chrono::steady_clock::now() - start);
    if (absl::IsInternal(status) || absl::IsDataLoss(status) || absl::IsResourceExhausted(status)) {
      LogError(absl::StrCat(method, ": ", status.message()));
    }
    backend_.gate.Leave();
    return ToGrpcStatus(status, context);
  }

  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeTransectService(const Backend& backend) {
  return std::make_unique<TransectService>(backend);
}

}  // namespace transect
