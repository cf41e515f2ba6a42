#include "tests/server/test_server.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "server/paths.h"
#include "server/rpc/status.h"
#include "transect/v1/service.grpc.pb.h"
#include "transect/v1/worker.grpc.pb.h"

namespace transect {
namespace {

using Stub = v1::TransectService::Stub;

void AddColumn(v1::Table& table, const char* name, const std::vector<double>& values) {
  v1::Column& column = *table.add_columns();
  column.set_name(name);
  column.mutable_values()->Add(values.begin(), values.end());
}

template <typename Request, typename Response>
absl::StatusOr<Response> Call(const std::shared_ptr<grpc::Channel>& channel,
                              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                           Response*),
                              const Request& request) {
  grpc::ClientContext context;
  Response response;
  RETURN_IF_ERROR(FromGrpcStatus((Stub(channel).*method)(&context, request, &response), context));
  return response;
}

template <typename Request>
Request About(const std::string& job) {
  Request request;
  request.set_job(job);
  return request;
}

template <typename Stream>
absl::StatusOr<std::vector<v1::QueryResponse>> ReadAll(Stream& stream,
                                                       const grpc::ClientContext& context) {
  std::vector<v1::QueryResponse> responses;
  for (v1::QueryResponse response; stream.Read(&response);) responses.push_back(response);
  RETURN_IF_ERROR(FromGrpcStatus(stream.Finish(), context));
  return responses;
}

std::vector<std::string> CommandLine(const std::string& program,
                                     const std::filesystem::path& data_dir,
                                     const std::vector<std::string>& flags) {
  std::vector<std::string> line = {program, "--data-dir", data_dir};
  line.insert(line.end(), flags.begin(), flags.end());
  if (std::ranges::count(flags, "--metrics-listen") + std::ranges::count(flags, "--private") == 0) {
    line.emplace_back("--metrics-listen=off");
  }
  return line;
}

}  // namespace

double WaveDensity(double t, double x) { return 1 + 0.2 * std::sin(std::numbers::pi * (x - t)); }

v1::SubmitJobRequest WaveJob(int steps) {
  constexpr int kSamples = 21;
  v1::SubmitJobRequest job;
  v1::Settings& settings = *job.mutable_settings();
  settings.set_units("code");
  settings.set_preset("quick");
  settings.mutable_training()->set_steps(steps);
  settings.mutable_training()->set_width(16);
  settings.mutable_training()->set_points(64);
  for (const double x : {0.0, 0.5, 1.0}) {
    std::vector<double> times;
    std::vector<double> densities;
    for (int i = 0; i < kSamples; ++i) {
      times.push_back(i / (kSamples - 1.0));
      densities.push_back(WaveDensity(times.back(), x));
    }
    v1::Series& series = *job.add_series();
    series.set_spacecraft(absl::StrCat("at ", x));
    AddColumn(*series.mutable_samples(), "t", times);
    AddColumn(*series.mutable_samples(), "x", std::vector(kSamples, x));
    AddColumn(*series.mutable_samples(), "rho", densities);
    AddColumn(*series.mutable_samples(), "vx", std::vector(kSamples, 1.0));
    AddColumn(*series.mutable_samples(), "p", std::vector(kSamples, 1.0));
  }
  return job;
}

v1::QueryPointsRequest PointsAt(const std::string& job, double t, const std::vector<double>& x) {
  auto request = About<v1::QueryPointsRequest>(job);
  AddColumn(*request.mutable_points(), "t", std::vector(x.size(), t));
  AddColumn(*request.mutable_points(), "x", x);
  return request;
}

std::vector<double> ValuesOf(const v1::Table& table, const std::string& column) {
  const auto found = std::ranges::find(table.columns(), column, &v1::Column::name);
  ABSL_CHECK(found != table.columns().end()) << "no column " << column;
  return {found->values().begin(), found->values().end()};
}

TestClient::TestClient(const std::string& address) {
  grpc::ChannelArguments arguments;
  // Or a client of a restarted server would share the broken connection of an earlier one.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  channel_ = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

absl::StatusOr<v1::Job> TestClient::Submit(
    const std::vector<v1::SubmitJobRequest>& messages) const {
  grpc::ClientContext context;
  v1::Job job;
  const auto stream = Stub(channel_).SubmitJob(&context, &job);
  for (const v1::SubmitJobRequest& message : messages) stream->Write(message);
  stream->WritesDone();
  RETURN_IF_ERROR(FromGrpcStatus(stream->Finish(), context));
  return job;
}

void TestClient::SubmitAndVanish(const std::vector<v1::SubmitJobRequest>& messages,
                                 const std::function<void()>& meanwhile) const {
  grpc::ClientContext context;
  v1::Job job;
  const auto stream = Stub(channel_).SubmitJob(&context, &job);
  for (const v1::SubmitJobRequest& message : messages) ABSL_CHECK(stream->Write(message));
  meanwhile();
  context.TryCancel();
  stream->Finish();
}

absl::StatusOr<v1::Job> TestClient::Get(const std::string& job) const {
  return Call(channel_, &Stub::GetJob, About<v1::GetJobRequest>(job));
}

absl::StatusOr<v1::ListJobsResponse> TestClient::List(int page_size,
                                                      const std::string& token) const {
  v1::ListJobsRequest request;
  request.set_page_size(page_size);
  request.set_page_token(token);
  return Call(channel_, &Stub::ListJobs, request);
}

absl::StatusOr<v1::LossHistory> TestClient::Losses(const std::string& job) const {
  return Call(channel_, &Stub::GetLossHistory, About<v1::GetLossHistoryRequest>(job));
}

absl::StatusOr<v1::Job> TestClient::Watch(const std::string& job,
                                          const std::function<bool(const v1::Job&)>& enough) const {
  grpc::ClientContext context;
  const auto stream = Stub(channel_).WatchJob(&context, About<v1::WatchJobRequest>(job));
  v1::Job latest;
  while (stream->Read(&latest)) {
    if (enough && enough(latest)) {
      context.TryCancel();
      return latest;
    }
  }
  RETURN_IF_ERROR(FromGrpcStatus(stream->Finish(), context));
  return latest;
}

absl::StatusOr<std::vector<v1::QueryResponse>> TestClient::Query(
    const std::vector<v1::QueryPointsRequest>& messages) const {
  grpc::ClientContext context;
  const auto stream = Stub(channel_).QueryPoints(&context);
  for (const v1::QueryPointsRequest& message : messages) stream->Write(message);
  stream->WritesDone();
  return ReadAll(*stream, context);
}

absl::StatusOr<std::vector<v1::QueryResponse>> TestClient::Grid(
    const v1::QueryGridRequest& request) const {
  grpc::ClientContext context;
  return ReadAll(*Stub(channel_).QueryGrid(&context, request), context);
}

v1::Job TestClient::Train(const v1::SubmitJobRequest& job) const {
  return Watch(Submit({job}).value().id()).value();
}

absl::Status TestClient::Work(std::string_view version,
                              const std::vector<v1::RunJobRequest>& messages) const {
  grpc::ClientContext context;
  const auto stream = v1::WorkerService::Stub(channel_).RunJob(&context);
  v1::RunJobRequest hello;
  hello.mutable_hello()->set_version(version);
  stream->Write(hello);
  for (const v1::RunJobRequest& message : messages) stream->Write(message);
  stream->WritesDone();
  for (v1::RunJobResponse response; stream->Read(&response);) continue;
  return FromGrpcStatus(stream->Finish(), context);
}

TestServer::TestServer(const std::filesystem::path& data_dir, const std::vector<std::string>& flags,
                       const std::string& program)
    : process_(CommandLine(program, data_dir, flags)),
      address_("unix:" + PrivateSocketPath(data_dir).value().string()),
      client_(address_) {
  AwaitLog("info ready");
}

std::string TestServer::AwaitLog(const std::string& words) const {
  std::string log;
  ABSL_CHECK(Eventually([&] {
    log = process_.err();
    return log.find('\n', log.find(words)) != std::string::npos;
  })) << "no \""
      << words << "\" in the log:\n"
      << log;
  const std::size_t start = log.find(words) + words.size();
  return log.substr(start, log.find('\n', start) - start);
}

pid_t TestServer::AwaitWorker(int nth) const {
  return std::stoi(AwaitLog(absl::StrCat("worker local-", nth, ": started as process ")));
}

}  // namespace transect
