#include "client/cli/connection.h"

#include <chrono>
#include <thread>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/cli/output.h"
#include "client/cli/private_server.h"
#include "client/formats/text.h"
#include "core/status_macros.h"
#include "core/version.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "server/rpc/status.h"
#include "transect/v1/service.grpc.pb.h"

namespace transect {
namespace {

using Stub = v1::TransectService::Stub;
using namespace std::chrono_literals;

constexpr auto kNamedHandshakeLimit = 5s;
// Also the length of one watch: calling again is what notices a connection that has died silently.
constexpr auto kCallLimit = 60s;
// How long a watch keeps trying a server that has gone.
constexpr auto kOutageLimit = 60s;
constexpr auto kRetryInterval = 100ms;
// More than one, as the private server may be leaving just as we arrive.
constexpr int kAttempts = 3;

void SetLimit(grpc::ClientContext& context, std::chrono::seconds limit) {
  context.set_deadline(std::chrono::system_clock::now() + limit);
}

bool IsOutage(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status);
}

bool HasEnded(const v1::Job& job) {
  return job.state() != v1::Job::STATE_QUEUED && job.state() != v1::Job::STATE_RUNNING;
}

// The result of a call that has finished.
absl::Status Outcome(const grpc::Status& finished, const grpc::ClientContext& context) {
  absl::Status status = FromGrpcStatus(finished, context);
  // The calls that we cancel report their own cause, so this is a server that is stopping.
  if (!IsOutage(status) && !absl::IsCancelled(status)) return status;
  return absl::UnavailableError(absl::StrCat("lost the server: ", status.message()));
}

// Returns OK if the server ended the call early, since Finish then has the reason.
template <typename Message, typename Stream>
absl::Status WriteAll(Stream& stream, Connection::Produce<Message> produce) {
  bool ended = false;
  const absl::Status produced = produce([&](const Message& message) {
    ended = !stream.Write(message);
    return ended ? absl::AbortedError("the call has ended") : absl::OkStatus();
  });
  return ended ? absl::OkStatus() : produced;
}

template <typename Stream>
absl::Status ReadAll(Stream& stream, grpc::ClientContext& context, Connection::Consume consume) {
  absl::Status consumed;
  for (v1::QueryResponse response; stream.Read(&response);) {
    if (consumed.ok()) consumed = consume(response);
    if (!consumed.ok()) context.TryCancel();
  }
  return consumed;
}

}  // namespace

struct Connection::Channel {
  std::unique_ptr<Stub> stub;
};

Connection::Connection(std::string server)
    : server_(std::move(server)), channel_(std::make_unique<Channel>()) {}
Connection::Connection(Connection&&) noexcept = default;
Connection::~Connection() = default;

absl::StatusOr<Connection> Connection::Open(std::string server) {
  if (int port = 0; !server.empty() && !server.starts_with("unix:") &&
                    (!absl::StrContains(server, ':') || absl::StrContains(server, "://") ||
                     !absl::SimpleAtoi(server.substr(server.rfind(':') + 1), &port))) {
    return absl::InvalidArgumentError(
        absl::StrCat("the server \"", server, "\" is neither HOST:PORT nor unix:PATH"));
  }
  Connection connection(std::move(server));
  RETURN_IF_ERROR(connection.Connect());
  return connection;
}

absl::Status Connection::Connect() {
  if (!server_.empty()) return Handshake(server_);
  for (int attempt = 1;; ++attempt) {
    ASSIGN_OR_RETURN(const std::string address, ReachPrivateServer());
    absl::Status status = Handshake(address);
    if (!absl::IsUnavailable(status) || attempt == kAttempts) return status;
    std::this_thread::sleep_for(kRetryInterval * attempt);
  }
}

absl::Status Connection::Handshake(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  // Otherwise a new channel inherits the reconnection back-off of the one that it replaces.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  channel_->stub = v1::TransectService::NewStub(
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));

  grpc::ClientContext context;
  SetLimit(context, server_.empty() ? kCallLimit : kNamedHandshakeLimit);
  v1::ServerInfo info;
  if (const grpc::Status status = channel_->stub->GetServerInfo(&context, {}, &info);
      !status.ok()) {
    return absl::UnavailableError(absl::StrCat("no transectd answers at ", address,
                                               "; check that it is running (",
                                               status.error_message(), ")"));
  }
  if (info.version() == Version()) return absl::OkStatus();
  const std::string mismatch = absl::StrCat("the server at ", address, " is version ",
                                            info.version(), ", and this program ", Version());
  if (server_.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(mismatch, "; try again when it has left, a few seconds after its last job"));
  }
  Warn(mismatch);
  return absl::OkStatus();
}

absl::Status Connection::Repeating(absl::FunctionRef<absl::Status()> call) {
  for (int attempt = 1;; ++attempt) {
    absl::Status status = call();
    if (!absl::IsUnavailable(status) || attempt == kAttempts) return status;
    RETURN_IF_ERROR(Connect());
  }
}

template <typename Response, typename Method, typename Request>
absl::StatusOr<Response> Connection::Unary(Method method, const Request& request) {
  Response response;
  RETURN_IF_ERROR(Repeating([&] {
    grpc::ClientContext context;
    SetLimit(context, kCallLimit);
    return Outcome((*channel_->stub.*method)(&context, request, &response), context);
  }));
  return response;
}

absl::StatusOr<v1::Job> Connection::GetJob(std::string_view job) {
  v1::GetJobRequest request;
  request.set_job(AsUtf8(job));
  return Unary<v1::Job>(&Stub::GetJob, request);
}

absl::StatusOr<v1::ListJobsResponse> Connection::ListJobs(const v1::ListJobsRequest& request) {
  return Unary<v1::ListJobsResponse>(&Stub::ListJobs, request);
}

absl::StatusOr<v1::LossHistory> Connection::GetLossHistory(std::string_view id) {
  v1::GetLossHistoryRequest request;
  request.set_job(id);
  return Unary<v1::LossHistory>(&Stub::GetLossHistory, request);
}

absl::StatusOr<v1::Job> Connection::SubmitJob(Produce<v1::SubmitJobRequest> produce,
                                              bool repeatable) {
  v1::Job job;
  const auto call = [&] {
    grpc::ClientContext context;
    const auto stream = channel_->stub->SubmitJob(&context, &job);
    absl::Status status = WriteAll(*stream, produce);
    // Ending the stream after an error would queue the part that was sent.
    if (status.ok()) {
      stream->WritesDone();
    } else {
      context.TryCancel();
    }
    status.Update(Outcome(stream->Finish(), context));
    return status;
  };
  RETURN_IF_ERROR(repeatable ? Repeating(call) : call());
  return job;
}

absl::StatusOr<v1::Job> Connection::WatchJob(std::string_view job,
                                             absl::FunctionRef<void(const v1::Job&)> report) {
  v1::WatchJobRequest request;
  request.set_job(AsUtf8(job));
  while (true) {
    grpc::ClientContext context;
    SetLimit(context, kCallLimit);
    const auto stream = channel_->stub->WatchJob(&context, request);
    v1::Job latest;
    for (v1::Job update; stream->Read(&update);) {
      latest = update;
      request.set_job(latest.id());  // A name may pass to a newer job.
      report(latest);
    }
    absl::Status status = Outcome(stream->Finish(), context);
    if (!latest.id().empty() && HasEnded(latest)) return latest;
    const auto give_up = std::chrono::steady_clock::now() + kOutageLimit;
    if (!status.ok() && !IsOutage(status)) return status;
    do {
      std::this_thread::sleep_for(kRetryInterval);
      status = Connect();  // For the private server, this has already persisted.
    } while (IsOutage(status) && !server_.empty() && std::chrono::steady_clock::now() < give_up);
    RETURN_IF_ERROR(status);
  }
}

absl::Status Connection::QueryPoints(Produce<v1::QueryPointsRequest> produce, Consume consume) {
  grpc::ClientContext context;
  const auto stream = channel_->stub->QueryPoints(&context);
  absl::Status produced;
  std::jthread producer([&] {
    produced = WriteAll(*stream, produce);
    stream->WritesDone();
  });
  absl::Status status = ReadAll(*stream, context, consume);
  producer.join();
  status.Update(produced);
  status.Update(Outcome(stream->Finish(), context));
  return status;
}

absl::Status Connection::QueryGrid(const v1::QueryGridRequest& request, Consume consume) {
  grpc::ClientContext context;
  const auto stream = channel_->stub->QueryGrid(&context, request);
  absl::Status status = ReadAll(*stream, context, consume);
  status.Update(Outcome(stream->Finish(), context));
  return status;
}

}  // namespace transect
